package permafrost.value;

import java.util.ArrayList;
import java.util.List;

/**
 * How text lies on a terminal's grid. Style codes take no column, East Asian characters and emoji
 * take two, and a tab goes to the next multiple of eight. No cut splits one of the {@link
 * Graphemes}.
 */
public final class TextLayout {
  private static final int TAB_STOP = 8;

  private final String text;
  private final Graphemes graphemes;

  private TextLayout(String text) {
    this.text = text;
    this.graphemes = new Graphemes(text);
  }

  /** The columns that the widest line takes. */
  public static int width(String text) {
    TextLayout layout = new TextLayout(text);
    int widest = 0;
    int column = 0;
    for (int i = 0; i < text.length(); ) {
      int end = layout.graphemes.end(i);
      column = text.charAt(i) == '\n' ? 0 : layout.advance(column, i, end);
      widest = Math.max(widest, column);
      i = end;
    }
    return widest;
  }

  /** How many graphemes a text has. */
  public static int length(String text) {
    Graphemes graphemes = new Graphemes(text);
    int length = 0;
    for (int i = 0; i < text.length(); i = graphemes.end(i)) {
      length += Styles.codeEnd(text, i) > i ? 0 : 1;
    }
    return length;
  }

  /**
   * The text as lines of at most {@code columns}, broken at its own line breaks, then at blanks,
   * and inside a word only if that is longer than a line. A style goes on from one line to the
   * next, so render the text before wrapping it, or after joining the lines.
   */
  public static List<String> wrap(String text, int columns) {
    TextLayout layout = new TextLayout(text);
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (start <= text.length()) {
      start = layout.takeLine(start, columns, lines);
    }
    return lines;
  }

  /** As much of the first line as fits in {@code columns}. */
  public static String truncate(String text, int columns) {
    TextLayout layout = new TextLayout(text);
    int column = 0;
    for (int i = 0; i < text.length(); ) {
      int end = layout.graphemes.end(i);
      column = layout.advance(column, i, end);
      if (column > columns || text.charAt(i) == '\n') {
        return layout.cutAt(i);
      }
      i = end;
    }
    return text;
  }

  /** The first {@code count} graphemes. */
  public static String first(String text, int count) {
    TextLayout layout = new TextLayout(text);
    int length = 0;
    for (int i = 0; i < text.length(); i = layout.graphemes.end(i)) {
      length += Styles.codeEnd(text, i) > i ? 0 : 1;
      if (length > count) {
        return layout.cutAt(i);
      }
    }
    return text;
  }

  /** The whole graphemes and style codes that lie before an offset. */
  public static String before(String text, int offset) {
    TextLayout layout = new TextLayout(text);
    for (int i = 0; i < text.length(); ) {
      int end = layout.graphemes.end(i);
      if (end > offset) {
        return layout.cutAt(i);
      }
      i = end;
    }
    return text;
  }

  /** Adds the line that begins at {@code start}, and returns where the next begins. */
  private int takeLine(int start, int columns, List<String> lines) {
    int column = 0;
    int wordEnd = start;
    int i = start;
    while (i < text.length() && text.charAt(i) != '\n') {
      if (i > start && isBlank(i) && !isBlank(i - 1) && column > 0) {
        wordEnd = i;
      }
      int next = graphemes.end(i);
      int after = advance(column, i, next);
      if (after > columns && after > column && column > 0) {
        int end = wordEnd > start ? wordEnd : i;
        lines.add(text.substring(start, end));
        return afterBreak(end);
      }
      column = after;
      i = next;
    }
    lines.add(text.substring(start, i));
    return i + 1;
  }

  /** Skips the blanks at a break, and the line end if nothing else comes before it. */
  private int afterBreak(int end) {
    int i = end;
    while (i < text.length() && isBlank(i)) {
      i++;
    }
    return i == text.length() || text.charAt(i) == '\n' ? i + 1 : i;
  }

  private boolean isBlank(int offset) {
    return text.charAt(offset) == ' ' || text.charAt(offset) == '\t';
  }

  /** The column after the step from {@code start} to {@code end}. */
  private int advance(int column, int start, int end) {
    boolean isTab = text.charAt(start) == '\t';
    return isTab ? (column / TAB_STOP + 1) * TAB_STOP : column + graphemes.columns(start, end);
  }

  /** The text before an offset, with no style left on by the cut. */
  private String cutAt(int offset) {
    return Styles.render(text.substring(0, offset), Styles.Depth.FULL);
  }
}
