package permafrost.vm;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import permafrost.value.CoolError;
import permafrost.world.Payers;
import permafrost.world.WorldObject;

/**
 * Wakes saved frames, innermost first: each frame's result, or its error, is what the call in the
 * next one gives. A task that soon waits again thus never touches its outer frames.
 */
public final class Resumption {
  private final SavedFrame frame;
  private final Object[] slots;
  private final Object outcome;

  private Resumption(SavedFrame frame, Object outcome) {
    this.frame = frame;
    this.outcome = outcome;
    slots = new Object[frame.program().layout().slotCount()];
    Arrays.fill(slots, 0L);
    int[] saved = frame.point().slots();
    for (int i = 0; i < saved.length; i++) {
      slots[saved[i]] = frame.values()[i];
    }
  }

  /**
   * Runs the frames, and gives their result, or a {@link Suspension} if they wait again.
   *
   * @param outcome a value, or the {@link CoolError} to raise, for the innermost call
   */
  public static Object resume(Slice slice, List<SavedFrame> frames, Object outcome) {
    if (slice.world().teams().isEmpty()) {
      return runAll(slice, frames, outcome, 0);
    }
    List<SavedFrame> current = Authority.asMembershipNowIs(slice.world(), frames);
    for (SavedFrame frame : current) {
      if (frame.hasLostAccess()) {
        String method = frame.program().routine().name();
        return runAll(
            slice,
            current,
            AuthorityError.ofProtected(method, frame.self(), frame.callerAuthority()),
            0);
      }
    }
    return runAll(slice, current, outcome, 0);
  }

  /** Runs frames above so many others, which have not been unwound. */
  static Object runAll(Slice slice, List<SavedFrame> frames, Object outcome, int depthBelow) {
    Payers payers = slice.world().payers();
    Object latest = outcome;
    for (int i = 0; i < frames.size(); i++) {
      Resumption resumption = new Resumption(frames.get(i), latest);
      int depth = depthBelow + frames.size() - i;
      WorldObject payer = SavedFrame.payerOf(frames.subList(i, frames.size()), null);
      try {
        latest = payers.whilePaying(payer, () -> resumption.run(slice, depth));
      } catch (CoolError error) {
        latest = error;
      }
      if (latest instanceof Suspension suspension) {
        suspension.frames.addAll(frames.subList(i + 1, frames.size()));
        return suspension;
      }
    }
    if (latest instanceof CoolError error) {
      throw error;
    }
    return latest;
  }

  private Object run(Slice slice, int depth) {
    slice.resumption = this;
    slice.setCommand(frame.command());
    slice.charge(frame.program().guard().ticks());
    return frame
        .program()
        .resumingCode()
        .call(slice, frame.self(), frame.args(), frame.caller(), frame.callerAuthority(), depth);
  }

  // Compiled code calls the rest, before it runs anything that could wake another frame.

  public static Resumption of(Slice slice) {
    return Objects.requireNonNull(slice.resumption);
  }

  public WorldObject authority() {
    return frame.authority();
  }

  public int position() {
    return frame.point().position();
  }

  public Object slot(int index) {
    return slots[index];
  }

  public void restoreLocks(Frame into) {
    into.setLocks(frame.locks());
  }

  /** What the call that waited gives or raises. */
  public Object result() {
    if (outcome instanceof CoolError error) {
      throw error;
    }
    return outcome;
  }
}
