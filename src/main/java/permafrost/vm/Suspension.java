package permafrost.vm;

import java.util.ArrayList;
import java.util.List;

/**
 * What a call gives in place of a value when its task is going to wait. Each compiled frame that
 * gets one adds itself, and returns it in turn.
 */
public final class Suspension {
  private final Object reason;
  final List<SavedFrame> frames = new ArrayList<>(2);

  Suspension(Object reason) {
    this.reason = reason;
  }

  /** What the task waits for, in the scheduler's terms. */
  public Object reason() {
    return reason;
  }

  /** The frames, innermost first. */
  public List<SavedFrame> frames() {
    return frames;
  }
}
