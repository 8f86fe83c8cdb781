package permafrost.builtin;

import java.util.function.Predicate;
import permafrost.lang.Modifier;
import permafrost.task.Scheduler;
import permafrost.value.ObjId;
import permafrost.world.Codec;
import permafrost.world.Members;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Takes the word {@code privileged} from the methods of a player who becomes a wizard. She wrote
 * them to lend a programmer's rights, and they would now lend a wizard's.
 */
public final class Promotions {
  private final World world;
  private final Scheduler scheduler;

  /** When each such player last became a wizard. */
  private final Table<Long, Long> times;

  public Promotions(World world, Scheduler scheduler) {
    this.world = world;
    this.scheduler = scheduler;
    times = world.open("promotions", Codec.of(Long.class));
  }

  /** Does nothing unless a player who is no wizard is about to become one. */
  public void beforeRoleChange(WorldObject who, Role role, WorldObject editor) {
    if (role != Role.WIZARD || !who.isPlayer() || who.isWizard()) {
      return;
    }
    Predicate<Routine> lapses =
        routine -> routine.is(Modifier.PRIVILEGED) && routine.author().equals(who);
    for (WorldObject object : world.select(each -> each.members().routines().anyMatch(lapses))) {
      Members.Builder members = object.members().toBuilder();
      object.members().routines().filter(lapses).map(Routine::unprivileged).forEach(members::put);
      world.setMembers(object, members.build(), editor);
    }
    scheduler.dropTasksIn(lapses);
    times.put(who.id(), scheduler.now());
  }

  /** Whether this author's code of some past time, which history brings back, must lose it too. */
  public boolean hasBecomeWizardSince(ObjId author, long time) {
    Long promoted = times.get(author.id());
    return promoted != null && promoted >= time;
  }
}
