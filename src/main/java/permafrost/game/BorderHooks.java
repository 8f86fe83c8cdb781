package permafrost.game;

import org.jspecify.annotations.Nullable;
import permafrost.engine.Machine;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The methods of {@code #0} by which a world lets players in from other worlds, and hears of each
 * crossing. Each runs with a wizard's authority, and commits whatever was written just before it.
 */
final class BorderHooks {
  private static final String ENTRY = "entry_refusal";
  private static final String NO_ENTRY = "That world admits nobody from outside.";

  private final World world;
  private final Scheduler scheduler;

  BorderHooks(Machine machine) {
    world = machine.world();
    scheduler = machine.scheduler();
  }

  /** Why nobody may come to a room by an exit of that world, or "" if she may. */
  String entryRefusal(ObjId room, String exitWorld) {
    Object answer = call(ENTRY, world.system(), room, Strings.of(exitWorld));
    return answer != null && Strings.is(answer) ? answer.toString() : NO_ENTRY;
  }

  void playerDeparted(WorldObject player, String visited) {
    call("player_departed", player, player, Strings.of(visited));
  }

  void playerReturned(WorldObject player, ObjId place) {
    call("player_returned", player, player, place);
  }

  void visitorArrived(WorldObject body, ObjId room) {
    call("visitor_arrived", body, body, room);
  }

  void visitorLeft(WorldObject body) {
    call("visitor_left", body, body);
  }

  private @Nullable Object call(String hook, WorldObject player, Object... arguments) {
    WorldObject system = world.system();
    Outcome outcome =
        player.exists() && system.kind().method(hook) != null
            ? scheduler.call(player, system, system, hook, arguments)
            : null;
    if (outcome instanceof Outcome.Failed failed) {
      scheduler.reporter().tellAuthors(failed.failure(), null);
    }
    scheduler.slices().commit();
    return outcome instanceof Outcome.Returned returned ? returned.value() : null;
  }
}
