package permafrost.task;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import permafrost.world.WorldObject;

/** Admits so many reports of faults in each ten seconds, for one reader and for all together. */
final class ReportRate {
  private static final long PERIOD_MILLIS = 10_000;

  private final LongSupplier clock;
  private final int mostForEach;
  private final int mostInAll;
  private final Map<WorldObject, Integer> admitted = new HashMap<>();
  private int admittedInAll;
  private long periodEnd;

  ReportRate(LongSupplier clock, int mostForEach, int mostInAll) {
    this.clock = clock;
    this.mostForEach = mostForEach;
    this.mostInAll = mostInAll;
  }

  boolean admits(WorldObject reader) {
    long now = clock.getAsLong();
    if (now >= periodEnd) {
      periodEnd = now + PERIOD_MILLIS;
      admitted.clear();
      admittedInAll = 0;
    }
    if (admittedInAll >= mostInAll || admitted.getOrDefault(reader, 0) >= mostForEach) {
      return false;
    }
    admitted.merge(reader, 1, Integer::sum);
    admittedInAll++;
    return true;
  }
}
