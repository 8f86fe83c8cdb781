package permafrost.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;

/** Prints values as COOL source that reads back as the same value. */
public final class Literals {
  /** Floats of a magnitude between these print without an exponent. */
  private static final double SMALLEST_PLAIN = 1e-5;

  private static final double LARGEST_PLAIN = 1e16;

  private final StringBuilder out = new StringBuilder();
  private final long limit;

  private Literals(long limit) {
    this.limit = limit;
  }

  public static String print(Object value) {
    return abbreviate(value, Integer.MAX_VALUE);
  }

  /** The literal, cut after {@code limit} chars and ended with "..." if it is longer. */
  public static String abbreviate(Object value, int limit) {
    Literals printer = new Literals(limit);
    printer.value(value);
    StringBuilder out = printer.out;
    if (printer.isFull()) {
      return TextLayout.before(out.toString(), limit) + "...";
    }
    return out.toString();
  }

  /** What {@code tostr} gives: a string itself, an error's message, or else the literal. */
  public static String text(Object value) {
    if (value instanceof Container) {
      return print(value);
    } else if (value instanceof Double real) {
      return printFloat(real);
    }
    return value instanceof ErrorCode code ? code.message() : value.toString();
  }

  /** The shortest digits that read back. Java 17's own are not always those of later versions. */
  private static String printFloat(double real) {
    String shortest = NumberOutput.toString(real, /* useFastWriter= */ true);
    double magnitude = Math.abs(real);
    if (shortest.indexOf('E') < 0 || magnitude < SMALLEST_PLAIN || magnitude >= LARGEST_PLAIN) {
      return shortest.replace('E', 'e');
    }
    BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
    return digits.setScale(Math.max(1, digits.scale())).toPlainString();
  }

  private boolean isFull() {
    return out.length() > limit;
  }

  private void value(Object value) {
    if (value instanceof CoolList list) {
      list(list);
    } else if (value instanceof CoolMap map) {
      map(map);
    } else if (value instanceof CharSequence text) {
      string(text);
    } else {
      out.append(value instanceof Double real ? printFloat(real) : value);
    }
  }

  private void list(CoolList list) {
    out.append('{');
    for (int i = 0; i < list.size() && !isFull(); i++) {
      out.append(i == 0 ? "" : ", ");
      value(list.get(i));
    }
    out.append('}');
  }

  private void map(CoolMap map) {
    out.append('[');
    String separator = "";
    for (long at = map.next(0); at != Trie.END && !isFull(); at = map.next(at + 1)) {
      out.append(separator);
      value(map.keyAt(at));
      out.append(" => ");
      value(map.valueAt(at));
      separator = ", ";
    }
    out.append(']');
  }

  private void string(CharSequence text) {
    out.append('"');
    for (int i = 0; i < text.length() && !isFull(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '"', '\\' -> out.append('\\').append(c);
        case '\n' -> out.append("\\n");
        case '\t' -> out.append("\\t");
        default -> out.append(c);
      }
    }
    out.append('"');
  }
}
