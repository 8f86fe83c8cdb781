package permafrost.peer;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_QUOTA;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import permafrost.task.RateLimit;
import permafrost.value.CoolError;
import permafrost.value.ObjId;

/**
 * Decides whose messages may run. A link's messages run in one order, so a long queue of one
 * sender's slow ones would keep everyone else's waiting. They are refused instead, which is quick.
 */
final class Admission {
  /** So much of each message is not counted, so that no number of ordinary ones adds up. */
  private static final long FREE_TICKS = 20_000;

  private static final long TICKS_PER_SECOND = 5_000_000;
  private static final long BURST_TICKS = 100_000_000;

  /** With fewer messages waiting than this, nobody is held up for long. */
  private static final int LONG_QUEUE = 20;

  private final RateLimit<ObjId> ticks;
  private Predicate<ObjId> isBanned = authority -> false;

  Admission(LongSupplier clock) {
    ticks = new RateLimit<>(BURST_TICKS, TICKS_PER_SECOND, Duration.ofSeconds(1), clock);
  }

  void setBanTest(Predicate<ObjId> test) {
    isBanned = test;
  }

  void requireNotBanned(ObjId authority) {
    if (isBanned.test(authority)) {
      throw new CoolError(E_PERM, "this world has banned the sender, or her world");
    }
  }

  /** Raises E_QUOTA if the sender has spent her ticks while so many messages wait. */
  void requireTicks(ObjId sender, int waiting) {
    if (waiting >= LONG_QUEUE && ticks.left(sender) < TICKS_PER_SECOND) {
      throw new CoolError(E_QUOTA, "the messages of " + sender + " are holding up the link");
    }
  }

  void count(ObjId sender, long spent) {
    if (spent > FREE_TICKS) {
      ticks.takeAtMost(sender, spent - FREE_TICKS);
    }
  }
}
