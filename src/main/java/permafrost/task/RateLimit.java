package permafrost.task;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * How often each key, such as an address, may do one thing. It remembers only the keys that were
 * seen most lately, and one thread uses it.
 */
public final class RateLimit<K> {
  private static final int KEYS_REMEMBERED = 10_000;

  private final Map<K, Bucket> buckets = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private final long burst;
  private final long perPeriod;
  private final Duration period;
  private final TimeMeter time;

  /** With {@code perPeriod} 0 there is no limit. The clock gives milliseconds. */
  public RateLimit(long burst, long perPeriod, Duration period, LongSupplier clock) {
    this.burst = burst;
    this.perPeriod = perPeriod;
    this.period = period;
    this.time =
        new TimeMeter() {
          @Override
          public long currentTimeNanos() {
            return TimeUnit.MILLISECONDS.toNanos(clock.getAsLong());
          }

          @Override
          public boolean isWallClockBased() {
            return true;
          }
        };
  }

  /** Counts one time against a key, unless it has had its share. */
  public boolean tryTake(K key) {
    return perPeriod == 0 || bucketOf(key).tryConsume(1);
  }

  /** Counts many times against a key, or as many as it has left. */
  public void takeAtMost(K key, long times) {
    bucketOf(key).tryConsumeAsMuchAsPossible(times);
  }

  /** How many times a key could be counted now. */
  public long left(K key) {
    Bucket bucket = buckets.get(key);
    return bucket == null ? burst : bucket.getAvailableTokens();
  }

  private Bucket bucketOf(K key) {
    if (buckets.size() > KEYS_REMEMBERED) {
      buckets.remove(buckets.keySet().iterator().next());
    }
    return buckets.computeIfAbsent(key, fresh -> newBucket());
  }

  private Bucket newBucket() {
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(burst).refillGreedy(perPeriod, period))
        .withCustomTimePrecision(time)
        .build();
  }
}
