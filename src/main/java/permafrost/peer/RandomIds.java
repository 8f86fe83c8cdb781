package permafrost.peer;

import java.security.SecureRandom;

/** Draws the ids of runs and of acceptances. World code cannot seed or foresee them. */
public final class RandomIds {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A packet holds numbers of up to 18 digits. */
  private static final long BOUND = 1_000_000_000_000_000_000L;

  private RandomIds() {}

  /** Never 0, which stands for none. */
  public static long next() {
    return RANDOM.nextLong(1, BOUND);
  }
}
