package permafrost.game;

import static permafrost.game.ConnectionBuiltins.onCommit;
import static permafrost.game.ServerBuiltins.audit;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.AddressRange;
import permafrost.account.Bans;
import permafrost.account.Credentials;
import permafrost.account.Impersonation;
import permafrost.account.RemotePlayers;
import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Built-ins about accounts and bans. None takes or gives a password or its hash. */
public final class AccountBuiltins {
  private AccountBuiltins() {}

  @Builtin(doc = "Returns the player who logs in as `name`, in any letter case, or #-1.")
  public static ObjId playerNamed(Accounts accounts, String name) {
    Account account = accounts.named(name);
    return account == null ? ObjId.NOTHING : account.player();
  }

  @Builtin(
      doc =
          """
          Returns whether a reader could take the first word of `line` for the name of a player
          other than `speaker`, or for an address such as Ann@west. It sees through styles, invisible
          characters, look-alike letters and a leading "[channel]".
          """)
  public static boolean passesForPlayer(Slice slice, Accounts accounts, String line) {
    return passesForPlayer(slice, accounts, line, ObjId.NOTHING);
  }

  @Builtin
  public static boolean passesForPlayer(
      Slice slice, Accounts accounts, String line, ObjId speaker) {
    slice.charge(Ticks.IMPERSONATION_CHECK + (long) Ticks.IMPERSONATION_CHARACTER * line.length());
    return Impersonation.passesForPlayer(accounts, line, accounts.of(speaker));
  }

  @Builtin(
      doc =
          """
          Has the server ask `player` for her old password and a new one, at hidden prompts, once the
          slice commits. The authority must be she.
          """)
  public static void changePassword(
      Frame frame, Connections connections, Accounts accounts, Credentials credentials) {
    WorldObject player = frame.slice().player();
    if (!frame.authority().equals(player)) {
      throw new CoolError(E_PERM, "only a player herself can change her password");
    }
    Account account = localAccountOf(accounts, player);
    onCommit(
        frame,
        connections,
        player,
        connection -> credentials.change(connection, account, connection::renewSession));
  }

  @Builtin(
      doc =
          """
          Has the server ask `player`, at hidden prompts, for a new password for `who`, who is then
          disconnected. The authority must be `player`, and a wizard.
          """)
  public static void resetPassword(
      Frame frame,
      Connections connections,
      Accounts accounts,
      Credentials credentials,
      WorldObject who) {
    frame.requireWizard();
    WorldObject wizard = frame.slice().player();
    if (!wizard.isWizard()) {
      throw new CoolError(E_PERM, "only a wizard can be asked for another's new password");
    }
    Account account = localAccountOf(accounts, who);
    World world = frame.world();
    Runnable afterwards =
        () -> {
          ServerBuiltins.record(world, wizard, accounts, "reset the password of " + account);
          world.transaction().commit();
          Connection theirs = connections.of(who);
          if (theirs != null && !who.equals(wizard)) {
            theirs.close("*** A wizard has reset your password ***");
          }
        };
    onCommit(frame, connections, wizard, asked -> credentials.reset(asked, account, afterwards));
  }

  @Builtin(
      doc =
          """
          Disconnects and keeps out `target`: a player, an address, a block of them such as
          "203.0.113.0/24", a player of another world as in "Ann@east", or all of them as in
          "@east". Whoever is refused is told `reason`. A banned player's tasks end, and her code and
          objects no longer run by themselves. For wizards, who cannot ban themselves.
          """)
  public static void ban(
      Frame frame,
      Connections connections,
      Accounts accounts,
      Bans bans,
      Scheduler scheduler,
      Object target,
      String reason) {
    frame.requireWizard();
    Object banned = targetOf(target);
    if (banned instanceof ObjId player) {
      accountOf(accounts, player);
    }
    Connection own = connections.of(frame.slice().player());
    if (own != null && covers(banned, own, accounts)) {
      throw new CoolError(E_RANGE, "ban: that would lock you out yourself");
    }
    bans.add(banned, reason);
    if (banned instanceof ObjId player) {
      scheduler.dropTasksBy(frame.world().get(player));
      accounts.sessions().endAll(player);
    }
    audit(frame, accounts, "banned " + banned + ": " + reason);
    frame.slice().charge(connections.count());
    for (Connection connection : connections.open()) {
      if (covers(banned, connection, accounts)) {
        connection.endSession();
        String farewell = Bans.refusal(banned, reason);
        frame.world().transaction().onCommit(() -> connection.close(farewell));
      }
    }
  }

  @Builtin(
      doc =
          "Lifts the ban on a player or an address, and returns whether there was one. For wizards.")
  public static boolean unban(Frame frame, Accounts accounts, Bans bans, Object target) {
    frame.requireWizard();
    Object banned = targetOf(target);
    boolean lifted = bans.remove(banned);
    if (lifted) {
      audit(frame, accounts, "lifted the ban on " + banned);
    }
    return lifted;
  }

  @Builtin(doc = "Returns a map from each banned player or address to the reason. For wizards.")
  public static CoolMap bans(Frame frame, Bans bans) {
    frame.requireWizard();
    return bans.all();
  }

  @Builtin(
      doc =
          """
          Disconnects `who`, ends her tasks, and removes her account and role, which frees her name
          and leaves an ordinary object. For wizards, who cannot remove their own.
          """)
  public static void removeAccount(
      Frame frame,
      Connections connections,
      Accounts accounts,
      Bans bans,
      Scheduler scheduler,
      WorldObject who) {
    frame.requireWizard();
    if (who.equals(frame.slice().player())) {
      throw new CoolError(E_RANGE, "remove_account: that would lock you out yourself");
    }
    Account account = accountOf(accounts, who);
    scheduler.dropTasksBy(who);
    accounts.remove(account);
    bans.remove(who);
    audit(frame, accounts, "removed the account of " + account);
    onCommit(frame, connections, who, connection -> connection.close(InputRouter.REMOVED));
  }

  private static Account accountOf(Accounts accounts, ObjId player) {
    Account account = accounts.of(player);
    if (account == null) {
      throw new CoolError(E_RANGE, player + " has no account");
    }
    return account;
  }

  private static Account localAccountOf(Accounts accounts, WorldObject player) {
    if (accounts.isVisitor(player)) {
      throw new CoolError(E_PERM, "a visitor has a password only in her own world");
    }
    return accountOf(accounts, player);
  }

  private static Object targetOf(Object value) {
    Object target = value;
    if (Strings.is(value)) {
      RemotePlayers players = RemotePlayers.parse(value.toString());
      target = players != null ? players : AddressRange.parse(value.toString());
    }
    if (target instanceof ObjId
        || target instanceof AddressRange
        || target instanceof RemotePlayers) {
      return target;
    }
    throw new CoolError(
        E_RANGE, "a ban is on a player or an address, not " + Values.describe(value));
  }

  private static boolean covers(Object target, Connection connection, Accounts accounts) {
    if (target instanceof RemotePlayers players) {
      WorldObject player = connection.player();
      Account account = player == null ? null : accounts.of(player);
      return account != null && players.includes(account.name());
    }
    return target instanceof AddressRange range
        ? range.contains(connection.address())
        : target.equals(connection.player());
  }
}
