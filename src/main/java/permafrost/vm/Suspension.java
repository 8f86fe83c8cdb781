package permafrost.vm;

import java.util.ArrayList;
import java.util.List;

/** Unwinds a task that is going to wait. Each compiled frame adds itself on the way out. */
public final class Suspension extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Object reason;
  final transient List<SavedFrame> frames = new ArrayList<>(2);

  Suspension(Object reason) {
    super(null, null, false, false);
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
