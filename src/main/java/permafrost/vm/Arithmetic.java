package permafrost.vm;

import static permafrost.value.ErrorCode.E_DIV;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TYPE;

import permafrost.value.Container;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.NeverInline;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/**
 * The arithmetic and comparison operators. Each has a form on {@code long}, and most one on {@code
 * double}, for when the compiler knows or has checked the types of the operands; and a general form
 * that is built on those.
 */
public final class Arithmetic {
  private Arithmetic() {}

  // The JIT compiler inlines methods as short as these even into code that is otherwise too big.
  // What they throw on overflow becomes E_RANGE where it is first caught; see asCoolError.

  public static long add(long a, long b) {
    return Math.addExact(a, b);
  }

  public static double add(double a, double b) {
    return real(a + b);
  }

  @NeverInline
  public static Object add(Slice slice, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return add(x, y);
    } else if (a instanceof Double x && b instanceof Double y) {
      return add(x, y);
    }
    return Strings.is(a) && Strings.is(b) ? concatenate(slice, a, b) : addOthers(slice, a, b);
  }

  private static Object concatenate(Slice slice, Object a, Object b) {
    slice.reserve(Values.size(a) + Values.size(b));
    slice.chargeText(Strings.concatCost(a, b));
    return Strings.concat(a, b);
  }

  private static Object addOthers(Slice slice, Object a, Object b) {
    if (a instanceof CoolList list) {
      return Containers.setAdd(slice, list, b);
    }
    requireNumbers("+", a, b);
    return add(toDouble(a), toDouble(b));
  }

  public static long subtract(long a, long b) {
    return Math.subtractExact(a, b);
  }

  public static double subtract(double a, double b) {
    return real(a - b);
  }

  @NeverInline
  public static Object subtract(Slice slice, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return subtract(x, y);
    } else if (a instanceof Double x && b instanceof Double y) {
      return subtract(x, y);
    }
    if (a instanceof CoolList list) {
      return Containers.setRemove(slice, list, b);
    }
    requireNumbers("-", a, b);
    return subtract(toDouble(a), toDouble(b));
  }

  public static long multiply(long a, long b) {
    return Math.multiplyExact(a, b);
  }

  public static double multiply(double a, double b) {
    return real(a * b);
  }

  @NeverInline
  public static Object multiply(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return multiply(x.longValue(), y.longValue());
    }
    requireNumbers("*", a, b);
    return multiply(toDouble(a), toDouble(b));
  }

  public static long divide(long a, long b) {
    if (b == 0) {
      throw new CoolError(E_DIV);
    }
    return b == -1 ? negate(a) : a / b;
  }

  public static double divide(double a, double b) {
    return real(a / divisor(b));
  }

  @NeverInline
  public static Object divide(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return divide(x.longValue(), y.longValue());
    }
    requireNumbers("/", a, b);
    return divide(toDouble(a), toDouble(b));
  }

  public static long remainder(long a, long b) {
    if (b == 0) {
      throw new CoolError(E_DIV);
    }
    return a % b;
  }

  @NeverInline
  public static Object remainder(Slice slice, Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return remainder(x, y);
    }
    requireNumbers("%", a, b);
    // The remainder of floats takes a step for each power of two between them.
    slice.charge(
        Math.max(0, Math.getExponent(toDouble(a)) - Math.getExponent(divisor(toDouble(b)))) / 4);
    return real(toDouble(a) % toDouble(b));
  }

  public static long negate(long a) {
    return subtract(0, a);
  }

  public static double negate(double a) {
    return 0.0 - a;
  }

  @NeverInline
  public static Object negate(Object a) {
    if (a instanceof Long x) {
      return negate(x.longValue());
    }
    if (a instanceof Double x) {
      return negate(x.doubleValue());
    }
    throw new CoolError(E_TYPE, "cannot negate " + Values.describe(a));
  }

  public static boolean equal(long a, long b) {
    return a == b;
  }

  public static boolean equal(double a, double b) {
    return a == b;
  }

  public static boolean equal(Slice slice, Object a, Object b) {
    return a == b || equalValues(slice, a, b);
  }

  @NeverInline
  private static boolean equalValues(Slice slice, Object a, Object b) {
    chargeComparison(slice, a, b);
    return Values.equal(a, b);
  }

  public static boolean less(long a, long b) {
    return a < b;
  }

  public static boolean less(double a, double b) {
    return a < b;
  }

  public static boolean less(Slice slice, Object a, Object b) {
    return (a instanceof Long x && b instanceof Long y) ? x < y : compare(slice, a, b) < 0;
  }

  public static boolean greater(long a, long b) {
    return a > b;
  }

  public static boolean greater(double a, double b) {
    return a > b;
  }

  public static boolean greater(Slice slice, Object a, Object b) {
    return (a instanceof Long x && b instanceof Long y) ? x > y : compare(slice, a, b) > 0;
  }

  public static boolean isTrue(long a) {
    return a != 0;
  }

  public static boolean isTrue(Object a) {
    return a instanceof Long number ? number != 0 : isOtherTrue(a);
  }

  @NeverInline
  private static boolean isOtherTrue(Object a) {
    return Values.isTrue(a);
  }

  public static boolean not(boolean truth) {
    return !truth;
  }

  /** A float as a value: finite, and never negative zero, which would print and hash apart. */
  public static double real(double number) {
    if (!Double.isFinite(number)) {
      throw tooBigForFloat();
    }
    return number + 0.0;
  }

  @NeverInline
  private static CoolError tooBigForFloat() {
    return new CoolError(E_RANGE, "the result does not fit in a float");
  }

  @NeverInline
  private static int compare(Slice slice, Object a, Object b) {
    chargeComparison(slice, a, b);
    return Values.compare(a, b);
  }

  private static void chargeComparison(Slice slice, Object a, Object b) {
    long size = Values.size(a);
    if (size >= Ticks.CHARACTERS_PER_TICK || a instanceof Container) {
      slice.charge(Containers.comparisonTicks(a, Math.min(size, Values.size(b))));
    }
  }

  private static void requireNumbers(String operator, Object a, Object b) {
    if (!(Values.isNumber(a) && Values.isNumber(b))) {
      throw new CoolError(
          E_TYPE,
          "cannot apply " + operator + " to " + Values.describe(a) + " and " + Values.describe(b));
    }
  }

  private static double toDouble(Object number) {
    return number instanceof Double real ? real : (double) (Long) number;
  }

  private static double divisor(double number) {
    if (number == 0) {
      throw new CoolError(E_DIV);
    }
    return number;
  }

  /** Gives the COOL error for an overflow, and any other exception as it is. */
  static RuntimeException asCoolError(RuntimeException thrown, Slice slice) {
    if (!(thrown instanceof ArithmeticException)) {
      return thrown;
    }
    slice.spend(Ticks.OVERFLOW);
    return new CoolError(E_RANGE, "the result does not fit in a num");
  }
}
