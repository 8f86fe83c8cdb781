package permafrost.vm;

import java.util.Arrays;
import java.util.List;
import permafrost.value.NeverInline;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The rules by which authorities combine. An authority is the player or team whose rights a call
 * has, or "nobody", who has none; {@link CallGuard} works it out.
 */
public final class Authority {
  private Authority() {}

  /** The lesser of two authorities: the one that the other covers, or nobody if neither does. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public static WorldObject lesser(World world, WorldObject acting, WorldObject owner) {
    if (acting == owner || owner.isWizard()) {
      return acting;
    }
    return acting.isWizard() ? owner : lesserOfNonWizards(world, acting, owner);
  }

  @NeverInline
  private static WorldObject lesserOfNonWizards(World world, WorldObject one, WorldObject other) {
    if (one.covers(other)) {
      return other;
    }
    return other.covers(one) ? one : world.nobody();
  }

  /**
   * Whether these frames, innermost first, may wait. A wait commits, so no frame may commit the
   * unfinished work of another authority, but a team's may commit a member's. A wizard's privileged
   * method waits on behalf of its caller.
   */
  public static boolean mayWait(List<SavedFrame> frames) {
    WorldObject waiter = null;
    SavedFrame playersCode = null;
    for (SavedFrame frame : frames) {
      WorldObject authority = frame.authority();
      if (waiter != null && !waiter.equals(authority) && !authority.isOn(waiter)) {
        return false;
      }
      if (playersCode != null && areStrangers(playersCode, frame)) {
        return false;
      }
      waiter = waiter == null && authority.isWizard() ? null : authority;
      playersCode = authorOf(frame).isWizard() ? playersCode : frame;
    }
    return true;
  }

  /**
   * These frames, innermost first, without what a member's call gave them of a team's authority if
   * she has since left it.
   */
  static List<SavedFrame> asMembershipNowIs(World world, List<SavedFrame> frames) {
    SavedFrame[] current = frames.toArray(SavedFrame[]::new);
    for (int i = current.length - 2; i >= 0; i--) {
      WorldObject given = current[i].callerAuthority();
      if (given.isTeam()) {
        current[i] = current[i].calledBy(lesser(world, given, current[i + 1].authority()));
      }
    }
    return Arrays.asList(current);
  }

  /** Whether two frames belong to different players, though both have the authority of nobody. */
  private static boolean areStrangers(SavedFrame inner, SavedFrame outer) {
    return outer.authority().equals(outer.program().vm().world().nobody())
        && !authorOf(inner).equals(authorOf(outer))
        && !inner.self().owner().equals(outer.self().owner());
  }

  private static WorldObject authorOf(SavedFrame frame) {
    return frame.program().routine().author();
  }
}
