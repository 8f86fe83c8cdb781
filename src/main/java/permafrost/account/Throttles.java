package permafrost.account;

import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * How fast an address may guess passwords and create players.
 *
 * <p>A guesser is slowed and never refused, and it is her address that is slowed, not the account.
 * So no one can lock an owner out: from elsewhere she does not wait at all, and from the guesser's
 * own address a few seconds at most.
 */
public final class Throttles {
  private static final int FREE_GUESSES = 3;
  private static final int DOUBLINGS = 4;
  private static final Duration FIRST_DELAY = Duration.ofMillis(250);
  private static final Duration TIME_TO_FORGIVE_ONE = Duration.ofMinutes(1);
  private static final int ADDRESSES_REMEMBERED = 10_000;

  private final Map<AddressRange, Bucket> guesses = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<AddressRange, Bucket> newPlayers = new LinkedHashMap<>(16, 0.75f, true);
  private final int newPlayersPerHour;
  private final TimeMeter time;

  /** With {@code newPlayersPerHour} 0, an address may create any number. */
  public Throttles(int newPlayersPerHour, LongSupplier clock) {
    this.newPlayersPerHour = newPlayersPerHour;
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

  /** How long a password from this address waits before it is checked. */
  Duration delayFor(InetAddress address) {
    Bucket bucket = guesses.get(AddressRange.siteOf(address));
    long left = bucket == null ? Long.MAX_VALUE : bucket.getAvailableTokens();
    return left > DOUBLINGS ? Duration.ZERO : FIRST_DELAY.multipliedBy(1L << (DOUBLINGS - left));
  }

  void guessedWrong(InetAddress address) {
    bucketOf(guesses, address, () -> bucket(FREE_GUESSES + DOUBLINGS, 1, TIME_TO_FORGIVE_ONE))
        .tryConsume(1);
  }

  /** Counts one new player against an address, unless it has had its share. */
  boolean tryNewPlayer(InetAddress address) {
    int most = newPlayersPerHour;
    return most == 0
        || bucketOf(newPlayers, address, () -> bucket(most, most, Duration.ofHours(1)))
            .tryConsume(1);
  }

  private Bucket bucket(int capacity, int refill, Duration period) {
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(capacity).refillGreedy(refill, period))
        .withCustomTimePrecision(time)
        .build();
  }

  private static Bucket bucketOf(
      Map<AddressRange, Bucket> buckets, InetAddress address, Supplier<Bucket> fresh) {
    if (buckets.size() > ADDRESSES_REMEMBERED) {
      buckets.remove(buckets.keySet().iterator().next());
    }
    return buckets.computeIfAbsent(AddressRange.siteOf(address), site -> fresh.get());
  }
}
