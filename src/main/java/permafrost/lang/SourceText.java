package permafrost.lang;

import java.util.Arrays;
import java.util.regex.Pattern;

/**
 * COOL text with a name to report it by. Lines and columns count from 1, columns in code points.
 *
 * <p>A byte-order mark is dropped and CRLF becomes LF, so a file means the same however it was
 * saved. Every {@link Span} refers to the text after that change.
 */
public final class SourceText {
  public static final String BYTE_ORDER_MARK = "\uFEFF";

  /** All the CRs go, so that text which is kept and read again does not change a second time. */
  private static final Pattern LINE_END = Pattern.compile("(?<!\r)\r++\n");

  private final String name;
  private final String text;
  private final int firstLine;
  private final int[] lineStarts;

  public SourceText(String name, String text) {
    this(name, text, 1);
  }

  /** A part of a file, which starts on the given line of it. */
  public SourceText(String name, String text, int firstLine) {
    this.name = name;
    this.firstLine = firstLine;
    this.text = withPlainLineEnds(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    this.lineStarts = lineStarts(this.text);
  }

  private static String withPlainLineEnds(String text) {
    return text.indexOf('\r') < 0 ? text : LINE_END.matcher(text).replaceAll("\n");
  }

  private static int[] lineStarts(String text) {
    int lines = 1;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      lines++;
    }
    int[] starts = new int[lines];
    for (int line = 1; line < lines; line++) {
      starts[line] = text.indexOf('\n', starts[line - 1]) + 1;
    }
    return starts;
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  public String text(Span span) {
    return text.substring(span.start(), span.end());
  }

  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return firstLine + (found >= 0 ? found : -found - 2);
  }

  public int column(int offset) {
    return text.codePointCount(lineSpan(line(offset)).start(), offset) + 1;
  }

  /** Where a line lies, without its line break. */
  public Span lineSpan(int line) {
    int index = line - firstLine;
    int end = index + 1 < lineStarts.length ? lineStarts[index + 1] - 1 : text.length();
    return new Span(lineStarts[index], end);
  }

  public String lineText(int line) {
    return text(lineSpan(line));
  }
}
