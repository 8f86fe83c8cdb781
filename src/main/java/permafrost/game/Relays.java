package permafrost.game;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.engine.Machine;
import permafrost.net.Link;
import permafrost.peer.Intake;
import permafrost.peer.Peers;
import permafrost.peer.Refusals;
import permafrost.relay.FarEnd;
import permafrost.relay.FarSession;
import permafrost.relay.RelayEnd;
import permafrost.task.Scheduler;
import permafrost.task.Wait;

/**
 * A game's ends of the relay: two for each linked world, one for each direction of travel, and one
 * for all its gates. Its host gives each end the packets that come for it, and passes all output
 * through {@link FarEnd#divert}. A game with no ends has nothing to do here.
 */
public final class Relays {
  /** In beats. As with a link, five seconds of silence mean that a peer is gone. */
  static final int PEER_PATIENCE = 50;

  private static final FarEnd.Limits FOR_A_PEER =
      new FarEnd.Limits(/* nearEnds= */ 4, /* sessions= */ 2_000, PEER_PATIENCE, 2 << 20);

  /** Gates are trusted, and each bounds its own sessions and their input. */
  private static final FarEnd.Limits FOR_GATES =
      new FarEnd.Limits(
          /* nearEnds= */ 1_000, Integer.MAX_VALUE, /* patience= */ 300, Long.MAX_VALUE);

  private static final long GATE_INTAKE_BYTES = 32 << 20;

  private final Scheduler scheduler;
  private final Peers peers;
  private final Connections connections;
  private final Function<Link, Connection> connect;
  private final Travels travels;
  private final Hosting hosting;
  private final GateSessions gateSessions;
  private final List<RelayEnd> ends = new CopyOnWriteArrayList<>();
  private @Nullable FarEnd gates;
  private BooleanSupplier canHearGates = () -> true;
  private long nextBeat;
  private boolean hasStopped;

  /** Makes relays with no ends; {@code connect} adds a connection for a new link. */
  Relays(
      Machine machine,
      Connections connections,
      Reception reception,
      GateLogins logins,
      Function<Link, Connection> connect) {
    this.connections = connections;
    this.connect = connect;
    scheduler = machine.scheduler();
    peers = machine.peers();
    travels = new Travels(machine, reception);
    hosting = new Hosting(machine, connections, reception);
    gateSessions = new GateSessions(machine, connections, logins);
  }

  /** Adds the end by which players go to a peer. Its packets are for that world's host end. */
  RelayEnd addTravelEnd(String peer, Consumer<byte[]> wire) {
    return add(travels.addEnd(peer, wire));
  }

  /** Adds the end by which a peer's players come. Its packets are for that world's travel end. */
  RelayEnd addHostEnd(String peer, Consumer<byte[]> wire) {
    FarEnd.Wire toPeer = (nearEnd, packet) -> wire.accept(packet);
    Intake intake = Intake.paced(peers.refusalsOf(peer));
    return add(new FarEnd(peer, intake, FOR_A_PEER, toPeer, this::receive));
  }

  /** Adds the end for gates. Their silence counts only while {@code canHear} is true. */
  public RelayEnd addGateEnd(FarEnd.Wire wire, BooleanSupplier canHear) {
    Intake intake = new Intake(new Refusals("a gate"), GATE_INTAKE_BYTES);
    gates = new FarEnd(null, intake, FOR_GATES, wire, this::receive);
    canHearGates = canHear;
    return add(gates);
  }

  /** {@link FarEnd#gatherOverheard} for visitors. Only for a host whose clock moves by itself. */
  public void gatherOverheard() {
    for (RelayEnd end : ends) {
      if (end instanceof FarEnd far && !far.equals(gates)) {
        far.gatherOverheard();
      }
    }
  }

  private RelayEnd add(RelayEnd end) {
    ends.add(end);
    return end;
  }

  Travels travels() {
    return travels;
  }

  /** Settles the sessions of the run before. Call it once the ends have been added. */
  void boot() {
    gateSessions.boot(gates, this::connectionOver);
    hosting.boot();
    travels.boot(connections);
  }

  private void receive(Link.Arrival arrival) {
    connectionOver(arrival.link()).receive(arrival.input());
  }

  private Connection connectionOver(Link link) {
    Connection connection = connections.over(link);
    if (connection == null) {
      connection = connect.apply(link);
      if (connection.isBehindGate()) {
        connection.setWatcher(gateSessions.watch(connection, (FarSession) link));
      }
    }
    return connection;
  }

  /** Answers a connection's opening if it is a traveller's, and says whether it is. */
  boolean admitVisitor(Connection connection) {
    String peer = connection.homeWorld();
    if (peer == null || !(connection.link() instanceof FarSession session)) {
      return false;
    }
    try {
      hosting.admit(connection, peer, Objects.requireNonNull(session.traveller()));
    } finally {
      if (connection.player() == null) {
        connection.close(""); // Whatever went wrong, a peer must not reach the login screen.
      }
    }
    return true;
  }

  /** Has each end read a packet, and says whether any had one. */
  boolean runNext() {
    if (ends.isEmpty() || hasStopped) {
      return false;
    }
    long now = scheduler.clock().now();
    boolean hasRead = false;
    for (RelayEnd end : ends) {
      hasRead |= end.readNext();
    }
    if (now >= nextBeat) {
      nextBeat = now + RelayEnd.BEAT.toMillis();
      beat();
    }
    return hasRead;
  }

  private void beat() {
    for (RelayEnd end : ends) {
      if (!end.equals(gates) || canHearGates.getAsBoolean()) {
        end.beat();
      }
    }
    travels.beat();
  }

  /** When {@link #runNext} next has work if no packet comes, on the steady clock. */
  long nextDue() {
    for (RelayEnd end : ends) {
      if (!end.isIdle()) {
        return nextBeat;
      }
    }
    return Wait.NEVER;
  }

  /** Sends the lines that have been gathered, and commits what sessions have written. */
  void flush() {
    if (!ends.isEmpty()) {
      ends.forEach(RelayEnd::flush);
      scheduler.slices().commit();
    }
  }

  /** Brings the travellers back, and takes no more input. */
  void stop() {
    hasStopped = true;
    travels.endAll();
  }

  /** Call it once the game's last output has been sent. */
  public void sayGoodbye() {
    ends.forEach(RelayEnd::sayGoodbye);
  }
}
