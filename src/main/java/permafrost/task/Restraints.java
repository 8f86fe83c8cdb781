package permafrost.task;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.function.Predicate;
import permafrost.value.CoolError;
import permafrost.vm.Program;
import permafrost.world.Codec;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The players whom a wizard has stopped, by a ban or by taking away the right to build. Their
 * things still answer commands, but nothing of theirs runs by itself: their code cannot wait, and
 * their objects take no turns and start no tasks.
 */
public final class Restraints {
  private final Table<Long, Long> demoted;
  private Predicate<WorldObject> isBanned = player -> false;

  Restraints(World world) {
    demoted = world.open("demoted", Codec.of(Long.class));
  }

  public void setBanTest(Predicate<WorldObject> test) {
    isBanned = test;
  }

  /** Notes that a player who could build no longer can. It holds until she has a higher role. */
  public void noteDemotion(WorldObject player) {
    demoted.put(player.id(), 1L);
  }

  /** Whether this method may not run by itself on that object, at that payer's cost. */
  boolean forbidsTurn(WorldObject object, Routine method, WorldObject payer) {
    return isStopped(method.author()) || (isStopped(payer) && !isPlainPlayer(object));
  }

  /** Raises E_PERM if the task, which that job is starting or continuing, may not wait. */
  void check(WaitingTask task, Job maker) {
    for (Program program : task.codeToPayFor) {
      checkAuthor(program.routine());
    }
    if (task.origin != Job.Origin.COMMAND && rests(task.self)) {
      throw refusal("the objects of " + task.self.owner());
    }
    // A wizard's timer could call her code for ever, so what she pays for waits only at her
    // command.
    boolean isHerCommand =
        !maker.outermost().isBackground && maker.outermost().driver.equals(task.payer);
    if (!isHerCommand && isStopped(task.payer) && !isPlainPlayer(task.self)) {
      throw refusal("what " + task.payer + " pays for");
    }
  }

  /** Raises E_PERM if this code may not start a task, here or by a post in another world. */
  public void checkAuthor(Routine routine) {
    if (isStopped(routine.author())) {
      throw refusal("the code of " + routine.author());
    }
  }

  private boolean rests(WorldObject object) {
    return isStopped(object.owner()) && !isPlainPlayer(object);
  }

  /** She can still play, and the core may need her own body to take turns. */
  private static boolean isPlainPlayer(WorldObject object) {
    return object.isPlayer()
        && object.members().count() == 0
        && !object.kind().ancestorOwners().contains(object);
  }

  private boolean isStopped(WorldObject player) {
    if (player.id() == 0) {
      return false;
    }
    return (player.role() == Role.PLAYER && demoted.get(player.id()) != null)
        || isBanned.test(player);
  }

  private static CoolError refusal(String what) {
    return new CoolError(
        E_PERM, what + " cannot wait or start tasks, since a wizard has stopped her");
  }
}
