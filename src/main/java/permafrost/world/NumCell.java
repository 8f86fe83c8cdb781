package permafrost.world;

/**
 * Stands in for the value of a num variable that the open savepoint has written, so that writing it
 * again allocates nothing. A cell belongs to one state, and none outlives a copy or a commit.
 */
public final class NumCell {
  long value;

  NumCell(long value) {
    this.value = value;
  }

  /** Only for a cell that {@link Slot#writeNum} gave, with no savepoint or commit since. */
  public static void set(long value, Object cell) {
    ((NumCell) cell).value = value;
  }

  /** Whether what {@link Slot#peek} gave is a num. */
  public static boolean holdsNum(Object peeked) {
    return peeked instanceof NumCell || peeked instanceof Long;
  }

  /** The value of what {@link Slot#peek} gave. */
  public static Object unwrap(Object peeked) {
    return peeked instanceof NumCell cell ? (Object) cell.value : peeked;
  }

  public static long numIn(Object peeked) {
    return peeked instanceof NumCell cell ? cell.value : (Long) peeked;
  }
}
