package permafrost.peer;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts what was refused from one sender, and logs so little of it that the sender cannot fill the
 * log. Any thread may use it.
 */
public final class Refusals {
  private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);
  private static final long NANOS_BETWEEN_LOG_LINES = TimeUnit.SECONDS.toNanos(10);

  private final String sender;
  private long count;
  private long nextLogLine = System.nanoTime();

  public Refusals(String sender) {
    this.sender = sender;
  }

  public synchronized void add(String what, @Nullable String why) {
    count++;
    long now = System.nanoTime();
    if (now - nextLogLine >= 0) {
      nextLogLine = now + NANOS_BETWEEN_LOG_LINES;
      LOG.warn("Refused {} from {}: {} ({} refused so far)", what, sender, why, count);
    }
  }

  synchronized long count() {
    return count;
  }
}
