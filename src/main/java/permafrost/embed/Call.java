package permafrost.embed;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_NARGS;

import java.util.Arrays;
import java.util.List;
import permafrost.value.ObjId;
import permafrost.value.Values;
import permafrost.vm.Frame;
import permafrost.world.WorldObject;

/**
 * One call of a native method. Arguments count from 0; asking for a missing one raises E_NARGS in
 * the caller, and asking for the wrong type, E_ARGTYPE.
 */
public final class Call {
  private final Bridge bridge;
  private final String method;
  private final ScriptObject self;
  private final WorldObject player;
  private final boolean isWizard;
  private final Object[] arguments;

  /** It keeps no frame, whose values would stay in memory while an effect waits for the disk. */
  Call(Bridge bridge, Frame frame, Object[] arguments) {
    this.bridge = bridge;
    this.method = frame.routine().name();
    this.player = frame.slice().player();
    this.isWizard = frame.authority().isWizard();
    this.self = bridge.values().handle(frame.self());
    this.arguments = arguments;
  }

  /** COOL's {@code this}. */
  public ScriptObject self() {
    return self;
  }

  /** COOL's {@code player}. */
  public ScriptObject player() {
    return bridge.values().handle(player);
  }

  /** Whether the call has a wizard's authority. On a server, anyone's code may be the caller. */
  public boolean isWizard() {
    return isWizard;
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
    bridge.world().charge(Math.max(0, ticks));
  }

  /**
   * Runs an effect once the slice has committed, and never if it is undone. On a server it also
   * waits until the commit is on disk. Call this only inside a body or an effect.
   */
  public void onCommit(Runnable effect) {
    bridge.world().transaction().afterSync(bytes(), () -> bridge.runEffect(effect));
    bridge.scheduler().slices().commit(); // Between slices, nothing else would.
  }

  /** What the arguments keep in memory. */
  long bytes() {
    return Arrays.stream(arguments).mapToLong(Values::footprint).sum();
  }

  String method() {
    return method;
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
    return method + ": argument " + (index + 1);
  }
}
