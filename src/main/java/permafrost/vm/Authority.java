package permafrost.vm;

import java.util.List;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The rule that says with whose rights a frame runs. */
public final class Authority {
  private Authority() {}

  /**
   * Code is never more powerful than its author, nor a wizard's code than its caller, nor any code
   * than the owner of {@code this}, who chose its variables.
   */
  static WorldObject of(
      World world,
      WorldObject author,
      boolean privileged,
      WorldObject self,
      WorldObject callerAuthority) {
    WorldObject acting = author;
    if (author.isWizard()) {
      if (privileged) {
        return author;
      }
      acting = callerAuthority;
    }
    return capped(world, acting, self.owner());
  }

  /** Of two who differ, the one who is no wizard, or nobody if neither is. */
  @SuppressWarnings("ReferenceEquality") // Two instances of one player would only mean nobody.
  public static WorldObject capped(World world, WorldObject acting, WorldObject owner) {
    if (acting == owner || owner.isWizard()) {
      return acting;
    }
    return acting.isWizard() ? owner : world.nobody();
  }

  /**
   * Whether these frames, innermost first, may wait. A wait commits, so no frame may commit the
   * unfinished work of another authority. A privileged method waits on behalf of its caller.
   */
  public static boolean mayWait(List<SavedFrame> frames) {
    WorldObject waiter = null;
    for (SavedFrame frame : frames) {
      WorldObject authority = frame.authority();
      if (waiter == null) {
        waiter = authority.isWizard() ? null : authority;
      } else if (!waiter.equals(authority)) {
        return false;
      }
    }
    return true;
  }
}
