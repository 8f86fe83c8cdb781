package permafrost.game;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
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
import permafrost.task.Wait;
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

  /** How long a guest whose browser dropped its connection has to come back, as by a reload. */
  private static final Duration GUEST_GRACE = Duration.ofMinutes(1);

  private final Machine machine;
  private final Connections connections;
  private final Accounts accounts;
  private final Guests guests;

  /** A connection may close in the middle of a commit, where no task can start. */
  private final Queue<Runnable> pending = new ArrayDeque<>();

  /** When each absent guest is to be removed, the earliest first. */
  private final Map<WorldObject, Long> absentGuests = new LinkedHashMap<>();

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
    absentGuests.remove(player);
    connection.renewSession();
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
      if (old.browser() != null) {
        old.send(BrowserSession.ELSEWHERE);
      }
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
    if (guests.isGuest(player) && accounts.sessions().existFor(player)) {
      absentGuests.put(player, connections.now() + GUEST_GRACE.toMillis());
    } else {
      pending.add(() -> guests.removeIfGuest(player));
    }
  }

  long nextGuestRemoval() {
    return absentGuests.isEmpty() ? Wait.NEVER : absentGuests.values().iterator().next();
  }

  /** Removes a guest who has not come back in time, and says whether there was one. */
  boolean removeAbsentGuest() {
    if (absentGuests.isEmpty() || connections.now() < nextGuestRemoval()) {
      return false;
    }
    WorldObject guest = absentGuests.keySet().iterator().next();
    absentGuests.remove(guest);
    guests.removeIfGuest(guest);
    return true;
  }

  private void hook(WorldObject player, String method) {
    pending.add(() -> machine.scheduler().callHook(player, method));
  }

  /** Queues work behind the hooks that are due, and ahead of all input. */
  void later(Runnable work) {
    pending.add(work);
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
