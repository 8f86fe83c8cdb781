package permafrost.task;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.vm.Authority;
import permafrost.vm.Failure;
import permafrost.vm.Resumption;
import permafrost.vm.SavedFrame;
import permafrost.vm.Slice;
import permafrost.vm.StackInspection;
import permafrost.vm.Suspension;
import permafrost.vm.Vm;
import permafrost.world.Payers;
import permafrost.world.Routine;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Runs slices, each as a transaction: it ends with its task, or at a wait, where the task is parked
 * as part of the same commit. A slice that is started within another is a savepoint of that one.
 */
public final class Slices {
  private final Vm vm;
  private final Transaction transaction;
  private final WaitingTasks waiting;
  private final PlayerOutput output;
  private final Pacing pacing;
  private final Payers payers;
  private @Nullable Job current;
  private MessageTasks.Listener messageListener = (taskId, isFirst, outcome) -> {};
  private boolean isGathering;
  private long count;
  private long failures;

  Slices(Vm vm, WaitingTasks waiting, PlayerOutput output, Pacing pacing) {
    this.vm = vm;
    this.transaction = vm.world().transaction();
    this.waiting = waiting;
    this.output = output;
    this.pacing = pacing;
    this.payers = vm.world().payers();
    vm.world().setMeter(this::charge);
  }

  /** The job whose slice is running, or null between slices. */
  public @Nullable Job current() {
    return current;
  }

  /** How many slices have run. */
  public long count() {
    return count;
  }

  /** How many of them were rolled back. */
  public long failures() {
    return failures;
  }

  /** The id of a job's task. */
  public long idOf(Job job) {
    if (job.id == 0) {
      job.id = waiting.newId();
    }
    return job.id;
  }

  /** Runs one slice of a job with this budget. Nobody is told if it fails. */
  public Outcome run(Job job, long budget, Function<Slice, Object> body) {
    Slice slice = new Slice(vm, job.player, budget, current == null ? null : current.slice);
    job.slice = slice;
    job.outer = current;
    job.isKilled |= current != null && current.isKilled;
    if (current == null) {
      pacing.sliceBegins(job);
    } else {
      job.outerPayer = payers.current();
    }
    current = job;
    count++;
    Transaction.Savepoint savepoint = transaction.savepoint();
    Outcome outcome;
    try {
      outcome = payers.whilePaying(job.firstPayer(), () -> runUntilWait(job, slice, body));
      transaction.release(savepoint);
    } catch (RuntimeException | StackOverflowError thrown) {
      transaction.rollback(savepoint);
      failures++;
      if (job.outer == null) {
        pacing.sliceFailed();
      }
      outcome = new Outcome.Failed(Failure.of(slice, thrown));
    } catch (Error fatal) {
      // Whoever outlives this must not commit half a slice with the next one.
      transaction.rollback(savepoint);
      throw fatal;
    } finally {
      current = job.outer;
    }
    slice.attributeTicks(job.self);
    announce(job, outcome);
    commit();
    return outcome;
  }

  void setMessageListener(MessageTasks.Listener listener) {
    messageListener = listener;
  }

  /** Tells of the end of a slice or a task, if a message from another world started it. */
  void announce(Job job, Outcome outcome) {
    if (job.origin == Job.Origin.MESSAGE) {
      messageListener.sliceEnded(job.id, job.frames.isEmpty(), outcome);
    }
  }

  /**
   * Commits what is done, unless a slice is running or it can wait for {@link #together} to end.
   */
  public void commit() {
    if (current == null) {
      pacing.sliceEnded();
      waiting.sliceEnded();
      output.sliceEnded();
      if (!isGathering || transaction.hasCommitActions()) {
        transaction.commit();
      }
    }
  }

  /**
   * Runs slices, of which those that show nobody anything share a commit. Each is still undone by
   * itself if it fails, and all are committed when this returns.
   */
  public boolean together(BooleanSupplier slices) {
    isGathering = true;
    try {
      boolean result = slices.getAsBoolean();
      // Not after an Error: a rollback that ran out of memory may have left half a slice.
      transaction.commit();
      return result;
    } finally {
      isGathering = false;
    }
  }

  private Outcome runUntilWait(Job job, Slice slice, Function<Slice, Object> body) {
    Function<Slice, Object> next = body;
    while (true) {
      Object value = resultOrSuspension(slice, next);
      if (value instanceof Suspension suspension) {
        try {
          return park(job, slice, suspension);
        } catch (CoolError refusal) {
          slice.charge(suspension.frames().size());
          next = same -> Resumption.resume(same, suspension.frames(), refusal);
        }
      } else if (job.origin == Job.Origin.STATE && Strings.is(value)) {
        next = same -> startState(same, job.self, value);
      } else {
        return new Outcome.Returned(job.checked(value));
      }
    }
  }

  /** Runs code to its end or to a wait. Looking at its own frames is no wait. */
  public static Object resultOrSuspension(Slice slice, Function<Slice, Object> code) {
    Object result = code.apply(slice);
    return result instanceof Suspension waits ? StackInspection.resume(slice, waits) : result;
  }

  /** Runs the code of an object's state from {@code begin}, or from a label. */
  static Object startState(Slice slice, WorldObject object, Object... label) {
    Routine state = object.kind().state(Strings.fold(object.status().state()));
    if (state == null) {
      return 0L;
    }
    return slice.vm().program(state).code().call(slice, object, label, object, object.owner(), 1);
  }

  /** Stores a task that wants to wait. Raises the error that it gets instead if it may not. */
  private Outcome park(Job job, Slice slice, Suspension suspension) {
    if (job.origin == Job.Origin.HOOK) {
      throw new CoolError(E_PERM, "a hook cannot wait; it can start a task with 'at'");
    }
    if (!Authority.mayWait(suspension.frames())) {
      throw new CoolError(E_PERM, "code cannot wait above a call with another's authority");
    }
    if (job.isKilled || slice.stateEnded() || !job.self.exists()) {
      return new Outcome.Returned(0L);
    }
    for (SavedFrame frame : suspension.frames()) {
      // Each is stored anew, even if it has not run since the last wait.
      slice.charge(frame.ticksToStore());
    }
    long id = idOf(job);
    Object reason = suspension.reason();
    Wait wait = reason instanceof Wait.WithWrite both ? both.until() : (Wait) reason;
    waiting.admit(new WaitingTask(job, suspension.frames(), wait), job, job.bytesBefore);
    if (reason instanceof Wait.WithWrite both) {
      both.write().run();
    }
    return new Outcome.Waiting(id);
  }

  private void charge(long ticks) {
    if (current != null && current.slice != null) {
      current.slice.charge(ticks);
    }
  }
}
