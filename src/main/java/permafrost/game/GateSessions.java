package permafrost.game;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.account.Accounts;
import permafrost.account.Bans;
import permafrost.account.Guests;
import permafrost.engine.Machine;
import permafrost.net.Link;
import permafrost.relay.FarEnd;
import permafrost.relay.FarSession;
import permafrost.task.Slices;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Keeps the sessions behind gates alive through a restart, and has each of their lines run once.
 *
 * <p>A line's number is committed together with the first change that the line makes. Failing that,
 * it is committed afterwards if the line failed, had an effect or showed anyone else anything. A
 * line such as "look" leaves no trace but its reply, which travels with its confirmation. It needs
 * no number, and so no sync.
 */
final class GateSessions {
  private static final String INTERRUPTED =
      "The restart ended what you were typing, so your lines are ignored until you type @abort.";

  private final Machine machine;
  private final Transaction transaction;
  private final Slices slices;
  private final Connections connections;
  private final GateLogins logins;

  GateSessions(Machine machine, Connections connections, GateLogins logins) {
    this.machine = machine;
    this.connections = connections;
    this.logins = logins;
    transaction = machine.world().transaction();
    slices = machine.scheduler().slices();
  }

  /**
   * Logs in again those who were behind a gate when the server last stopped. If their gate does not
   * offer them soon, they are disconnected in the usual way.
   *
   * @param end null if this run of the server has no gates
   */
  void boot(@Nullable FarEnd end, Function<Link, Connection> connect) {
    for (WorldObject player : logins.players()) {
      GateLogins.Login login = Objects.requireNonNull(logins.of(player));
      if (end != null && mayStay(player, login.origin())) {
        FarSession session = end.restore(login.session(), login.origin(), logins.lastLine(player));
        restore(connect.apply(session), player, login);
      } else {
        logins.remove(player);
        machine.dispatcher().disconnected(player);
      }
    }
  }

  /** The server may have died between a ban's commit and the hanging up. */
  private boolean mayStay(WorldObject player, Link.Origin origin) {
    Bans bans = machine.vm().service(Bans.class);
    return machine.vm().service(Accounts.class).of(player) != null
        && bans.refusal(player) == null
        && bans.refusal(origin.address()) == null;
  }

  private void restore(Connection connection, WorldObject player, GateLogins.Login login) {
    connections.logIn(connection, player);
    connection.gmcpModules().restore(login.gmcpModules());
    machine.vm().service(Guests.class).keep(player, connection.address());
    if (login.isAnswering() && !machine.dispatcher().isReading(player)) {
      ignoreLines(connection);
    }
    machine.scheduler().callHook(player, "on_resume");
  }

  private void ignoreLines(Connection connection) {
    connection.askSecret(INTERRUPTED + " ", line -> ignoreLines(connection));
  }

  Connection.Watcher watch(Connection connection, FarSession session) {
    return new Recorder(connection, session);
  }

  private final class Recorder implements Connection.Watcher {
    private final Connection connection;
    private final FarSession session;
    private long number;
    private long failuresBefore;

    Recorder(Connection connection, FarSession session) {
      this.connection = connection;
      this.session = session;
    }

    @Override
    public void inputBegins() {
      number = session.beginInput();
      failuresBefore = slices.failures();
      WorldObject player = connection.player();
      if (player != null && !connection.isClosed()) {
        slices.commit(); // Or an earlier change would carry the number of a line that has not run.
        transaction.setRider(() -> logins.setLastLine(player, number));
      }
    }

    @Override
    public void turnEnds(boolean othersHeard) {
      transaction.setRider(null);
      WorldObject player = connection.player();
      if (player == null || connection.isClosed()) {
        return;
      }
      boolean isAnswering = connection.isHidingInput() || machine.dispatcher().isReading(player);
      var login =
          new GateLogins.Login(
              session.id(), session.origin(), isAnswering, connection.gmcpModules().versions());
      boolean hasChanged = !login.equals(logins.of(player));
      if (hasChanged) {
        logins.put(player, login);
        session.markStored();
      }
      if (hasChanged || othersHeard || hasLeftATrace()) {
        logins.setLastLine(player, number);
      }
    }

    private boolean hasLeftATrace() {
      return slices.failures() != failuresBefore
          || transaction.hasCommitActions()
          || transaction.effects().awaitsSync();
    }

    @Override
    public void closed() {
      WorldObject player = connection.player();
      GateLogins.Login login = player == null ? null : logins.of(player);
      if (player != null && login != null && login.session() == session.id()) {
        transaction.setRider(null);
        logins.remove(player);
      }
    }
  }
}
