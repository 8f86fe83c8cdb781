package permafrost.task;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.vm.Code;
import permafrost.vm.Failure;
import permafrost.vm.Slice;
import permafrost.vm.Suspension;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Calls methods for someone who is not in the world, such as the visitor of a web page. The caller
 * has nobody's authority, and the call is background work of whoever pays for the receiver.
 */
public final class AnonymousCalls {
  private final Vm vm;
  private final World world;
  private final Scheduler scheduler;

  public AnonymousCalls(Vm vm, Scheduler scheduler) {
    this.vm = vm;
    this.world = vm.world();
    this.scheduler = scheduler;
  }

  /** False while tasks are paused, and if the payer or author is slowed or has been stopped. */
  public boolean mayRun(WorldObject receiver, Routine method) {
    WorldObject payer = world.payers().payerOf(receiver);
    return !scheduler.isPaused()
        && scheduler.pacing().backgroundHeldUntil(payer) <= scheduler.clock().now()
        && !scheduler.restraints().forbidsTurn(receiver, method, payer);
  }

  /**
   * Starts a task in the method. A failure is reported to the authors of its code, and the
   * receiver's owner.
   *
   * @param reader converts the method's result. A {@link CoolError} from it is a failure, and
   *     undoes a task that has not waited
   * @param then is given what was read when the task ends, or null if it failed
   */
  public <T> void call(
      WorldObject receiver,
      Routine method,
      Object argument,
      Function<Object, T> reader,
      Consumer<@Nullable T> then) {
    Answer<T> answer = new Answer<>(receiver, method, reader, then);
    Object[] arguments = {argument};
    Function<Slice, Object> body =
        slice -> {
          Code code = vm.program(method).code();
          Object result = code.call(slice, receiver, arguments, receiver, world.nobody(), 1);
          if (!(result instanceof Suspension)) {
            answer.read(result);
          }
          return result;
        };
    Job job = Job.ofObject(Job.Origin.OTHER, receiver, world.payers());
    Outcome first = scheduler.slices().run(job, vm.limits().ticks(), body);
    if (first instanceof Outcome.Waiting waiting) {
      scheduler.watch(waiting.taskId(), answer::give);
    } else {
      answer.give(first);
    }
  }

  /** The result of one call, which is read only once. */
  private final class Answer<T> {
    private final WorldObject receiver;
    private final Routine method;
    private final Function<Object, T> reader;
    private final Consumer<@Nullable T> then;
    private @Nullable T value;

    Answer(
        WorldObject receiver,
        Routine method,
        Function<Object, T> reader,
        Consumer<@Nullable T> then) {
      this.receiver = receiver;
      this.method = method;
      this.reader = reader;
      this.then = then;
    }

    void read(Object result) {
      value = reader.apply(result);
    }

    void give(Outcome end) {
      if (end instanceof Outcome.Failed failed) {
        report(failed.failure());
      } else if (value == null && end instanceof Outcome.Returned returned) {
        try {
          read(returned.value());
        } catch (CoolError error) {
          report(new Failure(error.code(), error.getMessage(), List.of(), false));
        }
      }
      then.accept(value);
      scheduler.slices().commit();
    }

    private void report(Failure failure) {
      value = null;
      scheduler.reporter().tellAuthors(failure, null, method.author(), receiver.owner());
    }
  }
}
