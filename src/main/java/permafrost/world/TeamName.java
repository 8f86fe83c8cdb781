package permafrost.world;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One of a team's own names. {@code $forest.wolf} is the public variable {@code wolf} of the team
 * that is called {@code $forest}, so the team pays for it as for any variable.
 *
 * <p>The variable may hold anything, but an object is known by it only if the team owns that
 * object. So no team can put its label on another's.
 *
 * <p>Source may also use a player's names, and put a number before the dot: {@code #12.kite}.
 *
 * @param team the team's {@code $name} without the dollar sign, or its number with the hash
 */
public record TeamName(String team, String variable) {
  /** Names stand in tracebacks and listings, where a huge one would cost every reader. */
  public static final int MAX_LENGTH = 64;

  /** The two halves of a name such as {@code forest.wolf}, or null if it has no dot. */
  public static @Nullable TeamName parse(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? null : new TeamName(name.substring(0, dot), name.substring(dot + 1));
  }

  /** A name of any kind as source has it, with the dollar sign unless it starts with a number. */
  public static String spell(String name) {
    return name.startsWith("#") ? name : "$" + name;
  }

  /** What this name stands for if that is its team, or null. */
  public @Nullable Object valueOn(WorldObject holder) {
    Slot slot = holder.shape().find(variable);
    return slot != null && slot.isPublic() ? slot.read(holder) : null;
  }

  /** Visits each object that is known by a variable of a team, with that variable's name. */
  public static void forEachOf(WorldObject team, BiConsumer<WorldObject, String> action) {
    World world = team.kind().world;
    for (int i = 0; i < team.shape().size(); i++) {
      Variable variable = team.shape().variable(i);
      WorldObject object = world.find(team.state().value(i));
      if (object != null && object.owner().equals(team) && isName(variable)) {
        action.accept(object, variable.name());
      }
    }
  }

  /** The variable by which the team that owns an object knows it, or null. */
  static @Nullable String variableFor(WorldObject object) {
    WorldObject team = object.owner();
    if (!team.isTeam()) {
      return null;
    }
    team.kind().world.chargeSearch(team.shape().size() / 4);
    for (int i = 0; i < team.shape().size(); i++) {
      if (object.equals(team.state().value(i)) && isName(team.shape().variable(i))) {
        return team.shape().variable(i).name();
      }
    }
    return null;
  }

  private static boolean isName(Variable variable) {
    return variable.isPublic() && variable.name().length() <= MAX_LENGTH;
  }
}
