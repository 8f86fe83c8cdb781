package permafrost.builtin;

import permafrost.vm.Builtin;
import permafrost.vm.Inlinable;

/** A num as 64 bits, in two's complement. */
public final class BitBuiltins {
  private BitBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the bits that are set in both nums.
          > bit_and(12, 10) => 8
          > bit_and(-1, 255) => 255
          > bit_and(1.0, 1) raises E_ARGTYPE
          """)
  @Inlinable
  public static long bitAnd(long a, long b) {
    return a & b;
  }

  @Builtin(
      doc =
          """
          Returns the bits that are set in either num.
          > bit_or(12, 10) => 14
          """)
  @Inlinable
  public static long bitOr(long a, long b) {
    return a | b;
  }

  @Builtin(
      doc =
          """
          Returns the bits that are set in just one of the nums.
          > bit_xor(12, 10) => 6
          """)
  @Inlinable
  public static long bitXor(long a, long b) {
    return a ^ b;
  }

  @Builtin(
      doc =
          """
          Returns the num with each of its 64 bits flipped.
          > bit_not(0) => -1
          > bit_and(15, bit_not(4)) => 11
          """)
  @Inlinable
  public static long bitNot(long bits) {
    return ~bits;
  }

  @Builtin(
      doc =
          """
          Moves the bits up by `places`, from 0 to 63. Those that pass the top are lost.
          > shift_left(1, 4) => 16
          > shift_left(3, 63) => -9223372036854775808
          > shift_left(1, 64) raises E_RANGE
          """)
  @Inlinable
  public static long shiftLeft(long bits, long places) {
    return bits << checked("shift_left", places);
  }

  @Builtin(
      doc =
          """
          Moves the bits down by `places`, from 0 to 63. A negative num stays negative.
          > shift_right(20, 2) => 5
          > shift_right(-5, 1) => -3
          > shift_right(1, -1) raises E_RANGE
          """)
  @Inlinable
  public static long shiftRight(long bits, long places) {
    return bits >> checked("shift_right", places);
  }

  private static long checked(String function, long places) {
    if (places < 0 || places >= Long.SIZE) {
      throw Costs.outOfRange(function, "places must be from 0 to 63", places);
    }
    return places;
  }
}
