package permafrost.vm;

import static permafrost.value.ErrorCode.E_INTERNAL;
import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_TICKS;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import permafrost.value.CoolError;
import permafrost.value.ErrorCode;

/**
 * Why a slice or an isolated call was undone.
 *
 * @param calls the frames that it left, innermost first
 * @param outOfTicks whether it spent its budget, rather than raising an error
 * @param hint works out what to try, if anything, for a traceback
 * @param remotePlaces the frames that it left in other worlds before those, in words
 */
public record Failure(
    ErrorCode code,
    String message,
    List<Traceback.Call> calls,
    boolean outOfTicks,
    Supplier<@Nullable String> hint,
    List<String> remotePlaces) {

  public Failure(ErrorCode code, String message, List<Traceback.Call> calls, boolean outOfTicks) {
    this(code, message, calls, outOfTicks, () -> null, List.of());
  }

  /** An error that was raised in another world. */
  public static Failure remote(
      ErrorCode code, String message, List<String> places, List<Traceback.Call> calls) {
    return new Failure(code, message, calls, false, () -> null, places);
  }

  /** Describes anything that was thrown out of world code. */
  public static Failure of(Slice slice, Throwable thrown) {
    List<Traceback.Call> calls = slice.tracebackOf(thrown).calls;
    if (thrown instanceof UnknownName unknown) {
      return new Failure(
          unknown.code(), unknown.getMessage(), calls, false, unknown.hint, List.of());
    }
    if (thrown instanceof AuthorityError denial) {
      Vm vm = slice.vm();
      return new Failure(
          denial.code(),
          denial.getMessage(),
          calls,
          false,
          () -> denial.explain(vm, calls),
          List.of());
    }
    if (thrown instanceof RemoteError error) {
      return remote(error.code(), error.getMessage(), error.places, calls);
    }
    if (thrown instanceof CoolError error) {
      return new Failure(error.code(), String.valueOf(error.getMessage()), calls, false);
    }
    if (thrown instanceof OutOfTicks) {
      return new Failure(E_TICKS, E_TICKS.message(), calls, true);
    }
    if (thrown instanceof StackOverflowError) {
      return new Failure(E_MAXREC, "calls nest too deep for the Java stack", calls, false);
    }
    LoggerFactory.getLogger(Failure.class).error("A fault in the server stopped a task", thrown);
    return new Failure(E_INTERNAL, "a fault in the server: " + placeOf(thrown), calls, false);
  }

  /** A command of the jar keeps no log, so this is all that it can show. It quotes no data. */
  private static String placeOf(Throwable fault) {
    StackTraceElement[] frames = fault.getStackTrace();
    return fault.getClass().getSimpleName() + (frames.length == 0 ? "" : " at " + frames[0]);
  }
}
