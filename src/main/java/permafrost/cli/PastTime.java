package permafrost.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.store.format.Times;

/** A moment as an admin types it: in ISO 8601, in local time unless it names a zone, or an age. */
final class PastTime {
  static final String EXAMPLES = "2027-03-01T18:30:00Z, '2027-03-01 18:30' (local) or '10m ago'";

  private static final Pattern AGE =
      Pattern.compile("(\\d{1,6}) *(s|sec|second|m|min|minute|h|hour|d|day)s? +ago");

  private PastTime() {}

  /** Throws a {@link DateTimeException} for what is no time, or not yet past. */
  static Instant parse(String typed, ZonedDateTime now) {
    Matcher age = AGE.matcher(typed.strip().toLowerCase(Locale.ROOT));
    Instant time =
        age.matches()
            ? now.toInstant().minus(Duration.of(Long.parseLong(age.group(1)), unit(age.group(2))))
            : absolute(typed, now);
    if (time.isAfter(now.toInstant())) {
      throw new DateTimeException(
          "%s is still to come; it is now %s"
              .formatted(Times.print(time), Times.print(now.toInstant())));
    }
    return time;
  }

  private static ChronoUnit unit(String word) {
    return switch (word.charAt(0)) {
      case 's' -> ChronoUnit.SECONDS;
      case 'm' -> ChronoUnit.MINUTES;
      case 'h' -> ChronoUnit.HOURS;
      default -> ChronoUnit.DAYS;
    };
  }

  private static Instant absolute(String typed, ZonedDateTime now) {
    String iso = typed.strip().replace(' ', 'T');
    try {
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, Instant::from, LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.atZone(now.getZone()).toInstant()
          : Instant.from(time);
    } catch (DateTimeParseException e) {
      throw new DateTimeException("'" + typed + "' is not a time such as " + EXAMPLES, e);
    }
  }
}
