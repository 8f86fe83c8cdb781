package permafrost.world;

import java.util.function.LongConsumer;
import permafrost.value.ChangeSize;
import permafrost.value.CoolList;

/**
 * A quick estimate of the work of writing a commit, in bytes as quotas count them.
 *
 * <p>Assigning a big value takes the world thread no time at all, so counting commits would let a
 * loop queue up minutes of writing, with every player's output behind it. Weighing them stops the
 * world after one such commit, until it is written.
 */
public final class Weight {
  /** What an object or a row weighs before its values. */
  public static final int CHANGE = 128;

  private Weight() {}

  public static long of(ChangeSet changes) {
    long weight = CHANGE;
    for (ChangeSet.ObjectChange change : changes.objects()) {
      weight += ofObject(change.before(), change.after(), ticks -> {});
    }
    for (ChangeSet.RowChange change : changes.rows()) {
      weight += ofRow(change, ticks -> {});
    }
    return weight;
  }

  static long ofRow(ChangeSet.RowChange change, LongConsumer meter) {
    Object before = change.before();
    Object after = change.after();
    if (after == null || before == after) {
      return CHANGE;
    }
    return CHANGE
        + (before == null
            ? change.table().bytes(after)
            : change.table().changeSize(before, after, meter));
  }

  @SuppressWarnings("ReferenceEquality") // What is the very same has not been written.
  static long ofObject(ObjectState before, ObjectState after, LongConsumer meter) {
    long weight = CHANGE + ofContents(before.contents(), after.contents());
    if (before.members() != after.members()) {
      weight += after.members().count() + after.members().textNotIn(before.members());
    }
    if (before.status() != after.status()) {
      weight += after.status().state().length();
    }
    for (int i = 0; i < after.shape().size(); i++) {
      boolean stayed = before.shape() == after.shape() || hasSameVariable(before, after, i);
      Object old = stayed ? before.value(i) : null;
      weight += old == after.value(i) ? 1 : after.shape().variable(i).name().length();
      weight += ChangeSize.between(old, after.value(i), meter);
    }
    return weight;
  }

  private static boolean hasSameVariable(ObjectState before, ObjectState after, int index) {
    return index < before.shape().size()
        && before.shape().variable(index).equals(after.shape().variable(index));
  }

  /** Things only leave, or arrive at the end, so the patch goes with how many did. */
  @SuppressWarnings("ReferenceEquality") // Comparing them would take longer than writing.
  private static long ofContents(CoolList before, CoolList after) {
    return before == after ? 0 : (long) Long.BYTES * (1 + Math.abs(after.size() - before.size()));
  }
}
