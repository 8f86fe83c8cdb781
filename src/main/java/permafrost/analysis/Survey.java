package permafrost.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.Ticks;
import permafrost.world.Shape;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Finds descendants, which takes a pass over the world since it keeps no lists of children. That
 * must never cost a save its whole budget, so a survey has an allowance of ticks, and gives null
 * for "cannot tell" where that falls short. It does not follow changes to the world.
 */
final class Survey {
  private final World world;
  private final Map<WorldObject, List<WorldObject>> descendants = new HashMap<>();
  private @Nullable List<WorldObject> distinctive;
  private long allowance;

  Survey(World world, long allowance) {
    this.world = world;
    this.allowance = allowance;
  }

  /** One object for each shape that may answer a message otherwise than its one parent does. */
  @Nullable List<WorldObject> distinctiveObjects() {
    if (distinctive == null && afford((long) Ticks.SURVEY_OBJECT * world.size())) {
      Set<Shape> seen = new HashSet<>();
      List<WorldObject> found = new ArrayList<>();
      world.forEach(
          object -> {
            if (seen.add(object.shape()) && isDistinctive(object)) {
              found.add(object);
            }
          });
      distinctive = found;
    }
    return distinctive;
  }

  private static boolean isDistinctive(WorldObject object) {
    return object.parents().size() > 1
        || object.members().count() > 0
        || object.shape().variables().stream().anyMatch(Variable::isPublic);
  }

  /** The distinctive descendants of an object, with one lookup in each paid for. */
  @Nullable List<WorldObject> descendantsOf(WorldObject ancestor) {
    if (!ancestor.hasChildren()) {
      return List.of();
    }
    List<WorldObject> found = descendants.computeIfAbsent(ancestor, this::findDescendants);
    return found != null && affordLookups(found) ? found : null;
  }

  private @Nullable List<WorldObject> findDescendants(WorldObject ancestor) {
    List<WorldObject> candidates = distinctiveObjects();
    return candidates != null && affordLookups(candidates)
        ? candidates.stream().filter(object -> object.inheritsFrom(ancestor)).toList()
        : null;
  }

  private boolean affordLookups(List<WorldObject> objects) {
    return afford((long) Ticks.SURVEY_LOOKUP * objects.size());
  }

  private boolean afford(long ticks) {
    if (ticks > allowance) {
      return false;
    }
    allowance -= ticks;
    world.charge(ticks);
    return true;
  }
}
