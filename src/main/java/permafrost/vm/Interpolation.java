package permafrost.vm;

import java.util.Arrays;
import permafrost.value.Literals;
import permafrost.value.LongString;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/** Joins values into text, as they are shown to players. */
public final class Interpolation {
  private Interpolation() {}

  /** The text of a {@code $"..."} string. */
  @NeverInline
  public static Object interpolate(Slice slice, Object... parts) {
    // As with +, growing a long string in a loop must not copy it each time.
    if (parts.length > 1 && parts[0] instanceof LongString start) {
      Object rest = joinText(slice, Arrays.copyOfRange(parts, 1, parts.length));
      slice.reserve(start.length() + Values.size(rest));
      slice.chargeText(Strings.concatCost(start, rest));
      return Strings.concat(start, rest);
    }
    return joinText(slice, parts);
  }

  private static Object joinText(Slice slice, Object[] parts) {
    String[] shown = new String[parts.length];
    long length = 0;
    for (int i = 0; i < parts.length; i++) {
      Object part = parts[i];
      long size = Values.size(part);
      slice.charge(Strings.is(part) ? 0 : Ticks.INTERPOLATE_ELEMENT * (1 + size));
      shown[i] = Literals.text(part);
      length += shown[i].length();
      slice.reserve(length);
      slice.chargeText(shown[i].length());
    }
    return Strings.of(String.join("", shown));
  }
}
