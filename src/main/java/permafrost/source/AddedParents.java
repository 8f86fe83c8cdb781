package permafrost.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;

/**
 * Merges the parents of an object of the core, where the world has only added some of its own. That
 * is how a world gives every player a command, and the newer core's code needs its new parents.
 */
final class AddedParents {
  private AddedParents() {}

  /**
   * The core's new parents with the world's own, which stay last if they were, or else come first.
   * Null if the world has also changed the core's own parents.
   */
  static Part.@Nullable Parents merge(
      Fingerprints base, List<ObjId> live, List<ObjId> fromCore, Predicate<ObjId> isBundled) {
    List<ObjId> bundled = live.stream().filter(isBundled).toList();
    boolean isOnlyAddedTo =
        bundled.isEmpty()
            ? !base.hasKey(Part.Parents.KEY)
            : base.has(Part.Parents.KEY, new Part.Parents(bundled));
    if (!isOnlyAddedTo) {
      return null;
    }
    int end = bundled.isEmpty() ? 0 : live.indexOf(bundled.get(bundled.size() - 1)) + 1;
    List<ObjId> merged = new ArrayList<>(live.subList(0, end));
    merged.removeAll(bundled);
    merged.addAll(fromCore);
    merged.addAll(live.subList(end, live.size()));
    return new Part.Parents(merged);
  }
}
