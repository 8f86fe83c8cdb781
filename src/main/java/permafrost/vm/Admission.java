package permafrost.vm;

import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import permafrost.value.CoolError;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Who may call one routine, what that costs, and with whose rights it then runs. It is a record
 * since the JIT compiler folds the fields of a constant record into the code.
 */
public record Admission(
    World world,
    String name,
    WorldObject author,
    boolean isPrivileged,
    boolean isProtected,
    int ticks) {

  /** The first thing that compiled code does: admits a call, and gives its authority. */
  public WorldObject enter(
      Task task, WorldObject self, WorldObject caller, WorldObject callerAuthority, int depth) {
    if (depth > task.maxDepth) {
      throw tooDeep(task);
    }
    checkCaller(self, caller, callerAuthority);
    task.charge(ticks);
    return authority(self, callerAuthority);
  }

  /** Raises E_PERM if the routine is protected from this caller. */
  public void checkCaller(WorldObject self, WorldObject caller, WorldObject callerAuthority) {
    if (isProtected && !caller.equals(self) && !callerAuthority.controls(self)) {
      throw refused(self);
    }
  }

  /**
   * Code is never more powerful than its author, nor a wizard's code than its caller, nor any code
   * than the owner of {@code this}, who chose its variables.
   */
  @SuppressWarnings("ReferenceEquality") // Only a short cut, for when all three are one player.
  WorldObject authority(WorldObject self, WorldObject callerAuthority) {
    WorldObject owner = self.owner();
    boolean isCore = owner == world.system();
    if (isCore && author == owner && author == callerAuthority) {
      return author;
    }
    if (!author.isWizard()) {
      return Authority.capped(world, author, owner);
    }
    if (isPrivileged) {
      return author;
    }
    WorldObject acting = Authority.capped(world, callerAuthority, owner);
    return !isCore && owner.isWizard() ? cappedByAncestors(acting, self) : acting;
  }

  /**
   * Whoever owns an ancestor chooses variables and overrides too, and could steer a wizard's code
   * on a wizard's object. A wizard's own parents are exempt, or she could not even change them
   * back.
   */
  private WorldObject cappedByAncestors(WorldObject authority, WorldObject self) {
    WorldObject acting = authority;
    List<WorldObject> owners = self.kind().ancestorOwners();
    for (int i = 0; i < owners.size() && !self.isPlayer(); i++) {
      acting = Authority.capped(world, acting, owners.get(i));
    }
    return acting;
  }

  private static CoolError tooDeep(Task task) {
    return new CoolError(E_MAXREC, "calls can nest at most " + task.maxDepth + " deep");
  }

  private CoolError refused(WorldObject self) {
    return new CoolError(E_PERM, "the method '" + name + "' of " + self + " is protected");
  }
}
