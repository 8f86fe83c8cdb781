package permafrost.vm;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/**
 * Notices a slice that is filling the heap.
 *
 * <p>Ticks pay for the memory that an operation usually keeps. A program that holds on to every
 * version of its lists and maps keeps several times that, which only a small heap cannot bear. What
 * it keeps ends up in the old generation, and garbage does not, so that is what is watched.
 */
final class HeapWatch {
  private static final long MAX_GROWTH = Runtime.getRuntime().maxMemory() / 5;

  /** Only the pool of long-lived objects supports a threshold, whatever the collector calls it. */
  private static final List<MemoryPoolMXBean> OLD_GENERATION =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private long least = Long.MAX_VALUE;

  /** Whether a fifth of the heap has filled since the first look, or the last that said so. */
  boolean hasFilled() {
    long used = OLD_GENERATION.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
    boolean filled = used - least > MAX_GROWTH;
    least = filled ? used : Math.min(least, used);
    return filled;
  }
}
