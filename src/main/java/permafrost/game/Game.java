package permafrost.game;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.Accounts;
import permafrost.account.Credentials;
import permafrost.account.Guests;
import permafrost.account.LoginHooks;
import permafrost.account.LoginScreen;
import permafrost.account.Registration;
import permafrost.account.Throttles;
import permafrost.engine.Machine;
import permafrost.net.Link;
import permafrost.source.files.Sources;
import permafrost.task.Scheduler;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * A world with people in it: input goes in, output comes out, and whoever drives it decides when
 * each step runs. It has no thread, socket or clock of its own, so a test can drive it just as the
 * server does. One thread uses it, except where a method says otherwise.
 */
public final class Game {
  private static final Logger LOG = LoggerFactory.getLogger(Game.class);
  private static final long NEVER = Long.MAX_VALUE;

  private final Host host;
  private final Connections connections;
  private final Machine machine;
  private final Accounts accounts;
  private final Sources sources;
  private final Reception reception;
  private final LoginScreen login;
  private final Relays relays;
  private final InputRouter router;
  private final int outputLimit;
  private final long loginMillis;
  private final long startTime;
  private long stopTime = NEVER;
  private String farewell = "";
  private boolean over;
  private volatile Census census;

  /** Figures for monitoring, as of when output was last taken. */
  public record Census(
      long time,
      int connections,
      int players,
      int objects,
      int tasks,
      long commands,
      long slices,
      long failedSlices) {}

  /** Takes up a world; {@code clock} gives the milliseconds since 1970. Nothing runs yet. */
  public Game(World world, GameSettings settings, LongSupplier clock, Host host) {
    this.host = host;
    outputLimit = settings.maxUnsentOutput();
    loginMillis = settings.loginTimeout().toMillis();
    connections = new Connections(this::now, this::left);
    GateLogins gateLogins = new GateLogins(world);
    connections.setOutlastsRestart(gateLogins::has);
    Assembly assembly = new Assembly(world, settings.budgets(), clock, connections);
    machine = assembly.machine();
    accounts = assembly.accounts();
    sources = assembly.sources();
    machine.scheduler().setTurnLength(settings.turnLength().toMillis());
    machine.scheduler().setPaused(settings.paused());
    startTime = now();

    Throttles throttles = new Throttles(settings.maxNewPlayersPerHour(), this::now);
    Credentials credentials = new Credentials(world, accounts, throttles, settings.passwordCost());
    reception = new Reception(machine, connections, accounts, assembly.guests());
    LoginHooks hooks = new LoginHooks(world, machine.dispatcher());
    Registration registration =
        new Registration(
            machine.vm(), throttles, credentials, hooks, reception, settings.defaultRole());
    login =
        new LoginScreen(
            world, accounts, assembly.bans(), credentials, registration, hooks, reception);
    relays = new Relays(machine, connections, reception, gateLogins, this::connect);
    machine.vm().services().add(relays.travels());
    router =
        new InputRouter(machine, connections, accounts, login, relays, settings.maxLineBytes());

    assembly.serve(this, connections, credentials, settings.importFolder());
    census = takeCensus();
  }

  public Machine machine() {
    return machine;
  }

  public Relays relays() {
    return relays;
  }

  public Sources sources() {
    return sources;
  }

  LoginScreen login() {
    return login;
  }

  public Accounts accounts() {
    return accounts;
  }

  /**
   * Makes sure that there is a wizard who can log in: in a new world, or in one just imported.
   *
   * @param passwordHash asked for only if she has no password yet
   */
  public void openAccounts(Supplier<String> passwordHash) {
    machine
        .world()
        .transaction()
        .atomically(
            () -> {
              accounts.adoptPlayers();
              accounts.ensureWizard(passwordHash);
            });
  }

  /** Tells the world that its server has started. */
  public void boot() {
    machine.world().select(WorldObject::isWizard).forEach(router::secureWizard);
    relays.boot();
    machine.vm().service(Guests.class).removeAbsent();
    machine.scheduler().callHook(machine.world().system(), "boot_server");
  }

  public void receive(List<Link.Arrival> arrivals) {
    now(); // Once for all their commands, which take the clock's latest time.
    for (Link.Arrival arrival : arrivals) {
      Connection connection = connections.over(arrival.link());
      (connection != null ? connection : connect(arrival.link())).receive(arrival.input());
    }
  }

  private Connection connect(Link link) {
    Connection connection = new Connection(connections, host, link, outputLimit);
    connections.add(connection);
    return connection;
  }

  /** Runs one login hook, or else one input of whoever's turn it is. Says whether there was any. */
  public boolean runInput() {
    boolean hasRelayed = relays.runNext();
    if (reception.runNext()) {
      return true;
    }
    Connection connection = connections.nextTurn();
    if (connection != null) {
      connection.takeTurn(input -> router.route(connection, input));
    } else if (!hasRelayed) {
      relays.flush();
    }
    return connection != null || hasRelayed;
  }

  /** Does one piece of the work that time has made due. Says whether there was any. */
  public boolean runBackground() {
    endIfDue();
    Connection longestWaiting = connections.longestAtLoginScreen();
    if (longestWaiting != null && now() >= loginDeadline()) {
      longestWaiting.close("*** Timed out waiting for a login ***");
      return true;
    }
    return !over && (reception.removeAbsentGuest() || machine.runBackground());
  }

  /** The host's time at which there may next be work, if no input arrives. */
  public long nextDue() {
    Scheduler scheduler = machine.scheduler();
    if (reception.hasPending()) {
      return scheduler.now();
    }
    long own = Math.min(connections.nextRelease(), Math.min(stopTime, loginDeadline()));
    own = Math.min(own, reception.nextGuestRemoval());
    own = Math.min(own, relays.nextDue());
    return over ? NEVER : Math.min(machine.nextDue(), scheduler.clock().toHost(own));
  }

  private long loginDeadline() {
    Connection longestWaiting = connections.longestAtLoginScreen();
    return longestWaiting == null || loginMillis == 0
        ? NEVER
        : longestWaiting.since() + loginMillis;
  }

  /** What has been committed for anyone. It must not be sent before those commits are synced. */
  public List<Link.Delivery> takeDeliveries() {
    relays.flush();
    machine.peers().send();
    census = takeCensus();
    return connections.deliveries().take(census.time());
  }

  /** The time at which there may next be output to take, if nothing else happens. */
  public long nextDelivery() {
    return Math.min(connections.deliveries().nextDue(), machine.peers().nextSend());
  }

  private Census takeCensus() {
    Scheduler scheduler = machine.scheduler();
    return new Census(
        scheduler.now(),
        connections.count(),
        connections.players().size(),
        machine.world().size(),
        scheduler.waiting().size(),
        router.commands(),
        scheduler.slices().count(),
        scheduler.slices().failures());
  }

  /** Any thread may ask. */
  public Census census() {
    return census;
  }

  /** Warns everyone, and ends the game after so many seconds. */
  public void shutDown(long seconds, String message) {
    stopTime = now() + seconds * 1000;
    farewell = message;
    if (seconds > 0) {
      String when = "will shut down in " + seconds + (seconds == 1 ? " second" : " seconds");
      connections.open().forEach(connection -> connection.say(notice(when, message)));
    }
  }

  boolean isShuttingDown() {
    return stopTime != NEVER && !over;
  }

  void cancelShutdown() {
    stopTime = NEVER;
    connections.open().forEach(connection -> connection.say(notice("will keep running", "")));
  }

  public void endIfDue() {
    if (!over && stopTime != NEVER && now() >= stopTime) {
      over = true;
      String notice = notice("is shutting down", farewell);
      relays.stop();
      connections.open().forEach(connection -> sendOff(connection, notice));
      machine.peers().leave();
    }
  }

  /** A gate keeps its players for the next run. */
  private static void sendOff(Connection connection, String notice) {
    if (connection.isBehindGate()) {
      connection.say(notice);
    } else {
      connection.close(notice, true);
    }
  }

  private static String notice(String news, String message) {
    return "*** The server " + news + (message.isBlank() ? "" : ": " + message) + " ***";
  }

  public boolean isOver() {
    return over;
  }

  public List<Link> links() {
    return connections.open().stream().map(Connection::link).toList();
  }

  Map<String, Long> statistics() {
    Runtime runtime = Runtime.getRuntime();
    Map<String, Long> figures = new LinkedHashMap<>();
    figures.put("uptime", (now() - startTime) / 1000);
    figures.put("connections", (long) connections.count());
    figures.put("players", (long) connections.players().size());
    figures.put("commands", router.commands());
    figures.put("memory", runtime.totalMemory() - runtime.freeMemory());
    figures.put("max_memory", runtime.maxMemory());
    figures.putAll(host.statistics());
    return figures;
  }

  /**
   * Stops non-wizards storing more while the heap is short. For a game that has the JVM to itself.
   */
  public void guardHeap() {
    HeapGuard guard = new HeapGuard(new HeapGuard.JvmHeap(), this::now, this::warnWizards);
    machine.world().quotas().setHeadroom(guard);
  }

  /** Tells the log, and each wizard who is connected. */
  public void warnWizards(String warning) {
    LOG.warn("{}", warning);
    for (Connection connection : connections.open()) {
      WorldObject player = connection.player();
      if (player != null && player.isWizard()) {
        connection.say("*** " + warning + " ***");
      }
    }
  }

  /**
   * Deadlines are on the steady clock, so that setting the system clock back does not delay them.
   */
  private long now() {
    return machine.scheduler().clock().now();
  }

  private void left(WorldObject player) {
    if (!accounts.isVisitor(player)) {
      reception.leave(player);
    }
  }
}
