package permafrost.world;

import static permafrost.value.ErrorCode.E_QUOTA;

import permafrost.value.CoolError;

/**
 * Bounds the inheritance of objects that no wizard owns. Whoever looks anything up in an object
 * pays for searching its ancestors, so a room full of tangled ones would spend other people's
 * budgets.
 */
final class Ancestries {
  /** Counts each link from a child to a parent, among an object and all of its ancestors. */
  static final int MAX_LINKS = 200;

  private Ancestries() {}

  /** Raises E_QUOTA if a change of parents has taken the object or a descendant past the bound. */
  static void check(World world, WorldObject object, ObjectState before) {
    if (object.owner().isWizard()
        || !object.exists()
        || object.parents().equals(before.parents())) {
      return;
    }
    requireFewLinks(object);
    if (before.exists() && object.dependents != null && object.dependents.children > 0) {
      world
          .select(other -> !other.owner().isWizard() && other.inheritsFrom(object))
          .forEach(Ancestries::requireFewLinks);
    }
  }

  private static void requireFewLinks(WorldObject object) {
    if (object.kind().links() > MAX_LINKS) {
      throw new CoolError(
          E_QUOTA, object + " and its ancestors may have at most " + MAX_LINKS + " parents in all");
    }
  }
}
