package permafrost.source;

import static permafrost.source.Part.Parents.KEY;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/**
 * Merges the parents that a newer core gives one of its objects. Changing them is how a world gives
 * or denies every player a command, and the newer core's code needs its new parents all the same.
 */
final class CoreParents {
  private final Installer installer;
  private final WorldObject object;
  private final List<ObjId> live;
  private final List<ObjId> fromCore;

  CoreParents(Installer installer, WorldObject object, List<ObjId> fromCore) {
    this.installer = installer;
    this.object = object;
    this.live = List.copyOf(object.parents());
    this.fromCore = fromCore;
  }

  /**
   * Gives a merged definition parents that the object can have.
   *
   * @param conflicts the keys in conflict, among which this leaves that of the parents if the
   *     object does not get all of the core's
   */
  Definition settle(Definition merged, Fingerprints lastCore, Set<String> conflicts) {
    Definition settled = merged;
    if (conflicts.contains(KEY) && wereOnlyAddedTo(lastCore)) {
      settled = merged.with(KEY, replacingBundled());
      conflicts.remove(KEY);
    }
    if (!settled.parents().stream().allMatch(this::isPossible)) {
      conflicts.add(KEY);
    }
    return conflicts.contains(KEY) ? merged.with(KEY, addingNew()) : settled;
  }

  /** Those of the present parents that came with a core. */
  private List<ObjId> bundled() {
    return live.stream().filter(id -> installer.bases().has(id, MergeBases.Kind.BUNDLED)).toList();
  }

  /** Whether the world has left the last core's parents as they were, and only added its own. */
  private boolean wereOnlyAddedTo(Fingerprints lastCore) {
    List<ObjId> bundled = bundled();
    return bundled.isEmpty() ? !lastCore.hasKey(KEY) : lastCore.has(KEY, new Part.Parents(bundled));
  }

  /** The newer core's parents, and the world's own, which stay last if they were or come first. */
  private Part.Parents replacingBundled() {
    List<ObjId> bundled = bundled();
    int end = bundled.isEmpty() ? 0 : live.indexOf(bundled.get(bundled.size() - 1)) + 1;
    List<ObjId> merged = new ArrayList<>(live.subList(0, end));
    merged.removeAll(bundled);
    merged.addAll(fromCore);
    merged.addAll(live.subList(end, live.size()));
    return new Part.Parents(merged);
  }

  /** The present parents in their order, and each that the newer core brings into the world. */
  private Part.Parents addingNew() {
    List<ObjId> merged = new ArrayList<>(live);
    int next = 0;
    for (ObjId parent : fromCore) {
      if (merged.contains(parent)) {
        next = merged.indexOf(parent) + 1;
      } else if (isPossible(parent) && bringsNothingBack(parent)) {
        merged.add(next++, parent);
      }
    }
    return new Part.Parents(merged);
  }

  /** The world may have destroyed it, or made it a descendant of the object. */
  private boolean isPossible(ObjId parent) {
    return installer.parentRefusal(object, parent, parent.toString()) == null;
  }

  /** The world may have chosen to do without an object that it had, but not without a new one. */
  private boolean bringsNothingBack(ObjId parent) {
    return installer.isNew(parent)
        && installer.world.get(parent).kind().ancestors().stream()
            .allMatch(each -> installer.isNew(each) || object.inheritsFrom(each));
  }
}
