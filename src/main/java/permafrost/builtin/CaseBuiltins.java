package permafrost.builtin;

import java.util.Locale;
import java.util.function.UnaryOperator;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Slice;

/** Letter case, by Unicode's rules for no particular language. Styles are kept. */
public final class CaseBuiltins {
  private static final int CASE_RUN = 64;

  private CaseBuiltins() {}

  @Builtin(
      doc =
          """
      Returns `text` in lower case.
      > tolower("ÉCU") => "écu"
      """)
  public static String tolower(Slice slice, String text) {
    return changeCase(slice, text, part -> part.toLowerCase(Locale.ROOT));
  }

  @Builtin(
      doc =
          """
      Returns `text` in capitals.
      > toupper("Straße") => "STRASSE"
      > toupper(style("a", "red")) == style("A", "red") => 1
      """)
  public static String toupper(Slice slice, String text) {
    return changeCase(slice, text, part -> part.toUpperCase(Locale.ROOT));
  }

  @Builtin(
      doc =
          """
      Returns `text` with its first character in capitals, and the rest as it was.
      > capitalize("élan of McCoy") => "Élan of McCoy"
      > unstyle(capitalize(style("ruby", "red"))) => "Ruby"
      """)
  public static String capitalize(String text) {
    int first = 0;
    while (first < text.length() && Styles.codeEnd(text, first) > first) {
      first = Styles.codeEnd(text, first);
    }
    if (first == text.length()) {
      return text;
    }
    int letter = text.codePointAt(first);
    if (Character.toTitleCase(letter) == letter) {
      return text;
    }
    return text.substring(0, first)
        + Character.toString(Character.toTitleCase(letter))
        + text.substring(first + Character.charCount(letter));
  }

  /** Changes all but the style codes, which must keep their small final "m". */
  private static String changeCase(Slice slice, String text, UnaryOperator<String> change) {
    slice.chargeText(2L * text.length());
    if (Strings.isAscii(text) && Styles.plainLength(text) == text.length()) {
      return change.apply(text);
    }
    StringBuilder result = new StringBuilder(text.length());
    int start = 0;
    while (start < text.length()) {
      int end = Styles.codeEnd(text, start);
      if (end > start) {
        result.append(text, start, end);
      } else {
        end = endOfRun(text, start);
        String run = text.substring(start, end);
        slice.charge(Ticks.SPECIAL_CASING * countSpecial(run));
        result.append(change.apply(run));
      }
      start = end;
    }
    return result.toString();
  }

  /**
   * Where to stop for the next piece of a change of case. Java's own takes quadratic time on a long
   * run of "ß" or "Σ", so it gets a few words at a time.
   */
  private static int endOfRun(String text, int start) {
    int end = start + 1;
    while (end < text.length() && Styles.codeEnd(text, end) == end) {
      boolean between = text.charAt(end) == ' ' && end - start >= CASE_RUN / 2;
      if (between || (end - start >= CASE_RUN && !Character.isLowSurrogate(text.charAt(end)))) {
        break;
      }
      end++;
    }
    return end;
  }

  private static long countSpecial(String run) {
    long count = 0;
    for (int i = 0; i < run.length(); i++) {
      count += isSpecial(run.charAt(i)) ? 1 : 0;
    }
    return count;
  }

  /** Whether Java's change of case may leave its quick path for this char. */
  private static boolean isSpecial(int c) {
    return c == 'Σ' || c == 'İ' || (Character.isLowerCase(c) && Character.toUpperCase(c) == c);
  }
}
