package permafrost.vm;

import static permafrost.value.ErrorCode.E_ARGTYPE;

import java.util.List;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;
import permafrost.value.NeverInline;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/** The operations behind statements and special words. */
public final class Control {
  private static final long MILLIS_PER_SECOND = 1000;

  private Control() {}

  public static WorldObject player(Slice slice) {
    return slice.player();
  }

  public static Object argstr(Slice slice) {
    return valueOf(slice, slice.command().argstr());
  }

  public static Object dobj(Slice slice) {
    return valueOf(slice, slice.command().dobj());
  }

  public static Object prep(Slice slice) {
    return valueOf(slice, slice.command().prep());
  }

  public static Object iobj(Slice slice) {
    return valueOf(slice, slice.command().iobj());
  }

  /** Text of any length as a value. A long plain string would be scanned at each index. */
  @NeverInline
  private static Object valueOf(Slice slice, String text) {
    slice.chargeText(text.length());
    return Strings.of(text);
  }

  @NeverInline
  public static CoolList parents(Slice slice, WorldObject self) {
    return Containers.list(slice, slice.world().get(self).parents().toArray());
  }

  /** The operand of {@code raise}. */
  public static Object errorCode(Object value) {
    if (value instanceof ErrorCode) {
      return value;
    }
    throw new CoolError(E_ARGTYPE, "raise needs an err, got " + Values.describe(value));
  }

  public static Object raise(ErrorCode code) {
    throw new CoolError(code);
  }

  @NeverInline
  public static Object raiseWith(Slice slice, ErrorCode code, Object message) {
    throw new CoolError(code, Interpolation.interpolate(slice, message).toString());
  }

  /** Gives an error back if its code's bit is set in the mask, and raises it again if not. */
  @NeverInline
  public static CoolError caught(RuntimeException thrown, Slice slice, long mask) {
    RuntimeException raised = Arithmetic.asCoolError(thrown, slice);
    slice.charge(Ticks.CATCH);
    slice.watch();
    if (raised instanceof CoolError error && isAmong(error.code(), mask)) {
      return error;
    }
    throw raised;
  }

  /** What a {@code catch} gets as the message. */
  public static Object caughtMessage(Slice slice, Object message) {
    return valueOf(slice, (String) message);
  }

  public static boolean isAmong(ErrorCode code, long mask) {
    return (mask & maskOf(code)) != 0;
  }

  @SuppressWarnings("EnumOrdinal") // An error's ordinal is its number in COOL.
  public static long maskOf(ErrorCode code) {
    return 1L << code.ordinal();
  }

  /** Starts the {@code at} block whose resume point has this position. */
  @NeverInline
  public static void fork(Frame frame, Object time, int position, Object[] slots) {
    if (!(time instanceof Number seconds)) {
      throw new CoolError(E_ARGTYPE, "at needs a time in seconds, got " + Values.describe(time));
    }
    Slice slice = frame.slice();
    SavedFrame start = frame.save(position, slots).withLocks(List.of());
    slice.charge(Ticks.STORE_TASK + slots.length + start.ticksToStore());
    long millis = Math.round(seconds.doubleValue() * MILLIS_PER_SECOND);
    slice.vm().service(Timeline.class).fork(start, millis);
  }

  /** {@code state name;}, or with an empty name, {@code state null;}. */
  @NeverInline
  public static void enterState(Slice slice, WorldObject self, String name) {
    slice.charge(Ticks.STORE_TASK);
    slice.vm().service(Timeline.class).enterState(slice.world().get(self), name);
  }

  public static boolean stateEnded(Slice slice) {
    return slice.stateEnded();
  }

  /** Whether this is still the code of its state, or has been edited since it started. */
  @NeverInline
  public static boolean isCurrent(WorldObject self, Object routine) {
    Routine running = (Routine) routine;
    return running.equals(self.kind().state(running.key()));
  }
}
