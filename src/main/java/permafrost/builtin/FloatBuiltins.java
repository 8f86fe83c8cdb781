package permafrost.builtin;

import static permafrost.builtin.MathBuiltins.finite;

import permafrost.vm.Builtin;
import permafrost.vm.Inlinable;

/** Roots, logarithms and angles. Each takes a num or a float, and returns a float. */
public final class FloatBuiltins {
  private FloatBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the square root. Like `exp` and `log`, it raises E_RANGE if no float is the answer.
      > sqrt(9) => 3.0
      > sqrt(-1) raises E_RANGE
      """)
  @Inlinable
  public static double sqrt(double number) {
    return finite("sqrt", Math.sqrt(number));
  }

  @Builtin(
      doc =
          """
      Returns e to the power of the number.
      > exp(0) => 1.0
      """)
  public static double exp(double number) {
    return finite("exp", Math.exp(number));
  }

  @Builtin(
      doc =
          """
      Returns the natural logarithm.
      > log(1) => 0.0
      > log(0) raises E_RANGE
      """)
  public static double log(double number) {
    return finite("log", Math.log(number));
  }

  @Builtin(
      doc =
          """
      Returns the logarithm to base 10.
      > log10(1000) => 3.0
      """)
  public static double log10(double number) {
    return finite("log10", Math.log10(number));
  }

  @Builtin(
      doc =
          """
      Returns the ratio of a circle's circumference to its diameter.
      > pi() => 3.141592653589793
      """)
  @Inlinable
  public static double pi() {
    return Math.PI;
  }

  @Builtin(
      doc =
          """
      Returns the sine of an angle.
      > sin(0) => 0.0
      """)
  public static double sin(double radians) {
    return Math.sin(radians);
  }

  @Builtin(
      doc =
          """
      Returns the cosine of an angle.
      > cos(0) => 1.0
      """)
  public static double cos(double radians) {
    return Math.cos(radians);
  }

  @Builtin(
      doc =
          """
      Returns the tangent of an angle.
      > round(tan(pi() / 4), 6) => 1.0
      """)
  public static double tan(double radians) {
    return Math.tan(radians);
  }

  @Builtin(
      doc =
          """
      Returns the angle from the x axis to the point (`x`, `y`), in radians from -pi to pi.
      > atan2(0, -1) == pi() => 1
      """)
  public static double atan2(double y, double x) {
    return Math.atan2(y, x);
  }
}
