package permafrost.vm;

import java.util.List;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The rules by which authorities combine; see also {@link Admission}. */
public final class Authority {
  private Authority() {}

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
