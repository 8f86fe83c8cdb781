package permafrost.builtin;

import static permafrost.value.ErrorCode.E_RANGE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongSupplier;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.Literals;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.ForNums;
import permafrost.vm.Inlinable;
import permafrost.vm.Slice;

/** Numbers. Wherever a float is wanted, a num will do. */
public final class MathBuiltins {
  private static final int MOST_PLACES = 20;

  private MathBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the number without its sign.
      > abs(-3) => 3
      > abs(-0.5) => 0.5
      > abs(-9223372036854775807 - 1) raises E_RANGE
      """)
  public static Object abs(Object number) {
    if (number instanceof Long whole) {
      return abs(whole.longValue());
    }
    return Math.abs(real("abs", number));
  }

  @ForNums
  public static double abs(double number) {
    return Math.abs(number);
  }

  @ForNums
  public static long abs(long number) {
    if (number == Long.MIN_VALUE) {
      throw tooBig("abs");
    }
    return Math.abs(number);
  }

  @Builtin(
      doc =
          """
      Returns the least of its arguments, or of one list, by `<`.
      > min(3, 1.5, 2) => 1.5
      > min({"b", "A"}) => "A"
      > min({}) raises E_RANGE
      """)
  public static Object min(Slice slice, Object first, Object... rest) {
    return extreme(slice, "min", -1, first, rest);
  }

  @ForNums
  public static double min(double a, double b) {
    return a < b ? a : b;
  }

  @ForNums
  public static long min(long a, long b) {
    return Math.min(a, b);
  }

  @Builtin(
      doc =
          """
      Returns the greatest of its arguments, or of one list, by `<`.
      > max(3, 7, 2) => 7
      """)
  public static Object max(Slice slice, Object first, Object... rest) {
    return extreme(slice, "max", 1, first, rest);
  }

  @ForNums
  public static double max(double a, double b) {
    return a > b ? a : b;
  }

  @ForNums
  public static long max(long a, long b) {
    return Math.max(a, b);
  }

  @Builtin(
      doc =
          """
      Returns `number`, or the nearer of `low` and `high` if it is not between them.
      > clamp(120, 0, 100) => 100
      > clamp(1, 5, 0) raises E_RANGE
      """)
  public static Object clamp(Object number, Object low, Object high) {
    real("clamp", number);
    if (real("clamp", low) > real("clamp", high)) {
      throw Costs.outOfRange("clamp", "low must not be above high", CoolList.of(low, high));
    }
    if (Values.compare(number, low) < 0) {
      return low;
    }
    return Values.compare(number, high) > 0 ? high : number;
  }

  @Builtin(
      doc =
          """
      Returns the total of a list of numbers: a float if any of them is.
      > sum({1, 2, 3}) => 6
      > sum({1, 0.5}) => 1.5
      > sum({9223372036854775807, 1}) raises E_RANGE
      """)
  public static Object sum(Slice slice, CoolList numbers) {
    slice.charge(numbers.size());
    Object total = 0L;
    for (Object number : numbers) {
      if (total instanceof Long a && number instanceof Long b) {
        total = exactly("sum", () -> Math.addExact(a, b));
      } else {
        total = finite("sum", real("sum", total) + real("sum", number));
      }
    }
    return total;
  }

  @Builtin(
      doc =
          """
      Returns the greatest num that is not above the number.
      > floor(-1.5) => -2
      > floor(1.0e30) raises E_RANGE
      """)
  @Inlinable
  public static long floor(Object number) {
    return number instanceof Long n ? n : whole("floor", Math.floor(real("floor", number)));
  }

  @Builtin(
      doc =
          """
      Returns the least num that is not below the number.
      > ceil(1.2) => 2
      """)
  @Inlinable
  public static long ceil(Object number) {
    return number instanceof Long n ? n : whole("ceil", Math.ceil(real("ceil", number)));
  }

  @Builtin(
      doc =
          """
      Returns the nearest num, or the nearest float with so many decimal `places`. Halves go away
      from zero.
      > round(-2.5) => -3
      > round(2.675, 2) => 2.68
      """)
  public static long round(Object number) {
    if (number instanceof Long n) {
      return n;
    }
    double real = real("round", number);
    return Math.abs(real % 1) < 0.5
        ? whole("round", real)
        : (long) (real + Math.copySign(0.5, real));
  }

  @Builtin
  public static double round(Slice slice, Object number, long places) {
    return finite("round", decimal(slice, "round", number, places).doubleValue());
  }

  @Builtin(
      doc =
          """
      Returns the number as text with exactly so many decimal `places`, from 0 to 20.
      > format_number(2.5, 2) => "2.50"
      > format_number(7, 1) => "7.0"
      """)
  public static String formatNumber(Slice slice, Object number, long places) {
    return decimal(slice, "format_number", number, places).toPlainString();
  }

  @Builtin(
      doc =
          """
      Returns `base` to the power of `exponent`: a num if both are and the exponent is not negative.
      > pow(2, 62) => 4611686018427387904
      > pow(2, -1) => 0.5
      > pow(2, 63) raises E_RANGE
      """)
  public static Object pow(Slice slice, Object base, Object exponent) {
    slice.charge(Ticks.POWER);
    if (base instanceof Long b && exponent instanceof Long e && e >= 0) {
      return exactly("pow", () -> power(b, e));
    }
    return finite("pow", Math.pow(real("pow", base), real("pow", exponent)));
  }

  static double finite(String function, double result) {
    if (!Double.isFinite(result)) {
      throw new CoolError(E_RANGE, function + ": the result is undefined or too big for a float");
    }
    return result;
  }

  /** The float without its fraction. */
  static long whole(String function, double real) {
    if (real < -0x1p63 || real >= 0x1p63) {
      throw tooBig(function);
    }
    return (long) real;
  }

  private static double real(String function, Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw Costs.wrongType(function, "a num or float", value);
  }

  private static BigDecimal decimal(Slice slice, String function, Object number, long places) {
    real(function, number);
    if (places < 0 || places > MOST_PLACES) {
      throw Costs.outOfRange(function, "places must be from 0 to " + MOST_PLACES, places);
    }
    slice.charge(Ticks.ROUND_DECIMALS);
    // From the printed digits, so that 2.675 rounds as it reads and not as it is held in binary.
    return new BigDecimal(Literals.print(number)).setScale((int) places, RoundingMode.HALF_UP);
  }

  private static Object extreme(
      Slice slice, String function, int sign, Object first, Object[] rest) {
    boolean ofList = rest.length == 0 && first instanceof CoolList;
    Object[] others = ofList ? ((CoolList) first).toArray() : rest;
    if (ofList && others.length == 0) {
      throw Costs.outOfRange(function, "the list must not be empty", first);
    }
    slice.charge(others.length);
    Object best = ofList ? others[0] : first;
    for (Object other : others) {
      Costs.chargeElements(slice, Values.size(other));
      if (Integer.signum(Values.compare(other, best)) == sign) {
        best = other;
      }
    }
    return best;
  }

  private static long power(long base, long exponent) {
    if (exponent == 0) {
      return 1;
    }
    long half = power(base, exponent / 2);
    return Math.multiplyExact(Math.multiplyExact(half, half), exponent % 2 == 0 ? 1 : base);
  }

  static long exactly(String function, LongSupplier arithmetic) {
    try {
      return arithmetic.getAsLong();
    } catch (ArithmeticException e) {
      throw tooBig(function);
    }
  }

  private static CoolError tooBig(String function) {
    return new CoolError(E_RANGE, function + ": the result is too big for a num");
  }
}
