package permafrost.game;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import permafrost.command.Rules;
import permafrost.net.Client;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/** Built-ins about connections. Like all output, what they do waits for the slice to commit. */
public final class ConnectionBuiltins {
  /**
   * GMCP messages that make a client log in, install something or offer commands to click. Only
   * code that could type for a player anyway may send her these.
   */
  private static final Pattern STEERS_THE_CLIENT =
      Pattern.compile(
          "(?i)(Web|Code|Core|Client\\.(GUI|Map)|Char\\.(Login|Name|Items)|Room\\.Info)(\\..*)?");

  private ConnectionBuiltins() {}

  @Builtin(doc = "Returns the players who are connected, in the order that they came.")
  public static CoolList connectedPlayers(Slice task, Connections connections) {
    task.charge(connections.players().size());
    return CoolList.copyOf(connections.players());
  }

  @Builtin(doc = "Returns whether `who` is a player who is connected.")
  public static boolean isConnected(Connections connections, ObjId who) {
    return connections.of(who) != null;
  }

  @Builtin(
      doc = "Returns the seconds since `who` last typed a line, or -1 if she is not connected.")
  public static long idleSeconds(Connections connections, ObjId who) {
    return secondsSince(connections, who, Connection::lastTyped);
  }

  @Builtin(doc = "Returns the seconds since `who` logged in, or -1 if she is not connected.")
  public static long connectedSeconds(Connections connections, ObjId who) {
    return secondsSince(connections, who, Connection::since);
  }

  @Builtin(
      doc =
          """
          Returns a map about the connection of `who`, who must be `this` or controlled: "client",
          "width", "height", "colour" (how many it shows, or 0), "screen_reader", "gmcp",
          "transport" ("telnet" or "web"), "secure" and, for a wizard, "address". Raises E_RANGE if
          she is not connected.
          """)
  public static CoolMap connectionInfo(Frame frame, Connections connections, WorldObject who) {
    frame.requireSelfOrControl(who);
    Connection connection = connections.of(who);
    if (connection == null) {
      throw new CoolError(E_RANGE, "connection_info: " + who + " is not connected");
    }
    frame.slice().charge(Ticks.CONNECTION_EFFECT);
    Link link = connection.link();
    Display display = connection.display();
    var info =
        CoolMap.builder()
            .put("client", link.client().name())
            .put("width", (long) display.width())
            .put("height", (long) display.height())
            .put("colour", (long) display.colours())
            .put("screen_reader", Values.of(display.isScreenReader()))
            .put("gmcp", Values.of(link.client().gmcp()))
            .put("transport", link.origin().transport())
            .put("secure", Values.of(link.origin().secure()));
    if (frame.authority().isWizard()) {
      info.put("address", connection.address().getHostAddress());
    }
    return info.build();
  }

  @Builtin(
      doc =
          """
          Overrides what the client of `who`, who must be `this` or controlled, says of itself, until
          she disconnects. `name` is "width" (20 to 1000, or 0 for no wrapping), "colour" or
          "screen_reader" (true or false). The value "auto" follows the client again.
          """)
  public static void setConnectionOption(
      Frame frame, Connections connections, WorldObject who, String name, Object value) {
    frame.requireSelfOrControl(who);
    boolean auto = Values.equal(value, "auto");
    Boolean flag = auto ? null : Values.isTrue(value);
    Consumer<Display> choice =
        switch (Strings.fold(name)) {
          case "width" -> {
            Integer columns = auto ? null : columns(value);
            yield display -> display.chooseWidth(columns);
          }
          case "colour", "color" -> display -> display.chooseColour(flag);
          case "screen_reader" -> display -> display.chooseScreenReader(flag);
          default ->
              throw new CoolError(
                  E_RANGE,
                  "set_connection_option: the options are width, colour and screen_reader, not "
                      + Values.describe(name));
        };
    onCommit(frame, connections, who, connection -> choice.accept(connection.display()));
  }

  @Builtin(
      doc =
          """
          Shows `text` with no line ending, marked so that clients know it for a prompt: to `this` if
          it is a player, and otherwise to `player`. Follow it with `read()`. A rules object may
          name any player as `who`, and other code one whom it controls.
          """)
  public static void prompt(Frame frame, Connections connections, String text) {
    sendPrompt(
        frame, connections, text, frame.self().isPlayer() ? frame.self() : frame.slice().player());
  }

  @Builtin
  public static void prompt(Frame frame, Connections connections, String text, WorldObject who) {
    Rules.requirePowerOver(frame, who);
    sendPrompt(frame, connections, text, who);
  }

  private static void sendPrompt(
      Frame frame, Connections connections, String text, WorldObject who) {
    frame.slice().vm().service(Scheduler.class).output().admit(frame.slice(), who, text.length());
    onCommit(frame, connections, who, to -> to.sendPrompt(text));
  }

  @Builtin(
      doc =
          """
          Sends the GMCP message `name`, with `value` as its JSON, to the client of `this` or of a
          controlled `who`, if it speaks GMCP. Raises E_RANGE if `name` is not like "Room.Info". A
          rules object may name any player, except for messages that steer her client: "Core",
          "Web", "Code", "Client.GUI", "Client.Map", "Char.Login", "Char.Name", "Char.Items",
          "Room.Info" and those beneath them.
          """)
  public static void sendGmcp(Frame frame, Connections connections, String name, Object value) {
    sendGmcp(frame, connections, name, value, frame.self());
  }

  @Builtin
  public static void sendGmcp(
      Frame frame, Connections connections, String name, Object value, WorldObject who) {
    if (!Output.Gmcp.isName(name)) {
      throw new CoolError(E_RANGE, "send_gmcp: not a message name: " + Values.describe(name));
    }
    if (BrowserLogin.handles(name)) {
      throw new CoolError(E_PERM, "send_gmcp: only the server sends " + name);
    }
    if (!Rules.govern(frame, who) || STEERS_THE_CLIENT.matcher(name).matches()) {
      frame.requireSelfOrControl(who);
    }
    Connection connection = connections.of(who);
    if (connection != null && connection.link().client().gmcp()) {
      frame.slice().charge(Values.footprint(value));
      Output message = new Output.Gmcp(name, Json.print(value));
      charge(frame, who, message.size());
      onCommit(frame, connections, who, to -> to.send(message));
    }
  }

  @Builtin(
      doc =
          """
          Returns the GMCP modules that the client of `who` has announced with "Core.Supports",
          before or after her login, as a map from name to version: `["Char" => 1]`. She must be
          `this` or controlled, unless `this` is a rules object.
          """)
  public static CoolMap gmcpModules(Frame frame, Connections connections, WorldObject who) {
    Rules.requirePowerOver(frame, who);
    Connection connection = connections.of(who);
    return connection == null ? CoolMap.EMPTY : connection.gmcpModules().versions();
  }

  @Builtin(
      doc =
          """
          Opens `text` in the editor of the client of `this`, by the MOO local-editing convention. On
          saving, the client types `upload`, the text and a lone dot.
          """)
  public static void sendEditor(
      Frame frame, Connections connections, String title, String upload, String text) {
    // The title may be a stranger's name for an object, which must not choose the command.
    String safeTitle = oneLine(title).replace(':', ' ');
    Output editor = new Output.Editor(safeTitle, oneLine(upload), Styles.strip(text));
    charge(frame, frame.self(), editor.size());
    onCommit(frame, connections, frame.self(), to -> to.send(editor));
  }

  @Builtin(doc = "Closes the connection of `this`, or of `who`, who must be controlled.")
  public static void disconnect(Frame frame, Connections connections) {
    disconnect(frame, connections, frame.self());
  }

  @Builtin
  public static void disconnect(Frame frame, Connections connections, WorldObject who) {
    frame.requireSelfOrControl(who);
    Connection present = connections.of(who);
    if (present != null) {
      present.endSession();
    }
    onCommit(frame, connections, who, connection -> connection.close("*** Disconnected ***"));
  }

  /** Does something to a player's connection, if she has one, once the slice commits. */
  static void onCommit(
      Frame frame, Connections connections, WorldObject who, Consumer<Connection> action) {
    frame.slice().charge(Ticks.CONNECTION_EFFECT);
    Connection connection = connections.of(who);
    if (connection != null) {
      frame.world().transaction().onCommit(() -> action.accept(connection));
    }
  }

  private static void charge(Frame frame, WorldObject to, long characters) {
    frame.slice().vm().service(Scheduler.class).output().charge(frame.slice(), to, characters);
  }

  private static long secondsSince(
      Connections connections, ObjId who, ToLongFunction<Connection> moment) {
    Connection connection = connections.of(who);
    return connection == null ? -1 : (connections.now() - moment.applyAsLong(connection)) / 1000;
  }

  private static Integer columns(Object value) {
    if (value instanceof Long n && (n == 0 || (n >= Client.MIN_WIDTH && n <= Client.MAX_SIZE))) {
      return n.intValue();
    }
    throw new CoolError(
        E_RANGE,
        "set_connection_option: a width is 0, or from %d to %d, not %s"
            .formatted(Client.MIN_WIDTH, Client.MAX_SIZE, Values.describe(value)));
  }

  private static String oneLine(String text) {
    return Styles.strip(text).replace('\n', ' ');
  }
}
