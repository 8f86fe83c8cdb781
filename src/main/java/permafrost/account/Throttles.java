package permafrost.account;

import java.net.InetAddress;
import java.time.Duration;
import java.util.function.LongSupplier;
import permafrost.task.RateLimit;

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

  private final RateLimit<AddressRange> guesses;
  private final RateLimit<AddressRange> newPlayers;
  private final RateLimit<AddressRange> guests;

  /** With {@code newPlayersPerHour} 0, an address may create any number. */
  public Throttles(int newPlayersPerHour, LongSupplier clock) {
    guesses = new RateLimit<>(FREE_GUESSES + DOUBLINGS, 1, TIME_TO_FORGIVE_ONE, clock);
    newPlayers = new RateLimit<>(newPlayersPerHour, newPlayersPerHour, Duration.ofHours(1), clock);
    guests = new RateLimit<>(newPlayersPerHour, newPlayersPerHour, Duration.ofHours(1), clock);
  }

  /** How long a password from this address waits before it is checked. */
  Duration delayFor(InetAddress address) {
    long left = guesses.left(AddressRange.siteOf(address));
    return left > DOUBLINGS ? Duration.ZERO : FIRST_DELAY.multipliedBy(1L << (DOUBLINGS - left));
  }

  void guessedWrong(InetAddress address) {
    guesses.tryTake(AddressRange.siteOf(address));
  }

  /** Counts one new player against an address, unless it has had its share. */
  boolean tryNewPlayer(InetAddress address) {
    return newPlayers.tryTake(AddressRange.siteOf(address));
  }

  /** The same for a guest. Guests have a share of their own, so one can stay on as a player. */
  boolean tryGuest(InetAddress address) {
    return guests.tryTake(AddressRange.siteOf(address));
  }
}
