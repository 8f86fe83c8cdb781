package permafrost.game;

import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Logs one kind of event at a bounded rate. A programmer can make faults without end, and a peer
 * visits, and either could otherwise roll the record of logins out of the log in seconds.
 */
final class BoundedLog {
  static final int CHARACTERS_PER_HOUR = 1 << 20;
  private static final int LONGEST = 16 * 1024;

  /** For an entry's time and level, and the notes about what was left out. */
  private static final int LEAST_CHARGE = 256;

  private final String events;
  private final Consumer<String> log;
  private long leftOut;

  /** Made at its first use, since loading its classes would slow every start. */
  private @Nullable Bucket allowance;

  /** {@code events} names them in the plural, as in "visits". */
  BoundedLog(String events, Consumer<String> log) {
    this.events = events;
    this.log = log;
  }

  private static Bucket newAllowance() {
    return Bucket.builder()
        .addLimit(
            limit ->
                limit
                    .capacity(CHARACTERS_PER_HOUR)
                    .refillGreedy(CHARACTERS_PER_HOUR, Duration.ofHours(1)))
        .withNanosecondPrecision()
        .build();
  }

  void log(String entry) {
    if (allowance == null) {
      allowance = newAllowance();
    }
    if (allowance.getAvailableTokens() < LEAST_CHARGE) {
      if (leftOut++ == 0) {
        log.accept("The " + events + " are coming too fast for all to be logged");
      }
      return;
    }
    String text = entry.length() > LONGEST ? entry.substring(0, LONGEST) + "..." : entry;
    allowance.consumeIgnoringRateLimits(LEAST_CHARGE + (long) text.length());
    log.accept(
        leftOut == 0 ? text : "%s\n(%d earlier %s were left out)".formatted(text, leftOut, events));
    leftOut = 0;
  }
}
