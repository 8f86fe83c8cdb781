package permafrost.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How text lies on a terminal's grid. Style codes and combining marks take no column, East Asian
 * characters and emoji take two, and a tab goes to the next multiple of eight.
 */
public final class TextLayout {
  private static final int TAB_STOP = 8;
  private static final int FIRST_COMBINING = 0x300;

  /** The wide characters, as pairs of the first and the one after the last, by whole blocks. */
  private static final int[] WIDE = {
    0x1100, 0x1160, 0x2E80, 0x303F, 0x3041, 0x4DC0, 0x4E00, 0xA4D0, 0xA960, 0xA980, 0xAC00, 0xD7A4,
    0xF900, 0xFB00, 0xFE10, 0xFE1A, 0xFE30, 0xFE70, 0xFF01, 0xFF61, 0xFFE0, 0xFFE7, 0x16FE0,
    0x1B300, 0x1F200, 0x1F266, 0x1F300, 0x1F650, 0x1F680, 0x1F700, 0x1F7E0, 0x1F7F1, 0x1F90C,
    0x1FA00, 0x1FA70, 0x1FB00, 0x20000, 0x3FFFE
  };

  /** The wide emoji that lie scattered among narrow symbols. */
  private static final String WIDE_SYMBOLS =
      "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕🀄🃏🆎🆑🆒🆓🆔🆕🆖🆗🆘🆙🆚";

  private TextLayout() {}

  /** The columns that the widest line takes. */
  public static int width(String text) {
    int widest = 0;
    int column = 0;
    for (int i = 0; i < text.length(); i = next(text, i)) {
      column = text.charAt(i) == '\n' ? 0 : advance(column, text, i);
      widest = Math.max(widest, column);
    }
    return widest;
  }

  /**
   * The text as lines of at most {@code columns}, broken at its own line breaks, then at blanks,
   * and inside a word only if that is longer than a line. A style goes on from one line to the
   * next, so render the text before wrapping it, or after joining the lines.
   */
  public static List<String> wrap(String text, int columns) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (start <= text.length()) {
      start = takeLine(text, start, columns, lines);
    }
    return lines;
  }

  /** As much of the first line as fits in {@code columns}, with no style left on by the cut. */
  public static String truncate(String text, int columns) {
    int column = 0;
    for (int i = 0; i < text.length(); i = next(text, i)) {
      column = advance(column, text, i);
      if (column > columns || text.charAt(i) == '\n') {
        return Styles.render(text.substring(0, i), Styles.Depth.FULL);
      }
    }
    return text;
  }

  /** Adds the line that begins at {@code start}, and returns where the next begins. */
  private static int takeLine(String text, int start, int columns, List<String> lines) {
    int column = 0;
    int wordEnd = start;
    int i = start;
    for (; i < text.length() && text.charAt(i) != '\n'; i = next(text, i)) {
      if (i > start && isBlank(text, i) && !isBlank(text, i - 1) && column > 0) {
        wordEnd = i;
      }
      int after = advance(column, text, i);
      if (after > columns && after > column && column > 0) {
        int end = wordEnd > start ? wordEnd : i;
        lines.add(text.substring(start, end));
        return afterBreak(text, end);
      }
      column = after;
    }
    lines.add(text.substring(start, i));
    return i + 1;
  }

  /** Skips the blanks at a break, and the line end if nothing else comes before it. */
  private static int afterBreak(String text, int end) {
    int i = end;
    while (i < text.length() && isBlank(text, i)) {
      i++;
    }
    return i == text.length() || text.charAt(i) == '\n' ? i + 1 : i;
  }

  private static boolean isBlank(String text, int offset) {
    return text.charAt(offset) == ' ' || text.charAt(offset) == '\t';
  }

  /** The offset after the character or style code at this one. */
  private static int next(String text, int offset) {
    return Math.max(
        Styles.codeEnd(text, offset), offset + Character.charCount(text.codePointAt(offset)));
  }

  private static int advance(int column, String text, int offset) {
    int codePoint = text.codePointAt(offset);
    return codePoint == '\t' ? (column / TAB_STOP + 1) * TAB_STOP : column + columns(codePoint);
  }

  private static int columns(int codePoint) {
    if (codePoint < FIRST_COMBINING) {
      return Character.isISOControl(codePoint) ? 0 : 1;
    }
    return switch (Character.getType(codePoint)) {
      case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK, Character.FORMAT -> 0;
      case Character.OTHER_SYMBOL, Character.MATH_SYMBOL ->
          isWide(codePoint) || WIDE_SYMBOLS.indexOf(codePoint) >= 0 ? 2 : 1;
      default -> isWide(codePoint) ? 2 : 1;
    };
  }

  private static boolean isWide(int codePoint) {
    int found = Arrays.binarySearch(WIDE, codePoint);
    int boundsPassed = found >= 0 ? found + 1 : -found - 1;
    return boundsPassed % 2 == 1;
  }
}
