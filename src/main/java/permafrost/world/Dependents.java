package permafrost.world;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts of what inherits from one object and of what it owns. Derived, so never stored. */
final class Dependents implements Caches.Cache {
  private static final int BYTES_PER_KIND = 200;

  /** Lists of parents can be made to collide, and are then searched one by one. */
  private static final int MAX_MIXED_KINDS = 512;

  int children;

  /** Stays true, since a kind may cache facts about an ancestor after its objects are gone. */
  boolean hasBeenParent;

  /** The kind of a plain clone. */
  private @Nullable Kind cloneKind;

  /** The kinds without members that have this object as the first of several parents. */
  private @Nullable Map<List<WorldObject>, Kind> mixedKinds;

  /** What makes this owner a team, if it is one. {@link Teams} keeps it in step. */
  @Nullable Team team;

  long objects;
  long bytes;
  long tasks;

  /** The owner against whom this one's objects, bytes and tasks count as well, if any. */
  @Nullable WorldObject sponsor;

  void add(long moreObjects, long moreBytes, long moreTasks) {
    objects += moreObjects;
    bytes += moreBytes;
    tasks += moreTasks;
    if (sponsor != null) {
      sponsor.dependents().add(moreObjects, moreBytes, moreTasks);
    }
  }

  void setSponsor(@Nullable WorldObject newSponsor) {
    if (sponsor != null) {
      sponsor.dependents().add(-objects, -bytes, -tasks);
    }
    sponsor = newSponsor;
    if (newSponsor != null) {
      newSponsor.dependents().add(objects, bytes, tasks);
    }
  }

  /** Counts an existing object for its owner and its parents, or with a sign of -1, no longer. */
  static void count(ObjectState state, int sign) {
    state.owner.dependents().add(sign, (long) sign * state.chargedBytes, 0);
    List<WorldObject> parents = state.parents();
    for (int i = 0; i < parents.size(); i++) {
      Dependents family = parents.get(i).dependents();
      family.children += sign;
      family.hasBeenParent = true;
    }
  }

  /** Brings the bytes that an object counts against its owner up to date, but for so many. */
  static void recountBytes(ObjectState state, long leftOut) {
    if (state.exists()) {
      int bytes = (int) Math.min(state.bytes() - leftOut, Integer.MAX_VALUE);
      state.owner.dependents().add(0, bytes - state.chargedBytes, 0);
      state.chargedBytes = bytes;
    }
  }

  /** The kind without members that has these parents, of which this object is the first. */
  Kind sharedKind(World world, List<WorldObject> parents) {
    if (parents.size() == 1) {
      if (cloneKind == null) {
        cloneKind = new Kind(world, parents, Members.NONE);
      }
      return cloneKind;
    }
    Kind kind = mixedKinds == null ? null : mixedKinds.get(parents);
    if (kind == null) {
      kind = new Kind(world, parents, Members.NONE);
      world.caches().count(BYTES_PER_KIND + (long) Integer.BYTES * parents.size());
      if (mixedKinds == null) {
        world.caches().signUp(this, BYTES_PER_KIND);
        mixedKinds = new HashMap<>();
      } else if (mixedKinds.size() == MAX_MIXED_KINDS) {
        mixedKinds.clear();
      }
      mixedKinds.put(kind.parents(), kind);
    }
    return kind;
  }

  @Override
  public void empty() {
    mixedKinds = null;
  }

  /** Whether anything still counts against this object as an owner. */
  boolean ownsAnything() {
    return objects > 0 || tasks > 0 || bytes > 0;
  }
}
