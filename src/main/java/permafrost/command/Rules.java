package permafrost.command;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.vm.Frame;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The <i>rules objects</i>, which a wizard has made part of the game for every player by listing
 * them in the variable {@code rules_objects} of {@code #0}.
 */
public final class Rules {
  private static final String DECLARATION = "rules_objects";

  private Rules() {}

  /** The list as the world has it, so an element may have been destroyed, or be no object. */
  static CoolList objects(World world) {
    return world.system().get(DECLARATION) instanceof CoolList list ? list : CoolList.EMPTY;
  }

  /** The rules objects that have this method, in order. */
  public static List<WorldObject> having(World world, String method) {
    List<WorldObject> found = new ArrayList<>();
    for (Object value : objects(world)) {
      WorldObject object = world.find(value);
      if (object != null && object.kind().method(method) != null) {
        found.add(object);
      }
    }
    return found;
  }

  /**
   * Whether a call has the power of the rules over this player. A method that a rules object merely
   * inherits has none when a stranger calls it, since it was not written to guard that power.
   */
  public static boolean govern(Frame frame, WorldObject player) {
    CoolList rules = objects(frame.world());
    if (rules.size() == 0 || !player.isPlayer()) {
      return false;
    }
    WorldObject self = frame.self();
    return include(rules, self)
        && (frame.routine().definer().equals(self) || frame.authority().controls(self));
  }

  /** Raises E_PERM unless the player is {@code this}, controlled, or governed by the call. */
  public static void requirePowerOver(Frame frame, WorldObject player) {
    if (!govern(frame, player)) {
      frame.requireSelfOrControl(player);
    }
  }

  static boolean include(CoolList rules, @Nullable WorldObject object) {
    for (int i = 0; i < rules.size(); i++) {
      if (rules.get(i).equals(object)) {
        return true;
      }
    }
    return false;
  }
}
