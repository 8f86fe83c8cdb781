package permafrost.vm;

import java.util.List;
import java.util.function.Function;
import permafrost.value.CoolError;

/**
 * A look at the frames of the running task. Compiled code keeps no record of its frames, so they
 * are unwound as for a wait, and resumed at once in the same slice. Code that never looks pays
 * nothing.
 *
 * <p>Unwinding ends at the start of the slice, or at an isolated call, whose Java frames could not
 * be resumed.
 *
 * @param depth that of the frame that looks
 * @param answer makes the built-in's result from the frames, innermost first
 */
public record StackInspection(int depth, Function<List<SavedFrame>, Object> answer) {

  /** What a built-in returns in order to look. */
  public static Suspension start(Frame frame, Function<List<SavedFrame>, Object> answer) {
    return new Suspension(new StackInspection(frame.depth(), answer));
  }

  /** Runs unwound code on past its inspections, and gives its result or a real wait. */
  public static Object resume(Slice slice, Suspension unwound) {
    Object result = unwound;
    while (result instanceof Suspension suspension
        && suspension.reason() instanceof StackInspection inspection) {
      List<SavedFrame> frames = suspension.frames();
      int depthBelow = inspection.depth - frames.size();
      result = Resumption.runAll(slice, frames, inspection.outcome(frames), depthBelow);
    }
    return result;
  }

  private Object outcome(List<SavedFrame> frames) {
    try {
      return answer.apply(frames);
    } catch (CoolError error) {
      return error;
    }
  }
}
