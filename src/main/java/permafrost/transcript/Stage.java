package permafrost.transcript;

import java.net.InetAddress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.Passwords;
import permafrost.game.Game;
import permafrost.game.GameSettings;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.task.Fault;
import permafrost.vm.RoutineCompiler;
import permafrost.world.Role;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The server's own {@link Game}, with screens for sockets and a clock that steps move. */
final class Stage {
  private static final String PASSWORD = "secret-pass-1";
  static final String PASSWORD_HASH = Passwords.hash(PASSWORD, Passwords.Cost.LOW);

  private static final int MOST_STEPS_AT_ONE_TIME = 200_000;

  private final Supplier<World> worlds;
  private final GameSettings settings;
  private final long seed;
  private final RoutineCompiler compiler;
  private final Map<String, Screen> screens = new LinkedHashMap<>();
  private final Map<String, StringBuilder> shown = new LinkedHashMap<>();
  private final InlineHost host = new InlineHost();
  private long now;
  private long lastFaultTaken;
  private Game game;

  /** Starts the game in a world from {@code worlds}, which is asked again at each restart. */
  Stage(
      Supplier<World> worlds,
      GameSettings settings,
      Instant start,
      long seed,
      RoutineCompiler compiler) {
    this.compiler = compiler;
    this.worlds = worlds;
    this.settings = settings;
    this.seed = seed;
    now = start.toEpochMilli();
    game = start();
  }

  private Game start() {
    Game started = new Game(worlds.get(), settings, () -> now, host);
    InlineHost.confine(started);
    started.machine().vm().random().setSeed(seed);
    started.machine().vm().setCompiler(compiler);
    started.boot();
    return started;
  }

  /** Brings the players in, and drops what they see of that. */
  void begin(Set<String> players) {
    players.forEach(this::admit);
    settle();
    takeOutput();
    takeFaults();
  }

  /** Creates a player or, if the world has her already, takes over her account. */
  private void admit(String player) {
    Accounts accounts = game.accounts();
    Transaction transaction = game.machine().world().transaction();
    Account account = accounts.named(player);
    if (account != null) {
      transaction.atomically(() -> accounts.setPassword(account, PASSWORD_HASH));
      logIn(player, "connect");
    } else if (player.equals(Accounts.WIZARD)) {
      transaction.atomically(() -> accounts.create(player, PASSWORD_HASH, Role.WIZARD));
      logIn(player, "connect");
    } else {
      logIn(player, "create");
    }
    if (accounts.named(player) == null) {
      String refusal = shownTo(player).toString().lines().findFirst().orElse("");
      throw new TranscriptException("the player '" + player + "' cannot be created: " + refusal);
    }
  }

  void perform(Directive action, List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.stream().skip(1).toList();
    switch (action) {
      case TYPE -> rest.forEach(line -> send(first, new Input.Line(line)));
      case GMCP -> send(first, Input.Gmcp.parse(String.join(" ", rest)));
      case WAIT -> pass(Arguments.duration(first));
      case CLOCK -> now += Arguments.timeShift(first);
      case ROLE -> giveRole(first, Arguments.role(rest.get(0)));
      case OPEN -> open(first, rest.isEmpty() ? null : Arguments.address(rest.get(0)));
      case CONNECT -> logIn(first, "connect");
      case DISCONNECT -> disconnect(first);
      case CLIENT -> screen(first).setClient(Arguments.client(rest));
      case SEED -> game.machine().vm().random().setSeed(Arguments.number(first));
      case RESTART -> restart(first.isEmpty() ? 0 : Arguments.timeShift(first));
      case DEMO, OPTION -> {}
    }
    settle();
  }

  /** What each player has seen since the call before. */
  Map<String, List<String>> takeOutput() {
    Map<String, List<String>> output = new LinkedHashMap<>();
    shown.forEach(
        (player, text) -> {
          output.put(player, text.toString().replace("\033", "\\e").lines().toList());
          text.setLength(0);
        });
    return output;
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

  private void open(String player, @Nullable InetAddress address) {
    Screen old = screens.get(player);
    screens.put(
        player,
        new Screen(
            Objects.requireNonNullElse(address, InetAddress.getLoopbackAddress()),
            old == null ? Client.UNKNOWN : old.client(),
            shownTo(player)));
    send(player, Input.Signal.OPENED);
  }

  private StringBuilder shownTo(String player) {
    return shown.computeIfAbsent(player, name -> new StringBuilder());
  }

  private boolean isConnected(String player) {
    Screen screen = screens.get(player);
    return screen != null && !screen.isClosed();
  }

  private void logIn(String player, String command) {
    open(player, null);
    runInput();
    shownTo(player).setLength(0);
    if (isConnected(player)) {
      String name = player.substring(0, 1).toUpperCase(Locale.ROOT) + player.substring(1);
      send(player, new Input.Line(command + " " + name + " " + PASSWORD));
      runInput();
    }
  }

  private void disconnect(String player) {
    send(player, Input.Signal.ENDED);
    screen(player).hangUp();
  }

  private void giveRole(String player, Role role) {
    World world = game.machine().world();
    Account account = game.accounts().named(player);
    if (account == null) {
      throw new TranscriptException("there is no player " + player);
    }
    WorldObject who = account.player();
    world.transaction().atomically(() -> world.setStatus(who, who.status().withRole(role)));
  }

  private void restart(long downtime) {
    List<String> connected = screens.keySet().stream().filter(this::isConnected).toList();
    now += downtime;
    game = start();
    connected.forEach(player -> logIn(player, "connect"));
    takeOutput();
  }

  private void pass(long millis) {
    long end = now + millis;
    while (now < end && game.nextDue() <= end) {
      now = Math.max(now + 1, game.nextDue());
      settle();
    }
    now = end;
  }

  private void send(String player, Input input) {
    game.receive(List.of(new Link.Arrival(screen(player), input)));
  }

  private Screen screen(String player) {
    Screen screen = screens.get(player);
    if (screen == null || screen.isClosed()) {
      throw new TranscriptException(player + " is not connected");
    }
    return screen;
  }

  private void settle() {
    runInput();
    for (int steps = 0; game.runBackground(); steps++) {
      runInput();
      if (steps > MOST_STEPS_AT_ONE_TIME) {
        throw new TranscriptException(
            "the world never goes idle: a task runs again and again while no time passes");
      }
    }
    runInput();
  }

  private void runInput() {
    while (game.runInput() || host.runOffloaded()) {}
    game.takeDeliveries().forEach(d -> d.link().deliver(d.output(), d.consumed()));
  }
}
