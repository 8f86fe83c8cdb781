package permafrost.builtin;

import permafrost.value.CoolList;
import permafrost.value.Graphemes;
import permafrost.value.Strings;
import permafrost.value.TextLayout;
import permafrost.value.Ticks;
import permafrost.value.Typography;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Slice;

/** Strings: cutting, joining and changing them. */
public final class StringBuiltins {
  private StringBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the pieces of `text` between each `separator` (a blank by default), leaving out empty
      ones. Case counts.
      > explode(" take  the lamp") => {"take", "the", "lamp"}
      > explode("a, b, ", ", ") => {"a", "b"}
      > explode("a", "") raises E_RANGE
      """)
  public static CoolList explode(Slice slice, String text) {
    return explode(slice, text, " ");
  }

  @Builtin
  public static CoolList explode(Slice slice, String text, String separator) {
    return cut(slice, "explode", text, separator, /* keepEmpty= */ false);
  }

  @Builtin(
      doc =
          """
      Like `explode`, but keeps empty pieces, so that `join` undoes it.
      > split("a,,b,", ",") => {"a", "", "b", ""}
      """)
  public static CoolList split(Slice slice, String text, String separator) {
    return cut(slice, "split", text, separator, /* keepEmpty= */ true);
  }

  @Builtin(
      doc =
          """
      Returns the lines of `text`. A final line break does not start another.
      > lines("one\\n\\ntwo\\n") => {"one", "", "two"}
      > lines("") => {}
      """)
  public static CoolList lines(Slice slice, String text) {
    CoolList lines = split(slice, text, "\n");
    return text.isEmpty() || text.endsWith("\n") ? lines.remove(lines.size() - 1) : lines;
  }

  @Builtin(
      doc =
          """
      Returns the elements as `tostr` gives them, with `separator` (a blank by default) between.
      > join({"take", 2, "coins"}) => "take 2 coins"
      > join({"a", "b"}, ", ") => "a, b"
      """)
  public static String join(Slice slice, CoolList list) {
    return join(slice, list, " ");
  }

  @Builtin
  public static String join(Slice slice, CoolList list, String separator) {
    StringBuilder joined = new StringBuilder();
    for (int i = 0; i < list.size(); i++) {
      Object text = ConversionBuiltins.tostr(slice, list.get(i));
      String before = i == 0 ? "" : separator;
      Costs.reserveMore(slice, joined, before.length() + Values.size(text));
      joined.append(before).append(text);
    }
    return joined.toString();
  }

  @Builtin(
      doc =
          """
      Returns `text` with `replacement` in place of each `part`, from left to right. Case is ignored
      unless `case_counts`.
      > strsub("%N waves. %n grins.", "%n", "Ann") => "Ann waves. Ann grins."
      > strsub("aAa", "a", "-", true) => "-A-"
      """)
  public static String strsub(Slice slice, String text, String part, String replacement) {
    return strsub(slice, text, part, replacement, /* caseCounts= */ false);
  }

  @Builtin
  public static String strsub(
      Slice slice, String text, String part, String replacement, boolean caseCounts) {
    String searched = caseCounts ? text : Strings.foldToFind(text, part);
    String sought = caseCounts ? part : Strings.fold(part);
    int found = part.isEmpty() ? -1 : Strings.search(searched, sought, 0);
    if (found < 0) {
      return text;
    }
    StringBuilder result = new StringBuilder(text.length() + replacement.length());
    int done = 0;
    for (; found >= 0; found = Strings.search(searched, sought, done)) {
      Costs.reserveMore(slice, result, found - done + (long) replacement.length());
      result.append(text, done, found).append(replacement);
      done = found + part.length();
    }
    return result.append(text, done, text.length()).toString();
  }

  @Builtin(
      doc =
          """
      Returns `text` without white space at either end.
      > trim("  two words\\n") => "two words"
      """)
  public static String trim(String text) {
    return text.strip();
  }

  @Builtin(
      doc =
          """
      Returns `text` with a keyboard's quotes, hyphens and blanks in place of those that phones
      type, for comparing. Its length stays the same.
      > straighten("miner’s lamp, 2–3") => "miner's lamp, 2-3"
      """)
  public static String straighten(String text) {
    return Typography.straighten(text);
  }

  @Builtin(
      doc =
          """
      Returns the English article for `words`, by the usual sound of the first. Styles do not count.
      > {indefinite_article("unicorn"), indefinite_article("hour")} => {"a", "an"}
      """)
  public static String indefiniteArticle(Slice slice, String words) {
    slice.charge(Articles.isObvious(words) ? 0 : Ticks.REGEX_SEARCH + words.length());
    return Articles.before(words);
  }

  @Builtin(
      doc =
          """
      Returns `count` copies of `text`, joined. Raises E_RANGE if `count` is negative.
      > repeat("ho", 3) => "hohoho"
      > repeat("ho", 9223372036854775807) raises E_QUOTA
      """)
  public static String repeat(Slice slice, String text, long count) {
    if (count < 0) {
      throw Costs.outOfRange("repeat", "count must be 0 or more", count);
    }
    int copies = (int) Math.min(count, Integer.MAX_VALUE);
    Costs.reserveText(slice, (long) text.length() * copies);
    return text.repeat(copies);
  }

  @Builtin(
      doc =
          """
      Returns `text` cut or filled to exactly `length` characters; filled on the left if `length` is
      negative. It fills with blanks, or the first character of `fill`. It counts what a reader sees
      as one character, and no styles. To line up wide text, see `fit`.
      > pad("ab", 4) => "ab  "
      > pad("7", -3, "0") => "007"
      > pad("lantern", -4) => "lant"
      > pad("👍🏽👍🏽", 1) => "👍🏽"
      """)
  public static String pad(Slice slice, String text, long length) {
    return pad(slice, text, length, " ");
  }

  @Builtin
  public static String pad(Slice slice, String text, long length, String fill) {
    if (fill.isEmpty()) {
      throw Costs.outOfRange("pad", "fill must not be empty", fill);
    }
    String kept = first(slice, text, magnitude(length));
    long missing = magnitude(length) - (long) TextLayout.length(kept);
    String filling = repeat(slice, first(slice, fill, 1), missing);
    return length < 0 ? filling + kept : kept + filling;
  }

  private static String first(Slice slice, String text, int count) {
    slice.charge(Graphemes.ticksToScan(text));
    return TextLayout.first(text, count);
  }

  /** A length without its sign, and no more than any string could have. */
  static int magnitude(long length) {
    return (int) Math.min(Math.abs((double) length), Integer.MAX_VALUE);
  }

  private static CoolList cut(
      Slice slice, String function, String text, String separator, boolean keepEmpty) {
    if (separator.isEmpty()) {
      throw Costs.outOfRange(function, "separator must not be empty", separator);
    }
    CoolList.Builder pieces = CoolList.builder();
    for (int start = 0; start <= text.length(); ) {
      int found = Strings.search(text, separator, start);
      int end = found < 0 ? text.length() : found;
      if (keepEmpty || end > start) {
        pieces.add(Costs.piece(slice, text, start, end));
      }
      start = end + separator.length();
    }
    return pieces.build();
  }
}
