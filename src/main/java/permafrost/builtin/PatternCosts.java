package permafrost.builtin;

import static permafrost.value.ErrorCode.E_QUOTA;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.stream.IntStream;
import permafrost.value.CoolError;
import permafrost.value.Ticks;
import permafrost.vm.Slice;

/**
 * Reads the text of a regular expression for the most that compiling it could cost. RE2/J matches
 * in linear time, but puts no bound on compiling: {@code (a{1000}){1000}} is a million
 * instructions.
 */
final class PatternCosts {
  /**
   * A pattern whose estimated size is past this is refused without compiling it. The estimate can
   * be far too high, so this is well above the limit on the real size.
   */
  private static final int LARGEST_ESTIMATE = 100_000;

  private static final Pattern COUNT = Pattern.compile("\\{(?:\\d+,)?0*(\\d{1,9}),?\\}");
  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern ESCAPE =
      Pattern.compile("(?s)\\\\(?:x\\{0*([0-9a-fA-F]{1,6})\\}|(.))");

  private PatternCosts() {}

  /** Raises E_QUOTA if the pattern could be far too big. */
  static void chargeToCompile(Slice slice, String source) {
    slice.charge((long) Ticks.REGEX_CHARACTER * (source.length() + 1));
    slice.charge(10 * estimateProgram(source));
    chargeForClasses(slice, source);
  }

  /**
   * The most instructions that a pattern could compile to. A repeat count after a plain character
   * adds to the size; any other is taken to multiply it all.
   */
  private static long estimateProgram(String source) {
    long size = source.length();
    long factor = 1;
    for (Matcher count = COUNT.matcher(source); count.find(); ) {
      long times = Math.max(1, Long.parseLong(count.group(1)));
      if (count.start() > 0 && ")E}?*+".indexOf(source.charAt(count.start() - 1)) >= 0) {
        factor *= times;
      } else {
        size += times;
      }
      if (factor > LARGEST_ESTIMATE || size * factor > LARGEST_ESTIMATE) {
        throw tooComplex();
      }
    }
    return size * factor;
  }

  /**
   * Pays for Unicode classes, and for ranges that ignore case, which are walked letter by letter.
   */
  private static void chargeForClasses(Slice slice, String source) {
    boolean ignoresCase = IGNORES_CASE.matcher(source).find();
    int[] points = unescape(slice, source);
    for (int i = 0; ignoresCase && i < points.length; i++) {
      boolean range = points[i] == '-' && i > 0 && i + 1 < points.length;
      int low = range ? points[i - 1] : points[i];
      int high = range ? points[i + 1] : points[i];
      slice.charge(3L * Math.max(0, Math.min(high, 0x1FFFF) - low));
    }
  }

  /** The code points of the pattern, with each escape as one. */
  private static int[] unescape(Slice slice, String source) {
    IntStream.Builder points = IntStream.builder();
    int done = 0;
    for (Matcher escape = ESCAPE.matcher(source); escape.find(); done = escape.end()) {
      String hex = escape.group(1);
      int point = hex == null ? source.codePointAt(escape.start(2)) : Integer.parseInt(hex, 16);
      if (hex == null && (point == 'p' || point == 'P')) {
        slice.charge(Ticks.REGEX_UNICODE_CLASS);
      }
      source.substring(done, escape.start()).codePoints().forEach(points);
      points.add(point);
    }
    source.substring(done).codePoints().forEach(points);
    return points.build().toArray();
  }

  static CoolError tooComplex() {
    return new CoolError(E_QUOTA, "the pattern is too complex; try smaller repeat counts");
  }
}
