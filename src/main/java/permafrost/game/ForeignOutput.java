package permafrost.game;

import java.util.regex.Pattern;
import permafrost.net.Client;
import permafrost.net.Output;
import permafrost.value.CoolError;
import permafrost.value.Json;

/** Shows a traveller what the world that she visits sends, and lets none of it steer her client. */
final class ForeignOutput {
  /** GMCP that only reports. Clients add their own messages, so the rest cannot be listed. */
  private static final Pattern HARMLESS_GMCP =
      Pattern.compile("(?i)(Char\\.(Vitals|Status|StatusVars|Stats)|Comm\\.Channel|Group)(\\..*)?");

  private final Connection connection;
  private final String world;
  private boolean wantsSecret;

  ForeignOutput(Connection connection, String world) {
    this.connection = connection;
    this.world = world;
  }

  /** What the other world is told of her client. Colours and wrapping are left to this one. */
  Client client() {
    Display display = connection.display();
    return new Client(
        "",
        display.width(),
        display.height(),
        display.colours(),
        display.isScreenReader(),
        connection.link().client().gmcp(),
        /* wrapsText= */ true);
  }

  void show(Output output) {
    if (output instanceof Output.Text text) {
      showText(text.text());
    } else if (output instanceof Output.Prompt prompt && !wantsSecret) {
      connection.sendPrompt(prompt.text());
    } else if (output instanceof Output.HideInput hide) {
      wantsSecret = hide.hidden();
      if (wantsSecret) {
        connection.say("*** Never type a password for " + world + ". Type @abort. ***");
      }
    } else if (output instanceof Output.Gmcp message && isHarmless(message.name())) {
      showGmcp(message);
    }
  }

  private void showText(String text) {
    boolean endsLine = text.endsWith("\n");
    connection.sendText(endsLine ? text.substring(0, text.length() - 1) : text, endsLine);
  }

  private static boolean isHarmless(String name) {
    return Output.Gmcp.isName(name) && HARMLESS_GMCP.matcher(name).matches();
  }

  private void showGmcp(Output.Gmcp message) {
    try {
      String json = message.json().isEmpty() ? "" : Json.print(Json.parse(message.json()));
      connection.send(new Output.Gmcp(message.name(), json));
    } catch (CoolError badJson) {
      // GMCP has no way to complain.
    }
  }
}
