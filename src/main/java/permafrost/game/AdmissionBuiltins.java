package permafrost.game;

import permafrost.account.Guests;
import permafrost.account.Invitations;
import permafrost.value.CoolMap;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/** Built-ins about guests and invitations. */
public final class AdmissionBuiltins {
  private AdmissionBuiltins() {}

  @Builtin(
      doc =
          """
          Returns 1 if `value` is a guest: a player who is removed when she disconnects.
          > is_guest(#0) => 0
          """)
  public static boolean isGuest(Slice slice, Guests guests, Object value) {
    WorldObject object = slice.world().find(value);
    return object != null && guests.isGuest(object);
  }

  @Builtin(
      doc =
          """
          Makes an invitation, with which one person can create a player, and returns its code. That
          is random unless `code` gives one, of 8 to 100 characters. `note` says whom it is for. For
          wizards.
          """)
  public static String invite(Frame frame, Invitations invitations, String note) {
    return invite(frame, invitations, note, Invitations.randomCode());
  }

  @Builtin
  public static String invite(Frame frame, Invitations invitations, String note, String code) {
    frame.requireWizard();
    invitations.add(code, note);
    return code;
  }

  @Builtin(doc = "Cancels an invitation, and returns whether there was one. For wizards.")
  public static boolean uninvite(Frame frame, Invitations invitations, String code) {
    frame.requireWizard();
    return invitations.remove(code);
  }

  @Builtin(doc = "Returns a map from the code of each unused invitation to its note. For wizards.")
  public static CoolMap invitations(Frame frame, Invitations invitations) {
    frame.requireWizard();
    return invitations.all();
  }
}
