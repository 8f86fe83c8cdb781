package permafrost.vm;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolError;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.WorldObject;

/**
 * A frame of a waiting task, as data. Its authority is worked out anew when it goes on, so a player
 * who has lost a role or an object meanwhile does not keep it.
 *
 * @param values one for each slot of the resume point
 */
@SuppressWarnings("ArrayRecordComponent") // Frames are never compared, and never change.
public record SavedFrame(
    Program program,
    ResumePoint point,
    Object[] values,
    WorldObject self,
    Object[] args,
    WorldObject caller,
    WorldObject callerAuthority,
    List<String> locks,
    Command command) {

  private static final int BYTES_PER_FRAME = 64;
  private static final int BYTES_PER_LOCK = 64;

  /** A stored frame wraps its values in a few levels of lists. */
  private static final int MAX_VALUE_DEPTH = Values.MAX_DEPTH - 5;

  public SavedFrame {
    assert Arrays.stream(values).allMatch(Container::isFrozen) : "a saved frame can still change";
  }

  public WorldObject authority() {
    return program.guard().authority(self, callerAuthority);
  }

  /** The payer of the first of these frames, innermost first, above a caller with that one. */
  public static @Nullable WorldObject payerOf(
      List<SavedFrame> frames, @Nullable WorldObject outer) {
    for (SavedFrame frame : frames) {
      WorldObject payer = frame.program.guard().payer(frame.authority(), frame.callerAuthority);
      if (payer != null) {
        return payer;
      }
    }
    return outer;
  }

  /** What it costs to save this frame. */
  public long ticksToStore() {
    return 1L + (values.length + args.length) / Ticks.SAVED_VALUES_PER_TICK;
  }

  public SavedFrame withLocks(List<String> names) {
    return new SavedFrame(
        program, point, values, self, args, caller, callerAuthority, names, command);
  }

  SavedFrame calledBy(WorldObject authority) {
    return new SavedFrame(program, point, values, self, args, caller, authority, locks, command);
  }

  /** Whether this is a call of a team's protected method by someone who is no longer on it. */
  boolean hasLostAccess() {
    return self.owner().isTeam() && !program.guard().admits(self, caller, callerAuthority);
  }

  /** Whether nothing has changed, as far as that can be told without comparing big values. */
  public boolean isSurelySameAs(SavedFrame other) {
    return program.equals(other.program)
        && point.position() == other.point.position()
        && self.equals(other.self)
        && caller.equals(other.caller)
        && callerAuthority.equals(other.callerAuthority)
        && locks.equals(other.locks)
        && command.equals(other.command)
        && areSurelySame(values, other.values)
        && areSurelySame(args, other.args);
  }

  private static boolean areSurelySame(Object[] these, Object[] those) {
    boolean same = these.length == those.length;
    for (int i = 0; same && these != those && i < these.length; i++) {
      same = these[i] == those[i] || (these[i] instanceof Long && these[i].equals(those[i]));
    }
    return same;
  }

  /** An estimate of the stored size. Raises E_QUOTA if the frame cannot be stored. */
  public long bytes() {
    long total = BYTES_PER_FRAME + bytesOf(values) + bytesOf(args) + command.length();
    for (String name : program.layout().localNames()) {
      total += name.length();
    }
    for (String lock : locks) {
      total += BYTES_PER_LOCK + lock.length();
    }
    return total;
  }

  private static long bytesOf(Object[] values) {
    long total = 0;
    for (Object value : values) {
      total += bytesOf(value);
    }
    return total;
  }

  /** The stored size of a value that a waiting task holds. Raises E_QUOTA if it cannot. */
  public static long bytesOf(Object value) {
    if (Values.depth(value) > MAX_VALUE_DEPTH) {
      throw new CoolError(
          E_QUOTA, "a waiting task cannot hold a value nested over " + MAX_VALUE_DEPTH + " deep");
    }
    return Long.BYTES + Values.footprint(value);
  }
}
