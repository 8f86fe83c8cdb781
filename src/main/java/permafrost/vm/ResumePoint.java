package permafrost.vm;

import permafrost.value.Container;

/**
 * A place where a frame can wait, or where an {@code at} block starts.
 *
 * @param id where its call or block ends in the source, which is how a stored frame names it
 * @param position its number in the plan
 * @param slots the slots that hold a value there: each local, then each pending operand
 */
@SuppressWarnings("ArrayRecordComponent") // Points are compared by identity, if at all.
public record ResumePoint(int id, int position, int line, int[] slots) {
  /** The values that matter here, out of those of all the slots. */
  Object[] pick(Object[] allSlots) {
    Object[] values = slots.length == 0 ? Code.NO_ARGUMENTS : new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      values[i] = Container.share(allSlots[slots[i]]);
    }
    return values;
  }
}
