package permafrost.store.format;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;

/** Times as the store keeps and shows them: in UTC, to the millisecond, and all of one width. */
public final class Times {
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private Times() {}

  public static Instant now() {
    return Instant.ofEpochMilli(System.currentTimeMillis());
  }

  public static String print(Instant time) {
    return FORMAT.format(time);
  }
}
