package permafrost.game;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.net.Link;
import permafrost.task.Terminal;
import permafrost.task.Wait;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/** Every connection, and the order in which their input is handled. */
public final class Connections implements Terminal {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

  private final BoundedLog faults = new BoundedLog("faults in world code", LOG::warn);
  private final LongSupplier clock;
  private final Consumer<WorldObject> onLeave;
  private final Map<Link, Connection> byLink = new HashMap<>();
  private final Map<ObjId, Connection> byPlayer = new LinkedHashMap<>();
  private final Set<Connection> atLoginScreen = new LinkedHashSet<>();
  private final InputOrder turns;
  private final Deliveries deliveries;
  private Predicate<WorldObject> outlastsRestart = player -> false;

  Connections(LongSupplier clock, Consumer<WorldObject> onLeave) {
    this(clock, onLeave, new Deliveries());
  }

  Connections(LongSupplier clock, Consumer<WorldObject> onLeave, Deliveries deliveries) {
    this.clock = clock;
    this.deliveries = deliveries;
    this.onLeave = onLeave;
    this.turns = new InputOrder(clock);
  }

  @Override
  public boolean isConnected(WorldObject object) {
    return byPlayer.containsKey(object);
  }

  void setOutlastsRestart(Predicate<WorldObject> test) {
    outlastsRestart = test;
  }

  @Override
  public boolean outlastsRestart(WorldObject player) {
    return outlastsRestart.test(player);
  }

  @Override
  public void write(WorldObject object, String text, boolean endsLine) {
    Connection connection = byPlayer.get(object);
    if (connection != null) {
      connection.sendText(text, endsLine);
    }
  }

  @Override
  public void logFault(List<String> traceback) {
    faults.log(String.join("\n", traceback));
  }

  long now() {
    return clock.getAsLong();
  }

  @Nullable Connection of(ObjId player) {
    return byPlayer.get(player);
  }

  /** The players who are connected, in the order that they came. */
  Set<ObjId> players() {
    return byPlayer.keySet();
  }

  int count() {
    return byLink.size();
  }

  /** A copy, which may be walked while connections close. */
  List<Connection> open() {
    return byLink.values().stream().filter(connection -> !connection.isClosed()).toList();
  }

  @Nullable Connection longestAtLoginScreen() {
    return atLoginScreen.isEmpty() ? null : atLoginScreen.iterator().next();
  }

  @Nullable Connection over(Link link) {
    return byLink.get(link);
  }

  void add(Connection connection) {
    byLink.put(connection.link(), connection);
    atLoginScreen.add(connection);
  }

  /** Makes a connection the one that has waited least at the login screen. */
  void waitAnew(Connection connection) {
    atLoginScreen.remove(connection);
    atLoginScreen.add(connection);
  }

  /** Makes this the player's connection, and gives the one that she had, if any. */
  @Nullable Connection logIn(Connection connection, WorldObject player) {
    connection.logIn(player);
    atLoginScreen.remove(connection);
    return byPlayer.put(player, connection);
  }

  void closed(Connection connection) {
    atLoginScreen.remove(connection);
    WorldObject player = connection.player();
    if (player != null && byPlayer.remove(player, connection)) {
      onLeave.accept(player);
    }
  }

  /** Forgets a connection whose last input has been dealt with. */
  void forget(Connection connection) {
    byLink.remove(connection.link());
  }

  void queueTurn(Connection connection) {
    turns.add(connection);
  }

  @Nullable Connection nextTurn() {
    return deliveries.isCongested() ? null : turns.next();
  }

  /**
   * Makes a player's input wait until a time, on this connection or any later one. Nothing that she
   * types is lost, and a hold is never shortened.
   */
  @Override
  public void holdInput(WorldObject player, long untilMillis) {
    turns.hold(player, untilMillis);
  }

  /** When held input may next have its turn, or {@link Wait#NEVER}. */
  long nextRelease() {
    return deliveries.isCongested() ? Wait.NEVER : turns.nextRelease();
  }

  Deliveries deliveries() {
    return deliveries;
  }
}
