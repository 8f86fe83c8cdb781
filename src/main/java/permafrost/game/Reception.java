package permafrost.game;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.Dialogue;
import permafrost.account.Guests;
import permafrost.account.LoginScreen;
import permafrost.engine.Machine;
import permafrost.net.Output;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.world.WorldObject;

/**
 * Lets players in and out, and queues the hooks, such as {@code on_connect}, that follow. A login
 * is complete before any of its hooks runs, and each hook is a task of its own, so none can keep a
 * player out.
 */
final class Reception implements LoginScreen.Entrance {
  private static final Logger LOG = LoggerFactory.getLogger(Reception.class);

  private final Machine machine;
  private final Connections connections;
  private final Accounts accounts;
  private final Guests guests;

  /** A connection may close in the middle of a commit, where no task can start. */
  private final Queue<Runnable> pending = new ArrayDeque<>();

  Reception(Machine machine, Connections connections, Accounts accounts, Guests guests) {
    this.machine = machine;
    this.connections = connections;
    this.accounts = accounts;
    this.guests = guests;
  }

  @Override
  public Stream<String> who() {
    return connections.players().stream()
        .filter(player -> !isUnlisted(player))
        .map(accounts::of)
        .filter(Objects::nonNull)
        .map(Account::name);
  }

  private boolean isUnlisted(ObjId id) {
    WorldObject player = machine.world().find(id);
    Object unlisted = player == null ? null : player.get("unlisted");
    return unlisted != null && Values.isTrue(unlisted);
  }

  @Override
  public void enterFirstTime(Dialogue dialogue, Account account) {
    admit((Connection) dialogue, account, true);
  }

  @Override
  public void enter(Dialogue dialogue, Account account) {
    admit((Connection) dialogue, account, false);
  }

  private void admit(Connection connection, Account account, boolean isNew) {
    WorldObject player = account.player();
    Connection old = connections.logIn(connection, player);
    String event = isNew ? "Created" : old == null ? "Connected" : "Reconnected";
    LOG.info("{} {} from {}", event, account, connection.address().getHostAddress());
    connection.say("*** " + event + " ***");
    if (player.isWizard() && machine.scheduler().isPaused()) {
      connection.say("*** Tasks are held until a wizard types @unpause ***");
    }
    if (connection.link().client().gmcp()) {
      CoolMap name = CoolMap.EMPTY.with("name", account.name());
      connection.send(new Output.Gmcp("Char.Name", Json.print(name)));
    }
    if (isNew) {
      hook(player, "on_create");
    }
    if (old != null) {
      old.close("*** You have connected from somewhere else ***");
      pending.add(() -> machine.dispatcher().disconnected(player));
    }
    hook(player, old == null ? "on_connect" : "on_reconnect");
    pending.add(() -> connection.promptForCommand(machine.dispatcher()));
  }

  void leave(WorldObject player) {
    LOG.info("Disconnected {}", Objects.requireNonNullElse(accounts.of(player), player));
    pending.add(() -> machine.dispatcher().disconnected(player));
    hook(player, "on_disconnect");
    pending.add(() -> guests.removeIfGuest(player));
  }

  private void hook(WorldObject player, String method) {
    pending.add(() -> machine.scheduler().callHook(player, method));
  }

  boolean hasPending() {
    return !pending.isEmpty();
  }

  /** Runs one of the hooks that are due, and says whether there was one. */
  boolean runNext() {
    Runnable next = pending.poll();
    if (next != null) {
      next.run();
    }
    return next != null;
  }
}
