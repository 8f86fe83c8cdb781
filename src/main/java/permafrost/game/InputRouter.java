package permafrost.game;

import io.netty.buffer.ByteBufUtil;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.LoginScreen;
import permafrost.command.Dispatcher;
import permafrost.engine.Machine;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.Strings;
import permafrost.world.Ancestries;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Decides who hears an input: a password prompt, the login screen, this world or another. */
final class InputRouter {
  static final String REMOVED = "*** Your player has been removed ***";

  private static final Logger LOG = LoggerFactory.getLogger(InputRouter.class);
  private static final String ABORT = "@abort";

  /** A line that holds a password, or that the player means to follow with one. */
  private static final Pattern ABOUT_A_PASSWORD =
      Pattern.compile("(?is)\\s*@(?:pass(?:w[a-z]*+)?|newpass[a-z]*+)(?:[\\s=].*)?");

  /** What follows the first group is a password, typed as other servers would want it. */
  private static final Pattern PASSWORD_COMMAND =
      Pattern.compile("(?is)\\s*(@pass(?:w[a-z]*+)?|@newpass[a-z]*+\\s++[^\\s=]++)[\\s=]++\\S.*");

  /** As a client sends that logs in by itself, at the wrong moment. */
  private static final Pattern LOGIN =
      Pattern.compile("(?is)\\s*(?:co(?:n|nn|nnect)?|create)\\s+(\\S+)\\s+\\S.*");

  private final World world;
  private final Dispatcher dispatcher;
  private final Scheduler scheduler;
  private final Connections connections;
  private final Accounts accounts;
  private final LoginScreen loginScreen;
  private final BrowserLogin browserLogin;
  private final Relays relays;
  private final int lineBytes;
  private long commands;

  InputRouter(
      Machine machine,
      Connections connections,
      Accounts accounts,
      LoginScreen loginScreen,
      Relays relays,
      int lineBytes) {
    this.world = machine.world();
    this.dispatcher = machine.dispatcher();
    this.scheduler = machine.scheduler();
    this.connections = connections;
    this.accounts = accounts;
    this.loginScreen = loginScreen;
    this.browserLogin = new BrowserLogin(connections, accounts, loginScreen, world.transaction());
    this.relays = relays;
    this.lineBytes = lineBytes;
  }

  /** How many commands players have typed. */
  long commands() {
    return commands;
  }

  void route(Connection connection, Input input) {
    WorldObject player = connection.player();
    if (player != null && !(player.exists() && player.isPlayer())) {
      connection.close(REMOVED);
    }
    if (player != null && player.isWizard()) {
      secureWizard(player);
    }
    if (input == Input.Signal.ENDED) {
      connection.close("");
      connections.forget(connection);
    } else if (connection.isClosed()) {
      return;
    } else if (input instanceof Input.Line line && !isOverlong(connection, line)) {
      routeLine(connection, line.text(), line.asTyped());
    } else if (input instanceof Input.Gmcp message) {
      routeGmcp(connection, message);
    } else if (input == Input.Signal.OPENED) {
      if (!relays.admitVisitor(connection)) {
        loginScreen.greet(connection);
      }
    } else {
      connection.say("That line is longer than " + lineBytes + " bytes, and was ignored.");
    }
  }

  /** A socket's lines have been measured already, but a visitor's only by her own world. */
  private boolean isOverlong(Connection connection, Input.Line line) {
    return connection.homeWorld() != null && ByteBufUtil.utf8Bytes(line.text()) > lineBytes;
  }

  /** Makes sure that no non-wizard decides, as her ancestor, what a wizard's commands do. */
  void secureWizard(WorldObject wizard) {
    List<WorldObject> lost = Ancestries.secureWizard(world, wizard);
    if (!lost.isEmpty()) {
      String notice =
          "The wizard %s no longer inherits from %s, which a non-wizard could change"
              .formatted(wizard, lost);
      LOG.warn(notice);
      connections.write(wizard, "*** " + notice + " ***", true);
    }
  }

  private void routeLine(Connection connection, String line, String asTyped) {
    WorldObject player = connection.player();
    Trip trip = connection.trip();
    boolean aborts = line.strip().equalsIgnoreCase(ABORT);
    if (connection.isAsking()) {
      String answer = connection.isHidingInput() ? asTyped : line;
      connection.answer(aborts ? null : answer);
      if (aborts) {
        connection.say("Aborted.");
      }
    } else if (player == null) {
      loginScreen.handle(connection, line, asTyped);
    } else if (dispatcher.isReading(player)) {
      connection.noteTyping(scheduler.clock().latest());
      text(connection, player, line);
      connection.promptForCommand(dispatcher);
    } else if (trip != null
        && !mayHoldPassword(player, line)
        && !dispatcher.staysHome(player, line)) {
      if (!isKeepAlive(line)) {
        connection.noteTyping(scheduler.clock().latest());
      }
      trip.forward(line);
    } else if (aborts) {
      connection.say("There is nothing to abort.");
    } else if (!isKeepAlive(line)) {
      connection.noteTyping(scheduler.clock().latest());
      command(connection, player, line);
      connection.promptForCommand(dispatcher);
    }
  }

  /** Clients send it to stay connected. */
  private static boolean isKeepAlive(String line) {
    return line.strip().equalsIgnoreCase("idle");
  }

  private boolean mayHoldPassword(WorldObject player, String line) {
    return ABOUT_A_PASSWORD.matcher(line).matches() || isLoginOf(player, line);
  }

  /** Passes a line to the task that is reading it, and so to the journal, unless it is secret. */
  private void text(Connection connection, WorldObject player, String line) {
    if (mayHoldPassword(player, line)) {
      connection.say(
          "That line was left out, as it may hold a password. You are still entering text;"
              + " @abort ends that.");
    } else {
      dispatcher.input(player, line);
    }
  }

  /** Passes a command to the world, but no password that was typed as part of it. */
  private void command(Connection connection, WorldObject player, String line) {
    commands++;
    Matcher password = line.indexOf('@') < 0 ? null : PASSWORD_COMMAND.matcher(line);
    if (password != null && password.matches()) {
      connection.say("The rest of that line was ignored: a password is typed at its own prompt.");
      dispatcher.input(player, password.group(1));
    } else if (isLoginOf(player, line)) {
      connection.say("You are already connected.");
    } else {
      dispatcher.input(player, line);
    }
  }

  /** Only her own name counts, or a player called Red could stop everyone's "connect red wire". */
  private boolean isLoginOf(WorldObject player, String line) {
    if (!line.stripLeading().regionMatches(/* ignoreCase= */ true, 0, "c", 0, 1)) {
      return false;
    }
    Matcher login = LOGIN.matcher(line);
    Account account = login.matches() ? accounts.named(login.group(1)) : null;
    return account != null && account.player().equals(player);
  }

  private void routeGmcp(Connection connection, Input.Gmcp message) {
    WorldObject player = connection.player();
    String name = Strings.fold(message.name());
    connection.gmcpModules().learn(message);
    if (name.equals("core.ping")) {
      connection.reportReading(dispatcher);
      connection.send(new Output.Gmcp("Core.Ping", ""));
    } else if (BrowserLogin.handles(name)) {
      browserLogin.handle(connection, message);
    } else if (player != null && Output.Gmcp.isName(name) && !name.startsWith("char.login")) {
      Object value;
      try {
        value = message.json().isEmpty() ? CoolMap.EMPTY : Json.parse(message.json());
      } catch (CoolError badJson) {
        return; // The protocol has no way to complain.
      }
      scheduler.callHook(player, "on_gmcp", message.name(), value);
    }
  }
}
