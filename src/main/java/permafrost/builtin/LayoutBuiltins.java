package permafrost.builtin;

import java.util.List;
import permafrost.value.CoolList;
import permafrost.value.Graphemes;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.TextLayout;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Slice;

/** Colour and layout. Styles take no columns; East Asian characters and emoji take two. */
public final class LayoutBuiltins {
  private static final int LONGEST_STYLE = 200;

  private LayoutBuiltins() {}

  @Builtin(
      doc =
          """
      Returns `text` in a style: any of bold, dim, italic, underline, reverse and strike; a colour;
      and `on` and a colour for the background. A colour is black, red, green, yellow, blue, magenta,
      cyan or white (each also `bright`), grey, a number from 0 to 255, or `#rrggbb`. Styles nest.
      Each player gets the nearest that her client can show.
      > unstyle(style("Danger", "bold bright red on #202020")) => "Danger"
      > style("Danger", "loud") raises E_RANGE
      """)
  public static String style(Slice slice, String text, String style) {
    if (style.length() > LONGEST_STYLE) {
      throw Costs.outOfRange(
          "style", "a style has at most " + LONGEST_STYLE + " characters", style);
    }
    slice.charge((long) Ticks.STYLE_CHARACTER * style.length());
    String code = Styles.code(style);
    int innerStyles =
        (text.length() - text.replace(Styles.RESET, "").length()) / Styles.RESET.length();
    Costs.reserveText(slice, text.length() + (innerStyles + 1L) * code.length());
    return Styles.apply(text, code);
  }

  @Builtin(
      doc =
          """
      Returns `text` without its styles.
      > unstyle(style("plain", "underline")) => "plain"
      """)
  public static String unstyle(Slice slice, String text) {
    Costs.chargeElements(slice, text.length());
    return Styles.strip(text);
  }

  @Builtin(
      doc =
          """
      Returns how many columns the widest line of `text` takes. What a reader sees as one character
      takes one or two, however many it is made of.
      > width(style("日本", "red") + "!") => 5
      > width("👍🏽") => 2
      """)
  public static long width(Slice slice, String text) {
    slice.charge(Graphemes.ticksToScan(text));
    return TextLayout.width(text);
  }

  @Builtin(
      doc =
          """
      Returns `text` as a list of lines of at most `columns`, broken at blanks where it can be.
      Output is wrapped for each player anyway, so this is for boxes and columns.
      > wrap("the quick brown fox", 10) => {"the quick", "brown fox"}
      > wrap("a", 0) raises E_RANGE
      """)
  public static CoolList wrap(Slice slice, String text, long columns) {
    if (columns < 1) {
      throw Costs.outOfRange("wrap", "columns must be 1 or more", columns);
    }
    slice.charge(Graphemes.ticksToScan(text) + (long) Ticks.NEW_STRING * text.length());
    List<String> lines = TextLayout.wrap(text, StringBuiltins.magnitude(columns));
    return CoolList.of(lines.stream().map(Strings::of).toArray());
  }

  @Builtin(
      doc =
          """
      Like `pad`, but counts columns instead of characters and keeps styles whole: for tables.
      > unstyle(fit(style("ruby", "red"), -6)) => "  ruby"
      > fit("日本語", 5) => "日本 "
      """)
  public static String fit(Slice slice, String text, long columns) {
    slice.charge(2 * Graphemes.ticksToScan(text));
    int wanted = StringBuiltins.magnitude(columns);
    String kept = TextLayout.truncate(text, wanted);
    String blanks = StringBuiltins.repeat(slice, " ", wanted - TextLayout.width(kept));
    return columns < 0 ? blanks + kept : kept + blanks;
  }

  @Builtin(
      doc =
          """
      Like `text[..length]`, but stops short rather than cut through a style or what a reader sees
      as one character, and ends any style that is on. A shorter text is returned whole.
      > clip("lantern", 4) => "lant"
      > clip("ok👍🏽", 3) => "ok"
      """)
  public static String clip(Slice slice, String text, long length) {
    if (length < 0) {
      throw Costs.outOfRange("clip", "length must be 0 or more", length);
    }
    if (length >= Strings.length(text)) {
      return text;
    }
    // One character more shows whether the last one that fits is whole.
    String start = text.substring(0, text.offsetByCodePoints(0, (int) length + 1));
    slice.charge(Graphemes.ticksToScan(start));
    return TextLayout.before(start, start.offsetByCodePoints(start.length(), -1));
  }
}
