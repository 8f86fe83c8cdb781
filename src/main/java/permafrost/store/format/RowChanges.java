package permafrost.store.format;

import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import permafrost.value.CoolList;
import permafrost.value.Values;
import permafrost.world.ChangeSet.RowChange;
import permafrost.world.Storable;

/**
 * Writes changes to rows, for one run of the store.
 *
 * <p>A patch must be made against just the value that is on disk. A {@link Storable} that was built
 * from a loaded row may give another, as when a newer compiler orders a task's locals differently.
 * So only those that were written in this run are patched.
 */
public final class RowChanges {
  /** The big ones among the present rows. Building a small row's old value would not pay. */
  private final Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());

  public static boolean isUnchanged(RowChange change) {
    return change.before() != null
        && change.after() != null
        && ValueWriter.isUnchanged(change.before(), change.after());
  }

  public void writeFields(ValueWriter values, RowChange change) throws IOException {
    if (change.before() instanceof Storable old && change.after() instanceof Storable row) {
      CoolList steps = row.changeSince(old);
      if (steps != null) {
        if (!written.isEmpty() && written.remove(old)) {
          written.add(row);
        }
        Rows.writePatch(values, change.table().name(), change.key(), steps);
        return;
      }
    }
    Object before = change.before();
    if (before instanceof Storable row) {
      before = !written.isEmpty() && written.remove(row) ? row.toValue() : null;
    }
    Object after = change.after();
    if (after instanceof Storable row) {
      after = row.toValue();
      if (Values.size(after) >= ValueWriter.BIG) {
        written.add(row);
      }
    }
    Rows.writeFields(values, change.table().name(), change.key(), before, after);
  }
}
