package permafrost.transcript;

import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import permafrost.account.AddressRange;
import permafrost.net.Client;
import permafrost.value.RemoteId;
import permafrost.world.Role;

/** Reads the arguments of directives. A wrong one raises a {@link TranscriptException}. */
final class Arguments {
  private static final Pattern SECONDS = Pattern.compile("[-+]?(\\d{1,10}(\\.\\d*)?|\\.\\d+)");

  private static final Duration LONGEST_WAIT = Duration.ofDays(366);

  private Arguments() {}

  /** Seconds, forward or back, in milliseconds. */
  static long timeShift(String word) {
    if (!SECONDS.matcher(word).matches()) {
      throw new TranscriptException("'" + word + "' is not a number of seconds, such as 60 or 0.5");
    }
    return Math.round(Double.parseDouble(word) * 1000);
  }

  /** Seconds that pass, in milliseconds. */
  static long duration(String word) {
    long millis = timeShift(word);
    if (millis < 0) {
      throw new TranscriptException("time cannot pass backwards; '! clock' sets the clock back");
    } else if (millis > LONGEST_WAIT.toMillis()) {
      throw new TranscriptException(
          "a wait lasts at most a year, since every turn in it is played; '! clock' can jump further");
    }
    return millis;
  }

  static long number(String word) {
    try {
      return Long.parseLong(word);
    } catch (NumberFormatException notANumber) {
      throw new TranscriptException("'" + word + "' is not a whole number");
    }
  }

  static Role role(String word) {
    Role role = Role.named(word);
    if (role == null || role == Role.NONE) {
      throw new TranscriptException(
          "there is no role '" + word + "'; there are player, builder, programmer and wizard");
    }
    return role;
  }

  static String worldName(String word) {
    if (!RemoteId.isWorldName(word)) {
      throw new TranscriptException("'" + word + "' cannot be used: " + RemoteId.NAME_RULE);
    }
    return word.toLowerCase(Locale.ROOT);
  }

  static InetAddress address(String word) {
    AddressRange range = AddressRange.parse(word);
    if (range == null) {
      throw new TranscriptException("'" + word + "' is not an address, such as 192.0.2.1");
    }
    return range.first();
  }

  static Client client(List<String> facts) {
    Client client = Client.UNKNOWN;
    for (String fact : facts) {
      int valueStart = fact.contains("=") ? fact.indexOf('=') + 1 : fact.length();
      String value = fact.substring(valueStart);
      client =
          switch (fact.substring(0, valueStart).toLowerCase(Locale.ROOT)) {
            case "name=" -> client.withName(value);
            case "width=" -> client.withSize(count(value), client.height());
            case "height=" -> client.withSize(client.width(), count(value));
            case "colours=" -> client.withColours(count(value));
            case "gmcp" -> client.withGmcp(true);
            case "screen_reader" -> client.withScreenReader(true);
            default ->
                throw new TranscriptException(
                    "a client has no '%s'; it has name=X, width=N, height=N, colours=N, gmcp and screen_reader"
                        .formatted(fact));
          };
    }
    return client;
  }

  private static int count(String word) {
    long number = number(word);
    if (number < 0 || number > Integer.MAX_VALUE) {
      throw new TranscriptException(word + " is out of range");
    }
    return (int) number;
  }
}
