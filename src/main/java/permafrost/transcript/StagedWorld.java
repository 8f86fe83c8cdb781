package permafrost.transcript;

import java.util.List;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.game.Game;
import permafrost.relay.FarEnd;
import permafrost.task.Fault;
import permafrost.world.Effects;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** One run of one world of a test: the server's own {@link Game}, with no thread or socket. */
final class StagedWorld {
  private final Game game;
  private final InlineHost host;
  private long lastFaultTaken;

  StagedWorld(Game game, InlineHost host) {
    this.game = game;
    this.host = host;
    takeFaults(); // Those of an earlier run.
  }

  Game game() {
    return game;
  }

  /** Gives this password to the account of this name, if there is one or it is the wizard's. */
  boolean takeOverAccount(String name, String passwordHash) {
    Accounts accounts = game.accounts();
    Account account = accounts.named(name);
    if (account != null) {
      atomically(() -> accounts.setPassword(account, passwordHash));
    } else if (name.equals(Accounts.WIZARD)) {
      atomically(() -> accounts.create(name, passwordHash, Role.WIZARD));
    }
    return hasAccount(name);
  }

  boolean hasAccount(String name) {
    return game.accounts().named(name) != null;
  }

  void giveRole(String name, Role role) {
    Account account = game.accounts().named(name);
    if (account == null) {
      throw new TranscriptException("there is no player " + name);
    }
    World world = game.machine().world();
    WorldObject who = account.player();
    atomically(() -> world.setStatus(who, who.status().withRole(role)));
  }

  private void atomically(Runnable change) {
    game.machine().world().transaction().atomically(change);
  }

  void seed(long seed) {
    game.machine().vm().random().setSeed(seed);
  }

  /** The tracebacks of the faults that the world has kept since the call before. */
  List<String> takeFaults() {
    List<Fault> faults =
        game.machine().scheduler().faults().all().stream()
            .filter(fault -> fault.serial() > lastFaultTaken)
            .toList();
    faults.forEach(fault -> lastFaultTaken = fault.serial());
    return faults.stream().map(Fault::traceback).distinct().flatMap(List::stream).toList();
  }

  /** The time at which it may next have anything to do or to send to another world. */
  long nextDue() {
    return Math.min(game.nextDue(), game.machine().peers().nextSend());
  }

  /** Runs all the input that waits, and sends the output. */
  void runInput() {
    while (game.runInput() || host.runOffloaded()) {}
    FarEnd.divert(game.takeDeliveries()).forEach(d -> d.link().deliver(d.output(), d.consumed()));
    // A test's journal is in memory, and loses nothing.
    Effects effects = game.machine().world().transaction().effects();
    effects.releaser().run();
    if (!effects.isEmpty()) {
      while (effects.runNext()) {}
      runInput(); // An effect may have left a packet for a relay to send.
    }
  }
}
