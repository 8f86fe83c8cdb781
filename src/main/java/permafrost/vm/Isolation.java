package permafrost.vm;

import static permafrost.value.ErrorCode.E_TICKS;

import permafrost.value.Ticks;
import permafrost.world.ObjectCounts;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Calls that are undone alone if they fail, and the ticks that they may spend. The objects of one
 * owner together get a <i>share</i>, a tenth of the slice's budget, so that no player's code can
 * starve another's. An instance is a <i>scope</i>: one budget, and what each owner has spent of it.
 *
 * <p>Calls nest. A wizard's object, such as a room that tells its listeners, passes the cost of its
 * own isolated calls on to their owners' shares. Anyone else's opens a scope of its own and pays
 * for all that happens in it, so that it cannot spend the shares of others.
 */
public final class Isolation {
  private static final int SHARES_OF_SLICE = 10;

  /** A nested scope has larger shares, or a few levels would leave too few ticks to work with. */
  private static final int SHARES_OF_CALL = 3;

  /** Isolated calls leave one part in this many of a scope's budget, so their caller can finish. */
  private static final int CALLERS_PART = 5;

  private final long share;
  private final long callersPart;
  private final long ticksOutside;

  private final ObjectCounts spent = new ObjectCounts();

  /** A scope with this budget, in a slice that has so many ticks beyond it. */
  private Isolation(long budget, int shares, long ticksOutside) {
    this.share = budget / shares;
    this.callersPart = budget / CALLERS_PART;
    this.ticksOutside = ticksOutside;
  }

  /**
   * Gives the result of the message, or its error code if it failed and was undone.
   *
   * @param handler the programmer whose own code gets that error, or nobody
   */
  static Object call(
      Slice slice,
      WorldObject receiver,
      String name,
      Object[] args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth,
      WorldObject handler) {
    WorldObject owner = receiver.owner();
    slice.charge(Ticks.ISOLATED_CALL);
    slice.attributeTicks(caller);
    Isolation scope = scopeOf(slice);
    long callersTicks = slice.ticks;
    long total = slice.ticks + slice.heldBackTicks;
    long spare = total - scope.ticksOutside - scope.callersPart;
    long allowed = Math.min(scope.share - scope.spent.of(owner), spare);
    if (allowed <= 0) {
      return E_TICKS;
    }

    slice.ticks = allowed;
    slice.heldBackTicks = total - allowed;
    if (!owner.isWizard()) {
      slice.isolation = null;
      slice.isolatedBudget = allowed;
    }
    slice.isolatedCalls++;
    try {
      return underSavepoint(slice, receiver, name, args, caller, callerAuthority, depth, handler);
    } finally {
      slice.attributeTicks(receiver);
      slice.isolatedCalls--;
      slice.isolation = scope;
      scope.spent.add(owner, allowed - slice.ticks);
      long left = slice.ticks + slice.heldBackTicks;
      slice.ticks = Math.min(callersTicks, left - scope.ticksOutside);
      slice.heldBackTicks = left - slice.ticks;
    }
  }

  private static Isolation scopeOf(Slice slice) {
    if (slice.isolation == null) {
      slice.isolation =
          slice.isolatedCalls == 0
              ? new Isolation(slice.budget(), SHARES_OF_SLICE, 0)
              : new Isolation(slice.isolatedBudget, SHARES_OF_CALL, slice.heldBackTicks);
    }
    return slice.isolation;
  }

  private static Object underSavepoint(
      Slice slice,
      WorldObject receiver,
      String name,
      Object[] args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth,
      WorldObject handler) {
    Transaction transaction = slice.world().transaction();
    Transaction.Savepoint savepoint = transaction.savepoint();
    try {
      Code code = Messages.find(slice, receiver, name);
      Object result = code.call(slice, receiver, args, caller, callerAuthority, depth);
      if (result instanceof Suspension unwound) {
        // Code cannot wait in here, so it is only ever unwound to look at its frames.
        result = StackInspection.resume(slice, unwound);
      }
      transaction.release(savepoint);
      return result;
    } catch (RuntimeException | StackOverflowError thrown) {
      transaction.rollback(savepoint);
      Failure failure = Failure.of(slice, thrown);
      slice.spend(Ticks.CATCH);
      slice.vm().service(Timeline.class).isolatedCallFailed(failure, handler);
      return failure.code();
    }
  }
}
