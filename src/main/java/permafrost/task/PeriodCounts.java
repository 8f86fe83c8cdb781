package permafrost.task;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import permafrost.world.WorldObject;

/** How often each player or team has done one thing. All counts start again with each period. */
public final class PeriodCounts {
  private final long periodMillis;
  private final LongSupplier clock;
  private final Map<WorldObject, Long> counts = new HashMap<>();
  private long total;
  private long periodEnd;

  /** The clock gives milliseconds. */
  public PeriodCounts(Duration period, LongSupplier clock) {
    this.periodMillis = period.toMillis();
    this.clock = clock;
  }

  /** Counts one more time, and gives her count for this period. */
  public long add(WorldObject who) {
    startPeriodIfDue();
    total++;
    return counts.merge(who, 1L, Long::sum);
  }

  /** Counts one more time, unless her count or the total of all has reached its limit. */
  boolean tryAdd(WorldObject who, long mostForEach, long mostInAll) {
    startPeriodIfDue();
    boolean hasRoom = total < mostInAll && counts.getOrDefault(who, 0L) < mostForEach;
    if (hasRoom) {
      add(who);
    }
    return hasRoom;
  }

  private void startPeriodIfDue() {
    long now = clock.getAsLong();
    if (now >= periodEnd) {
      periodEnd = now + periodMillis;
      counts.clear();
      total = 0;
    }
  }
}
