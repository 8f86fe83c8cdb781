package permafrost.task;

import java.util.function.LongSupplier;

/** A clock that moves only when it is told to, so that sleeps take no real time. */
public final class ManualClock implements LongSupplier {
  private long now;

  /** A clock that shows this many milliseconds since 1970. */
  public ManualClock(long start) {
    now = start;
  }

  @Override
  public long getAsLong() {
    return now;
  }

  /**
   * Runs everything that falls due up to a time, each at its own time, and stops the clock there.
   */
  public void advanceTo(long time, Scheduler scheduler) {
    while (step(time, scheduler)) {}
    skipTo(time);
  }

  /** Moves on to a time without running anything. */
  public void skipTo(long time) {
    now = Math.max(now, time);
  }

  /** Moves on to the next background work and runs it, unless there is none up to this time. */
  public boolean step(long limit, Scheduler scheduler) {
    long due = scheduler.nextDue();
    if (due > limit || due == Wait.NEVER) {
      return false;
    }
    now = Math.max(now, due);
    scheduler.runBackground();
    return true;
  }
}
