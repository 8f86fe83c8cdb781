package permafrost.transcript;

import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.account.Passwords;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Link;

/** Does the steps of a transcript, with screens for sockets. */
final class Stage {
  private static final String PASSWORD = "secret-pass-1";
  static final String PASSWORD_HASH = Passwords.hash(PASSWORD, Passwords.Cost.LOW);

  private final StagedWorlds worlds;
  private final Map<String, Screen> screens = new LinkedHashMap<>();
  private final Map<String, StringBuilder> shown = new LinkedHashMap<>();

  Stage(StagedWorlds worlds) {
    this.worlds = worlds;
  }

  /** Brings the players in, and drops what they see of that. */
  void begin(Set<String> players) {
    players.forEach(this::admit);
    worlds.settle();
    takeOutput();
    takeFaults();
  }

  /** Creates a player or, if the world has her already, takes over her account. */
  private void admit(String player) {
    StagedWorld world = worldOf(player);
    logIn(player, world.takeOverAccount(nameOf(player), PASSWORD_HASH) ? "connect" : "create");
    if (!world.hasAccount(nameOf(player))) {
      String refusal = shownTo(player).toString().lines().findFirst().orElse("");
      throw new TranscriptException("the player '" + player + "' cannot be created: " + refusal);
    }
  }

  /** West for {@code bob@west}, and the first world for {@code bob}. */
  private StagedWorld worldOf(String player) {
    int at = player.indexOf('@');
    return at < 0 ? worlds.first() : worlds.named(player.substring(at + 1));
  }

  private static String nameOf(String player) {
    return player.replaceFirst("@.*", "");
  }

  void perform(Directive action, List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> rest = arguments.stream().skip(1).toList();
    switch (action) {
      case TYPE -> rest.forEach(line -> send(first, new Input.Line(line)));
      case GMCP -> send(first, Input.Gmcp.parse(String.join(" ", rest)));
      case WAIT -> worlds.pass(Arguments.duration(first));
      case CLOCK -> worlds.shiftClock(Arguments.timeShift(first));
      case ROLE -> worldOf(first).giveRole(nameOf(first), Arguments.role(rest.get(0)));
      case OPEN -> open(first, rest.isEmpty() ? null : Arguments.address(rest.get(0)));
      case CONNECT -> logIn(first, "connect");
      case DISCONNECT -> disconnect(first);
      case CLIENT -> screen(first).setClient(Arguments.client(rest));
      case SEED -> worlds.seed(Arguments.number(first));
      case RESTART -> restart(first.isEmpty() ? 0 : Arguments.timeShift(first));
      case UNPLUG -> worlds.unplug(Arguments.worldName(first));
      case PLUG -> worlds.plug(Arguments.worldName(first));
      case DEMO, OPTION, WORLDS -> {}
    }
    worlds.settle();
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
    return worlds.takeFaults();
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
    worldOf(player).runInput();
    shownTo(player).setLength(0);
    if (isConnected(player)) {
      String name = player.substring(0, 1).toUpperCase(Locale.ROOT) + nameOf(player).substring(1);
      send(player, new Input.Line(command + " " + name + " " + PASSWORD));
      worldOf(player).runInput();
    }
  }

  private void disconnect(String player) {
    send(player, Input.Signal.ENDED);
    screen(player).hangUp();
  }

  private void restart(long downtime) {
    List<String> connected = screens.keySet().stream().filter(this::isConnected).toList();
    worlds.shiftClock(downtime);
    worlds.restart();
    connected.forEach(player -> logIn(player, "connect"));
    takeOutput();
  }

  private void send(String player, Input input) {
    worldOf(player).game().receive(List.of(new Link.Arrival(screen(player), input)));
  }

  private Screen screen(String player) {
    Screen screen = screens.get(player);
    if (screen == null || screen.isClosed()) {
      throw new TranscriptException(player + " is not connected");
    }
    return screen;
  }
}
