package permafrost.net.telnet;

import java.util.Locale;
import permafrost.net.Client;

/**
 * Learns what a client can show from its terminal types. Asked again and again, a MUD client gives
 * its name, then its terminal, then "MTTS" and a set of bits; any other repeats itself.
 */
final class TerminalTypes {
  private static final int MOST_ANSWERS = 4;
  private static final int MTTS_ANSI = 1;
  private static final int MTTS_256_COLOURS = 8;
  private static final int MTTS_SCREEN_READER = 64;
  private static final int MTTS_TRUE_COLOUR = 256;

  private String previous = "";
  private int answers;
  private boolean finished;

  boolean isFinished() {
    return finished;
  }

  /** The client as it looks after one more answer. */
  Client learn(Client client, String answer) {
    String type = answer.toUpperCase(Locale.ROOT);
    answers++;
    if (type.matches("MTTS [0-9]{1,9}")) {
      finished = true;
      int bits = Integer.parseInt(type.substring("MTTS ".length()));
      return client.withColours(coloursOf(bits)).withScreenReader((bits & MTTS_SCREEN_READER) != 0);
    }
    Client named = answers == 1 ? client.withName(answer) : client;
    finished = type.equals(previous) || answers >= MOST_ANSWERS;
    previous = finished ? "" : type;
    return named.withColours(Math.max(client.colours(), coloursOf(type)));
  }

  private static int coloursOf(int bits) {
    if ((bits & MTTS_TRUE_COLOUR) != 0) {
      return Client.TRUE_COLOUR;
    }
    if ((bits & MTTS_256_COLOURS) != 0) {
      return 256;
    }
    return (bits & MTTS_ANSI) != 0 ? 16 : 0;
  }

  private static int coloursOf(String type) {
    if (type.endsWith("-TRUECOLOR") || type.endsWith("-DIRECT")) {
      return Client.TRUE_COLOUR;
    }
    if (type.endsWith("-256COLOR")) {
      return 256;
    }
    return type.matches("|DUMB|UNKNOWN|NETWORK|VT[0-9]+") ? 0 : 16;
  }
}
