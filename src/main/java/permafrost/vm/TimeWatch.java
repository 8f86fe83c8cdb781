package permafrost.vm;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Notices a slice that takes far more time than it has paid ticks for, so that a price which is set
 * too low cannot stop the world. It counts the processor time of the slice's thread, to which
 * neither the collector nor a busy machine adds.
 */
final class TimeWatch {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Twenty times what a tick stands for, which leaves room for a slow machine. */
  private static final long MAX_NANOS_PER_TICK = 200;

  /** For loading and compiling code that runs for the first time. */
  private static final long FREE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final long ticksAtStart;
  private long paidUpTo = THREADS.getCurrentThreadCpuTime() + FREE_NANOS;

  TimeWatch(long ticksSpent) {
    ticksAtStart = ticksSpent;
  }

  /**
   * How many more ticks a slice must pay for its time, which is usually none. What the running code
   * cannot pay is not asked for again, or the code that had isolated it would fail for it too.
   */
  long ticksOwed(long ticksSpent, long ticksLeft) {
    long due = (THREADS.getCurrentThreadCpuTime() - paidUpTo) / MAX_NANOS_PER_TICK;
    long owed = Math.max(0, due - (ticksSpent - ticksAtStart));
    paidUpTo += MAX_NANOS_PER_TICK * Math.max(0, owed - ticksLeft);
    return owed;
  }

  /** Runs the host's code on the thread of the slice, which does not pay for that time. */
  Object excluding(Supplier<Object> nativeMethod) {
    long before = THREADS.getCurrentThreadCpuTime();
    try {
      return nativeMethod.get();
    } finally {
      paidUpTo += THREADS.getCurrentThreadCpuTime() - before;
    }
  }
}
