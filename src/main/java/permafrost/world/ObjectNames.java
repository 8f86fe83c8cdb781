package permafrost.world;

import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;

/** Goes between objects and their names: {@code $name}, or a team's {@code $team.name}. */
final class ObjectNames {
  private ObjectNames() {}

  /** The name comes without its dollar sign. */
  static @Nullable WorldObject find(World world, String name) {
    TeamName dotted = TeamName.parse(name);
    if (dotted == null) {
      return world.find(world.system().get(name));
    }
    WorldObject team = find(world, dotted.team());
    return team != null && team.isTeam() ? world.find(dotted.valueOn(team)) : null;
  }

  /** The name with its dollar sign, or the id of an object that has none. */
  static String of(World world, ObjId id) {
    String name = systemNameOf(world, id);
    if (name == null) {
      name = teamNameOf(world, id);
    }
    return name == null ? id.toString() : "$" + name;
  }

  private static @Nullable String teamNameOf(World world, ObjId id) {
    WorldObject object = world.find(id);
    if (object == null) {
      return null;
    }
    String variable = TeamName.variableFor(object);
    String team = variable == null ? null : systemNameOf(world, object.owner());
    return team == null ? null : team + "." + variable;
  }

  private static @Nullable String systemNameOf(World world, ObjId id) {
    WorldObject system = world.system();
    world.chargeSearch(system.shape().size() / 4);
    for (int i = 0; i < system.shape().size(); i++) {
      if (id.equals(system.state.values[i])) {
        return system.shape().variable(i).name();
      }
    }
    return null;
  }
}
