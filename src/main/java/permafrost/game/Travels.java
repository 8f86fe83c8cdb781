package permafrost.game;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.Absences;
import permafrost.account.Accounts;
import permafrost.engine.Machine;
import permafrost.peer.Intake;
import permafrost.peer.LinkStatus;
import permafrost.peer.RandomIds;
import permafrost.relay.FarSession;
import permafrost.relay.NearEnd;
import permafrost.relay.NearSession;
import permafrost.relay.Traveller;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The {@link Trip}s of this world's own players, and what each crossing writes to the world. */
public final class Travels {
  private static final Logger LOG = LoggerFactory.getLogger(Travels.class);

  private final BoundedLog departures = new BoundedLog("departures", LOG::info);
  private final Machine machine;
  private final World world;
  private final Accounts accounts;
  private final Absences absences;
  private final BorderHooks hooks;
  private final Reception reception;
  private final Map<String, NearEnd> ends = new HashMap<>();
  private final Set<Trip> trips = new LinkedHashSet<>();

  Travels(Machine machine, Reception reception) {
    this.machine = machine;
    this.reception = reception;
    world = machine.world();
    accounts = machine.vm().service(Accounts.class);
    absences = machine.vm().service(Absences.class);
    hooks = new BorderHooks(machine);
    machine.peers().addListener(this::linkChanged);
  }

  NearEnd addEnd(String peer, Consumer<byte[]> wire) {
    Intake intake = Intake.paced(machine.peers().refusalsOf(peer));
    NearEnd end =
        new NearEnd(
            RandomIds.next(), intake, wire, Relays.PEER_PATIENCE, state -> changed(peer, state));
    ends.put(peer, end);
    return end;
  }

  private void changed(String peer, NearEnd.State state) {
    if (state != NearEnd.State.ANSWERING) {
      lose(peer, state == NearEnd.State.STOPPED ? "has stopped" : "is not answering");
    }
  }

  private void linkChanged(String peer, boolean isUp) {
    if (!isUp) {
      lose(peer, "is out of reach");
    }
  }

  private void lose(String peer, String reason) {
    List.copyOf(trips).forEach(trip -> trip.lose(peer, reason));
  }

  /** Brings back those who were away when the server last stopped. */
  void boot(Connections connections) {
    absences.players().forEach(player -> comeBack(connections.of(player), player, null));
  }

  void beat() {
    List.copyOf(trips).forEach(Trip::beat);
  }

  void endAll() {
    List.copyOf(trips).forEach(trip -> trip.end(null));
  }

  /** Whether players can go to a world now. */
  boolean reaches(String peer) {
    return ends.containsKey(peer) && machine.peers().status(peer).state() == LinkStatus.State.UP;
  }

  /** Starts to take a player to a room of a world that this one {@link #reaches}. */
  void setOut(Connection connection, WorldObject player, RemoteId room) {
    if (connection.trip() == null && !connection.isClosed()) {
      Trip trip = new Trip(this, connection, player);
      trips.add(trip);
      connection.setTrip(trip);
      trip.enter(room, world.name().get());
    }
  }

  // Trips call the rest.

  ObjId localized(ObjId room) {
    return world.name().localized(room);
  }

  /** Why an exit of the world that she is in cannot take her to a room, or "" if it may try. */
  String obstacleTo(ObjId room, String exitWorld) {
    RemoteId remote = room.remote();
    if (remote == null) {
      return hooks.entryRefusal(room, exitWorld);
    }
    return reaches(remote.world()) && !remote.world().equals(exitWorld)
        ? ""
        : "You can't go that way now: your own world cannot reach " + remote.world() + ".";
  }

  void afterSync(Runnable effect) {
    world.transaction().afterSync(0, effect);
  }

  NearSession open(WorldObject player, RemoteId room, String exitWorld, NearSession.Holder holder) {
    String name = Objects.requireNonNullElse(accounts.nameOf(player), "");
    Traveller traveller = new Traveller(player.id(), name, room.number(), exitWorld);
    NearEnd end = Objects.requireNonNull(ends.get(room.world()));
    return end.open(FarSession.ANOTHER_WORLD, traveller, holder);
  }

  void depart(WorldObject player, String visited) {
    departures.log(accounts.of(player) + " is visiting " + visited);
    absences.begin(player, visited);
    hooks.playerDeparted(player, visited);
  }

  /** A trip may end in the middle of a commit, where no hook can run. */
  void bringBack(Connection connection, WorldObject player, @Nullable ObjId room) {
    reception.later(() -> comeBack(connection, player, room));
  }

  private void comeBack(@Nullable Connection connection, WorldObject player, @Nullable ObjId room) {
    Absences.Absence absence = absences.of(player);
    if (absence != null) {
      absences.end(player);
      hooks.playerReturned(player, room == null ? absence.origin() : room);
    }
    if (connection != null) {
      connection.promptForCommand(machine.dispatcher());
    }
  }

  void forget(Connection connection) {
    trips.remove(connection.trip());
    connection.setTrip(null);
  }
}
