package permafrost.builtin;

import permafrost.lang.Suggestions;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.vm.Builtin;
import permafrost.vm.Slice;

/** Searching and comparing strings. Case is ignored unless a function says otherwise. */
public final class SearchBuiltins {
  private SearchBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the position of the first `part` in `text`, or 0.
      > index("banana", "AN") => 2
      > index("banana", "AN", 1) => 0
      """)
  public static long index(String text, String part) {
    return index(text, part, 0);
  }

  @Builtin
  public static long index(String text, String part, long caseCounts) {
    String searched = caseCounts != 0 ? text : Strings.foldToFind(text, part);
    return position(text, Strings.search(searched, cased(part, caseCounts), 0));
  }

  @Builtin(
      doc =
          """
      Returns the position of the last `part` in `text`, or 0.
      > rindex("😀banana", "AN") => 5
      """)
  public static long rindex(String text, String part) {
    return rindex(text, part, 0);
  }

  @Builtin
  public static long rindex(String text, String part, long caseCounts) {
    int fromEnd =
        Strings.search(reversed(cased(text, caseCounts)), reversed(cased(part, caseCounts)), 0);
    return fromEnd < 0 ? 0 : position(text, text.length() - fromEnd - part.length());
  }

  @Builtin(
      doc =
          """
      Returns whether `text` starts with `part`.
      > starts_with("Lantern", "lan") => 1
      """)
  public static boolean startsWith(String text, String part) {
    return Strings.hasAt(text, 0, part);
  }

  @Builtin(
      doc =
          """
      Returns whether `text` ends with `part`.
      > ends_with("coins", "S") => 1
      """)
  public static boolean endsWith(String text, String part) {
    return Strings.hasAt(text, text.length() - part.length(), part);
  }

  @Builtin(
      doc =
          """
      Returns -1, 0 or 1 as `first` comes before, with or after `second`. Case counts.
      > strcmp("B", "a") => -1
      > strcmp("a", "a") => 0
      """)
  public static long strcmp(String first, String second) {
    int shorter = Math.min(first.length(), second.length());
    for (int i = 0; i < shorter; i++) {
      if (first.charAt(i) != second.charAt(i)) {
        return Integer.compare(first.codePointAt(i), second.codePointAt(i));
      }
    }
    return Integer.compare(first.length(), second.length());
  }

  @Builtin(
      doc =
          """
      Returns whether a word of `text` starts with the first word of `typed`. Words are parted by
      blanks, or by the first character of `separator`.
      > match("red rubber ball", "rub") => 1
      > match("foobar", "oba") => 0
      > match("north;n", "n;x", ";") => 1
      """)
  public static boolean match(Slice slice, String text, String typed) {
    return match(slice, text, typed, " ");
  }

  @Builtin
  public static boolean match(Slice slice, String text, String typed, String separator) {
    String between = firstCharacter("match", separator);
    CoolList typedWords = StringBuiltins.explode(slice, typed, between);
    String start = typedWords.isEmpty() ? "" : typedWords.get(0).toString();
    for (Object word : StringBuiltins.explode(slice, text, between)) {
      if (startsWith(word.toString(), start)) {
        return true;
      }
    }
    return false;
  }

  @Builtin(
      doc =
          """
      Like `match`, but a word of `text` must equal the whole of `typed`.
      > match_full("red ball", "BALL") => 1
      > match_full("red ball", "bal") => 0
      """)
  public static boolean matchFull(Slice slice, String text, String typed) {
    return matchFull(slice, text, typed, " ");
  }

  @Builtin
  public static boolean matchFull(Slice slice, String text, String typed, String separator) {
    String between = firstCharacter("match_full", separator);
    int start = 0;
    while (typed.startsWith(between, start)) {
      start += between.length();
    }
    return StringBuiltins.explode(slice, text, between).indexOf(typed.substring(start)) >= 0;
  }

  @Builtin(
      doc =
          """
      Returns how many characters must be added, removed, replaced or swapped with a neighbour to
      turn one string into the other.
      > edit_distance("kitten", "Sitting") => 3
      > edit_distance("look", "loko") => 1
      """)
  public static long editDistance(Slice slice, String first, String second) {
    Costs.chargeElements(slice, (first.length() + 2L) * (second.length() + 2L));
    return Suggestions.distance(Strings.fold(first), Strings.fold(second));
  }

  private static String cased(String text, long caseCounts) {
    return caseCounts != 0 ? text : Strings.fold(text);
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static long position(String text, int offset) {
    return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
  }

  private static String firstCharacter(String function, String separator) {
    if (separator.isEmpty()) {
      throw Costs.wrongType(function, "a separator", separator);
    }
    return Character.toString(separator.codePointAt(0));
  }
}
