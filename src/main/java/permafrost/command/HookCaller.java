package permafrost.command;

import static permafrost.value.ErrorCode.E_RANGE;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import permafrost.task.Job;
import permafrost.task.Outcome;
import permafrost.task.Slices;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Code;
import permafrost.vm.Command;
import permafrost.vm.Frame;
import permafrost.vm.Messages;
import permafrost.world.WorldObject;

/**
 * Calls the hooks of the {@link Rules} and of rooms, with their owner's authority. Each call is a
 * small slice of its own that cannot wait, so one that fails is undone and can be passed over.
 */
public final class HookCaller {
  /** A hook may run for every line that anyone types, so it gets only this part of a slice. */
  private static final int SHARES_OF_SLICE = 10;

  private final Dispatcher dispatcher;
  private final WorldObject player;

  /** The frame within whose slice the hooks run, or null between slices. */
  private final @Nullable Frame outer;

  HookCaller(Dispatcher dispatcher, WorldObject player, @Nullable Frame outer) {
    this.dispatcher = dispatcher;
    this.player = player;
    this.outer = outer;
  }

  /** For calls between slices, in which this object is {@code player}. */
  public HookCaller(Dispatcher dispatcher, WorldObject player) {
    this(dispatcher, player, null);
  }

  /**
   * Gives a hook's result, or null if it failed, which its author is told.
   *
   * @param check may raise an error about the result, which counts as a failure of the hook
   */
  public @Nullable Object call(
      WorldObject object,
      String hook,
      Command command,
      UnaryOperator<Object> check,
      Object... args) {
    Slices slices = dispatcher.scheduler.slices();
    long ticks = outer == null ? dispatcher.vm.limits().ticks() : outer.slice().ticksLeft();
    int depth = outer == null ? 1 : outer.depth() + 1;
    Job job = new Job(Job.Origin.HOOK, player, object);
    job.setResultCheck(check);
    Outcome outcome =
        slices.run(
            job,
            ticks / SHARES_OF_SLICE,
            slice -> {
              slice.setCommand(command);
              Code code = Messages.find(slice, object, hook);
              return code.call(slice, object, args, object, object.owner(), depth);
            });
    if (outcome instanceof Outcome.Failed failed) {
      dispatcher.scheduler.reporter().tellAuthors(failed.failure(), null, object.owner());
      slices.commit();
    }
    if (outer != null) {
      outer.slice().charge(Ticks.OFFER_COMMAND + job.ticksSpent());
    }
    return outcome instanceof Outcome.Returned returned ? returned.value() : null;
  }

  /** Gives the text that a hook returns, or "". To return more than {@code most} is a failure. */
  public String text(WorldObject object, String hook, int most, Object... args) {
    Object result = call(object, hook, Command.NONE, value -> checkLength(value, hook, most), args);
    return result != null && Strings.is(result) ? result.toString() : "";
  }

  private static Object checkLength(Object value, String hook, int most) {
    if (Strings.is(value) && value.toString().length() > most) {
      throw new CoolError(E_RANGE, hook + " may give at most " + most + " characters");
    }
    return value;
  }
}
