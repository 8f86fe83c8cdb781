package permafrost.transcript;

import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.AddressRange;
import permafrost.game.Game;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.server.ServerOptions;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The server's own {@link Game}, with screens for sockets and a clock that steps move. */
final class Stage implements AutoCloseable {
  static final String PASSWORD = "secret-pass-1";
  static final long START = Instant.parse("2030-01-01T12:00:00Z").toEpochMilli();
  private static final int MOST_STEPS_AT_ONE_TIME = 200_000;

  private final ServerOptions options;
  private final Worlds.Loan loan;
  private final Map<String, Screen> screens = new LinkedHashMap<>();
  private final Map<String, StringBuilder> shown = new LinkedHashMap<>();
  private final InlineHost host = new InlineHost();
  private long now = START;
  private Game game;

  Stage(Transcript transcript) {
    List<String> arguments = new ArrayList<>(transcript.argumentsOf(Directive.OPTION));
    if (!arguments.contains("--max-new-players-per-hour")) {
      arguments.add("--max-new-players-per-hour=0");
    }
    arguments.add("--password-cost=low");
    options = ServerOptions.parse(arguments.toArray(String[]::new));
    loan = Worlds.borrow(transcript.has(Directive.DEMO), transcript.has(Directive.RESTART));
    game = start(loan.world());
    for (String player : transcript.players()) {
      logIn(player, player.equals(Accounts.WIZARD) ? "connect" : "create");
    }
    settle();
    takeOutput();
  }

  private Game start(World world) {
    Game started = new Game(world, options.game(), () -> now, host);
    started.machine().vm().random().setSeed(1);
    started.boot();
    return started;
  }

  void perform(Directive action, List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.stream().skip(1).toList();
    switch (action) {
      case TYPE -> rest.forEach(line -> send(first, new Input.Line(line)));
      case GMCP -> send(first, Input.Gmcp.parse(String.join(" ", rest)));
      case WAIT -> pass(millis(first));
      case CLOCK -> now += millis(first);
      case ROLE -> giveRole(first, roleOf(rest.get(0)));
      case OPEN -> open(first, rest.isEmpty() ? null : addressOf(rest.get(0)));
      case CONNECT -> logIn(first, "connect");
      case DISCONNECT -> disconnect(first);
      case CLIENT -> screen(first).setClient(clientOf(rest));
      case SEED -> game.machine().vm().random().setSeed(Long.parseLong(first));
      case RESTART -> restart(first.isEmpty() ? 0 : millis(first));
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
    StringBuilder text = shownTo(player);
    text.setLength(0);
    if (isConnected(player)) {
      String name = player.substring(0, 1).toUpperCase(Locale.ROOT) + player.substring(1);
      send(player, new Input.Line(command + " " + name + " " + PASSWORD));
      runInput();
    }
    if (command.equals("create") && game.accounts().named(player) == null) {
      throw new TranscriptException("cannot create " + player + ": " + text);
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
    game = start(loan.recover());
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
        throw new TranscriptException("the world never goes idle");
      }
    }
    runInput();
  }

  private void runInput() {
    while (game.runInput() || host.runOffloaded()) {}
    game.takeDeliveries().forEach(d -> d.link().deliver(d.output(), d.consumed()));
  }

  private static long millis(String seconds) {
    return Math.round(Double.parseDouble(seconds) * 1000);
  }

  private static Role roleOf(String word) {
    Role role = Role.named(word);
    if (role == null) {
      throw new TranscriptException("there is no role '" + word + "'");
    }
    return role;
  }

  private static InetAddress addressOf(String word) {
    AddressRange range = AddressRange.parse(word);
    if (range == null) {
      throw new TranscriptException("'" + word + "' is not an address such as 192.0.2.1");
    }
    return range.first();
  }

  private static Client clientOf(List<String> facts) {
    Client client = Client.UNKNOWN;
    for (String fact : facts) {
      String[] pair = fact.split("=", 2);
      client =
          switch (pair[0]) {
            case "name" -> client.withName(pair[1]);
            case "width" -> client.withSize(Integer.parseInt(pair[1]), client.height());
            case "height" -> client.withSize(client.width(), Integer.parseInt(pair[1]));
            case "colours" -> client.withColours(Integer.parseInt(pair[1]));
            case "gmcp" -> client.withGmcp(true);
            case "screen_reader" -> client.withScreenReader(true);
            default -> throw new TranscriptException("a client has no '" + pair[0] + "'");
          };
    }
    return client;
  }

  @Override
  public void close() {
    loan.close();
  }
}
