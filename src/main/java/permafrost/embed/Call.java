package permafrost.embed;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_NARGS;

import java.util.Arrays;
import java.util.List;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.vm.Frame;

/**
 * One call of a native method. Arguments count from 0; asking for a missing one raises E_NARGS in
 * the caller, and asking for the wrong type, E_ARGTYPE.
 */
public final class Call {
  private final Bridge bridge;
  private final Frame frame;
  private final ScriptObject self;
  private final Object[] arguments;

  Call(Bridge bridge, Frame frame, Object[] arguments) {
    this.bridge = bridge;
    this.frame = frame;
    this.self = bridge.values().handle(frame.self());
    this.arguments = arguments;
  }

  /** COOL's {@code this}. */
  public ScriptObject self() {
    return self;
  }

  /** COOL's {@code player}. */
  public ScriptObject player() {
    return bridge.values().handle(frame.task().player());
  }

  /** Whether the call has a wizard's authority. On a server, anyone's code may be the caller. */
  public boolean isWizard() {
    return frame.authority().isWizard();
  }

  /** All the arguments, as the Java types that {@link ScriptObject} lists. */
  public List<Object> arguments() {
    return Arrays.stream(arguments).map(bridge.values()::toJava).toList();
  }

  public long getLong(int index) {
    return argument(index, Long.class, "a num");
  }

  /** A float, or a num as one. */
  public double getDouble(int index) {
    return argument(index, Number.class, "a num or float").doubleValue();
  }

  public String getString(int index) {
    return argument(index, CharSequence.class, "a str").toString();
  }

  public ScriptObject getObject(int index) {
    return bridge.values().handle(argument(index, ObjId.class, "an obj"));
  }

  /** Spends some of the slice's budget on work in Java. A tick is some 10 ns. */
  public void charge(long ticks) {
    if (isRunning()) {
      frame.task().charge(Math.max(0, ticks));
    }
  }

  /** Runs an effect once the slice has committed, and never if it is undone. */
  public void onCommit(Runnable effect) {
    if (isRunning()) {
      bridge.world().transaction().onCommit(() -> bridge.runEffect(effect));
    } else {
      bridge.runEffect(effect);
    }
  }

  private boolean isRunning() {
    return bridge.scheduler().slices().current() != null;
  }

  private <T> T argument(int index, Class<T> type, String wanted) {
    if (index >= arguments.length) {
      throw new ScriptException(E_NARGS, subject(index) + " is missing");
    } else if (!type.isInstance(arguments[index])) {
      String got = Values.describe(arguments[index]);
      throw new ScriptException(E_ARGTYPE, subject(index) + " must be " + wanted + ", got " + got);
    }
    return type.cast(arguments[index]);
  }

  private String subject(int index) {
    return frame.routine().name() + ": argument " + (index + 1);
  }
}
