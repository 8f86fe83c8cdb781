package permafrost.world;

import permafrost.value.Container;
import permafrost.value.NeverInline;

/**
 * A <i>cell</i> stands in for the value of a num or float variable that the open savepoint has
 * written, so that writing it again allocates nothing. A cell belongs to one state, and none
 * outlives a copy or a commit.
 *
 * <p>The methods here take what {@link Slot#peek} gave, which is a cell or any value.
 */
public final class Cells {
  /** The cell of a num variable. */
  public static final class OfNum {
    long value;

    OfNum(long value) {
      this.value = value;
    }
  }

  /** The cell of a float variable. */
  public static final class OfFloat {
    double value;

    OfFloat(double value) {
      this.value = value;
    }
  }

  private Cells() {}

  /** Only for a cell that a {@link Slot} gave for writing, with no savepoint or commit since. */
  public static void set(long value, Object cell) {
    ((OfNum) cell).value = value;
  }

  public static void set(double value, Object cell) {
    ((OfFloat) cell).value = value;
  }

  public static Object unwrap(Object peeked) {
    if (peeked instanceof OfNum cell) {
      return cell.value;
    }
    return peeked instanceof OfFloat cell ? (Object) cell.value : peeked;
  }

  /** Like {@link #unwrap}, but quick only if the value is of this class, which is no number's. */
  public static Object unwrapUnless(Object peeked, Class<?> likely) {
    return likely.isInstance(peeked) ? peeked : unwrapAndFreeze(peeked);
  }

  @NeverInline
  private static Object unwrapAndFreeze(Object peeked) {
    return Container.share(unwrap(peeked));
  }

  public static boolean holdsNum(Object peeked) {
    return peeked instanceof OfNum || peeked instanceof Long;
  }

  public static long numIn(Object peeked) {
    return peeked instanceof OfNum cell ? cell.value : (Long) peeked;
  }

  public static boolean holdsFloat(Object peeked) {
    return peeked instanceof Double || peeked instanceof OfFloat;
  }

  public static boolean holdsNumber(Object peeked) {
    return holdsFloat(peeked) || holdsNum(peeked);
  }

  /** A num or a float, as a float. */
  public static double floatIn(Object peeked) {
    if (peeked instanceof Double real) {
      return real;
    }
    return peeked instanceof OfFloat cell ? cell.value : (double) numIn(peeked);
  }
}
