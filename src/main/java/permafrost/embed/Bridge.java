package permafrost.embed;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.engine.Machine;
import permafrost.task.Job;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.task.Slices;
import permafrost.task.Tracebacks;
import permafrost.value.CoolError;
import permafrost.value.ErrorCode;
import permafrost.vm.Failure;
import permafrost.vm.Limits;
import permafrost.vm.Slice;
import permafrost.vm.Suspension;
import permafrost.vm.Vm;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Carries the host's calls into one machine as slices, and their outcomes back. */
final class Bridge {
  private final Machine machine;
  private final World world;
  private final Slices slices;
  private final JavaValues values = new JavaValues(this);

  /** The exception behind the error that ended the latest slice, if the host threw one. */
  private @Nullable Throwable cause;

  Bridge(Machine machine) {
    this.machine = machine;
    this.world = machine.world();
    this.slices = machine.scheduler().slices();
  }

  JavaValues values() {
    return values;
  }

  World world() {
    return world;
  }

  Vm vm() {
    return machine.vm();
  }

  Scheduler scheduler() {
    return machine.scheduler();
  }

  /** Runs code that must not wait, and gives its result in Java's types. */
  Object runToEnd(WorldObject self, Function<Slice, Object> body) {
    Function<Slice, Object> refusingToWait =
        slice -> {
          Object result = Slices.resultOrSuspension(slice, body);
          if (result instanceof Suspension) {
            throw new CoolError(E_PERM, "the code tried to wait; use ScriptObject.start for it");
          }
          return result;
        };
    return resultOf(slice(self, vm().limits().ticks(), refusingToWait));
  }

  /** Runs Java code that changes the world, as a slice that no budget of its own can stop. */
  void change(Consumer<Slice> changes) {
    Function<Slice, Object> body =
        slice -> {
          changes.accept(slice);
          return 0L;
        };
    resultOf(slice(world.system(), Limits.UNLIMITED_TICKS, body));
  }

  CompletableFuture<Object> start(WorldObject self, Function<Slice, Object> body) {
    CompletableFuture<Object> future = new CompletableFuture<>();
    // Watching starts before the commit, whose effects could already end the task.
    Function<Slice, Object> watched =
        slice -> {
          Object result = Slices.resultOrSuspension(slice, body);
          if (result instanceof Suspension) {
            long id = slices.idOf(Objects.requireNonNull(slices.current()));
            scheduler().watch(id, end -> complete(future, end));
          }
          return result;
        };
    Outcome first = slice(self, vm().limits().ticks(), watched);
    if (!(first instanceof Outcome.Waiting)) {
      complete(future, first);
    } else if (slices.current() != null) {
      ScriptException undone = new ScriptException(ErrorCode.E_TERM, "the task's start was undone");
      world.transaction().onRollback(() -> future.completeExceptionally(undone));
    }
    return future;
  }

  /**
   * Runs host code after a commit. It is too late to undo anything, so a failure is only logged.
   */
  void runEffect(Runnable effect) {
    try {
      effect.run();
    } catch (RuntimeException | LinkageError | AssertionError thrown) {
      scheduler().output().terminal().logFault(List.of("An effect of the host failed: " + thrown));
    }
  }

  /**
   * A call from a native method is part of the slice that it is in, and spends that one's ticks.
   */
  private Outcome slice(WorldObject self, long budget, Function<Slice, Object> body) {
    Job outerJob = slices.current();
    Slice outer = outerJob == null ? null : outerJob.slice();
    Job job = new Job(Job.Origin.OTHER, outer == null ? self : outer.player(), self);
    cause = null;
    Outcome outcome =
        slices.run(
            job,
            outer == null ? budget : outer.ticksLeft(),
            slice -> {
              try {
                return body.apply(slice);
              } catch (HostError error) {
                cause = error.original();
                throw error;
              }
            });
    if (outer != null) {
      outer.charge(job.ticksSpent() + 1);
    }
    return outcome;
  }

  private void complete(CompletableFuture<Object> future, Outcome end) {
    try {
      future.complete(resultOf(end));
    } catch (ScriptException failure) {
      future.completeExceptionally(failure);
    }
  }

  private Object resultOf(Outcome end) {
    if (end instanceof Outcome.Returned returned) {
      return values.toJava(returned.value());
    }
    Failure failure = ((Outcome.Failed) end).failure();
    String traceback = String.join("\n", Tracebacks.render(world, failure, world.system()));
    Throwable original = cause;
    cause = null;
    throw new ScriptException(failure.code(), failure.message(), traceback, original);
  }
}
