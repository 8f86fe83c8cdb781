package permafrost.vm;

import java.util.Arrays;
import permafrost.value.Literals;
import permafrost.value.LongString;
import permafrost.value.NeverInline;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/** Joins values into text, as they are shown to players. */
public final class Interpolation {
  private static final int USUAL_LENGTH = 64;

  /**
   * A part up to this long is added before the size is checked, and paid for with its neighbours.
   */
  private static final int SHORT_PART = 64;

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
    StringBuilder text = new StringBuilder(USUAL_LENGTH);
    long unpaid = 0;
    for (Object part : parts) {
      if (part instanceof String plain && plain.length() <= SHORT_PART) {
        text.append(plain);
        unpaid += plain.length() / Ticks.CHARACTERS_PER_TICK;
      } else if (part instanceof Long number) {
        int before = text.length();
        text.append(number.longValue());
        unpaid += Ticks.INTERPOLATE_ELEMENT + (text.length() - before) / Ticks.CHARACTERS_PER_TICK;
      } else {
        slice.charge(unpaid); // Code may catch what the next step raises, and try again.
        unpaid = 0;
        appendOther(slice, text, part);
      }
    }
    slice.charge(unpaid);
    slice.reserve(text.length());
    return Strings.of(text.toString());
  }

  @NeverInline
  private static void appendOther(Slice slice, StringBuilder text, Object part) {
    slice.charge(Strings.is(part) ? 0 : Ticks.INTERPOLATE_ELEMENT * (1 + Values.size(part)));
    String shown = Literals.text(part);
    slice.chargeText(shown.length());
    slice.reserve((long) text.length() + shown.length());
    text.append(shown);
  }
}
