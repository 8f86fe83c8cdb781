package permafrost.source.history;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.source.Definition;
import permafrost.source.Part;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Timeline;
import permafrost.vm.Vm;
import permafrost.world.EditListener;
import permafrost.world.Members;
import permafrost.world.ObjectState;
import permafrost.world.Quota;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Records each change to code, and each object that is destroyed.
 *
 * <p>The record is bounded, so a vandal could try to flush it. Each player therefore has {@link
 * HistoryTable shelves} of her own, and what she can repeat at will never shares one with what she
 * would want gone. Her edits go on three:
 *
 * <ul>
 *   <li>those that replace somebody else's code;
 *   <li>the first in an hour that replaces her own code of some member;
 *   <li>drafts: the rest, and new members, whose authors the object itself shows.
 * </ul>
 *
 * <p>An edit that would push an entry of the last day off the first two is refused, unless she is a
 * wizard. What she destroys is shelved by whether it was hers, and whether it had code.
 */
public final class History implements EditListener {
  private static final long DRAFTING_MILLIS = Duration.ofHours(1).toMillis();
  private static final long PROTECTED_MILLIS = Duration.ofDays(1).toMillis();
  private static final String OTHERS_CODE = " others";
  private static final String OWN_CODE = " own";
  private static final String DRAFTS = " drafts";
  private static final int MAX_NAME_LENGTH = 80;

  private final Vm vm;
  private final World world;
  final HistoryTable<Change> changes;
  final HistoryTable<DestroyedObject> destroyed;
  private boolean isPaused;

  private History(Vm vm) {
    this.vm = vm;
    this.world = vm.world();
    changes =
        new HistoryTable<>(world, "changes", (number, row) -> Change.decode(world, number, row));
    destroyed =
        new HistoryTable<>(
            world, "destroyed", (number, row) -> DestroyedObject.decode(world, number, row));
  }

  /** Records from now on. */
  public static History start(Vm vm) {
    History history = new History(vm);
    vm.world().setEditListener(history);
    return history;
  }

  /** Does work whose edits are not worth recording. */
  public <T> T unrecorded(Supplier<T> work) {
    boolean wasPaused = isPaused;
    isPaused = true;
    try {
      return work.get();
    } finally {
      isPaused = wasPaused;
    }
  }

  @Override
  public void edited(WorldObject object, Members earlier, WorldObject editor) {
    if (isPaused) {
      return;
    }
    world.charge(Definition.ticksFor(earlier) + Definition.ticksFor(object.members()));
    Definition before = Definition.of(earlier);
    Definition after = Definition.of(object.members());
    Set<String> keys = new LinkedHashSet<>(before.byKey().keySet());
    keys.addAll(after.byKey().keySet());
    keys.forEach(key -> note(object, editor, key, before.get(key), after.get(key)));
  }

  private void note(
      WorldObject object,
      WorldObject editor,
      String key,
      @Nullable Part before,
      @Nullable Part after) {
    if (Objects.equals(before, after)
        || before instanceof Part.Comment
        || after instanceof Part.Comment) {
      return;
    }
    world.charge(Ticks.HISTORY_ENTRY + changes.about(object).size());
    long now = now();
    String shelf = editor + shelfFor(object, editor, key, before);
    Change change =
        new Change(changes.nextNumber(), shelf, object, editor, now, key, before, after);
    boolean isGuarded = !editor.isWizard() && !shelf.endsWith(DRAFTS);
    if (isGuarded
        && changes.displacedBy(change).stream()
            .anyMatch(old -> now - old.time() < PROTECTED_MILLIS)) {
      throw new CoolError(
          E_QUOTA, editor + " has replaced as much code in one day as history can hold");
    }
    changes.add(change);
  }

  private String shelfFor(WorldObject object, WorldObject editor, String key, @Nullable Part old) {
    if (old == null) {
      return DRAFTS;
    }
    if (!lastWriter(object, key, old).equals(editor)) {
      return OTHERS_CODE;
    }
    long since = now() - DRAFTING_MILLIS;
    for (Change change : changes.about(object).descendingMap().values()) {
      if (change.time() < since) {
        break;
      }
      if (change.key().equals(key)
          && change.editor().equals(editor)
          && !change.shelf().endsWith(DRAFTS)) {
        return DRAFTS;
      }
    }
    return OWN_CODE;
  }

  /** A team's code was written by a member, whom only history knows. */
  private ObjId lastWriter(WorldObject object, String key, Part old) {
    ObjId author = Change.author(old);
    if (!author.equals(object.owner()) || !object.owner().isTeam()) {
      return author;
    }
    return changes.about(object).descendingMap().values().stream()
        .filter(change -> change.key().equals(key))
        .map(Change::editor)
        .findFirst()
        .orElse(author);
  }

  @Override
  public void destroying(WorldObject object, WorldObject destroyer) {
    boolean hasCode = object.members().count() > 0;
    if (isPaused || (!hasCode && world.transaction().isNew(object))) {
      return;
    }
    world.charge(Ticks.HISTORY_ENTRY);
    ObjectState state = object.state();
    long bytes = state.bytes();
    requireWithinQuota(object, bytes);
    WorldObject location = object.location();
    String whose = object.owner().equals(destroyer) ? " own" : " others";
    destroyed.add(
        new DestroyedObject(
            destroyed.nextNumber(),
            destroyer + whose + (hasCode ? " code" : ""),
            object,
            bytes,
            destroyer,
            now(),
            nameOf(object),
            object.owner(),
            location == null ? ObjId.NOTHING : location,
            object.status(),
            () -> Definition.of(state)));
  }

  /** Quotas are checked at the end of a slice, when a destroyed object no longer counts. */
  private void requireWithinQuota(WorldObject object, long bytes) {
    if (world.payers().current() != null
        && bytes > world.quotas().limit(object.owner(), Quota.BYTES)
        && bytes > world.transaction().committedState(object).bytes()) {
      throw new CoolError(
          E_QUOTA,
          object + " has grown past its owner's quota, so it cannot be kept for @undestroy");
    }
  }

  private static String nameOf(WorldObject object) {
    Object name = object.get("name");
    if (name == null || !Strings.is(name)) {
      return "";
    }
    return Strings.slice(name, 0, Math.min(Strings.length(name), MAX_NAME_LENGTH)).toString();
  }

  private long now() {
    return vm.service(Timeline.class).now();
  }
}
