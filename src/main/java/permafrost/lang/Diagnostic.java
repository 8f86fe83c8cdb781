package permafrost.lang;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.TextLayout;

/** One mistake in a source text: where it is, what is wrong, and perhaps what to try. */
public record Diagnostic(
    SourceText source, Severity severity, Span span, String message, @Nullable String hint) {
  /** How much of a long line is shown on each side of the mistake, in chars. */
  private static final int CONTEXT = 70;

  private static final int MAX_MESSAGE_LENGTH = 400;
  private static final String CUT = "...";

  /** Only errors stop source from being accepted. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public int line() {
    return source.line(span.start());
  }

  public int column() {
    return source.column(span.start());
  }

  /** The same as a COOL map, for an editor to mark the place. */
  public CoolMap toValue() {
    return CoolMap.builder()
        .put("line", (long) line())
        .put("column", (long) column())
        .put("end_line", (long) source.line(span.end()))
        .put("end_column", (long) source.column(span.end()))
        .put("severity", severity.name().toLowerCase(Locale.ROOT))
        .put("message", Strings.of(brief(message)))
        .put("hint", hint == null ? "" : Strings.of(brief(hint)))
        .build();
  }

  /** Three lines of plain text: the message, the source line, and carets under the mistake. */
  public List<String> render() {
    Span line = source.lineSpan(line());
    int from = boundary(Math.max(line.start(), span.start() - CONTEXT));
    int to = boundary(Math.min(line.end(), span.start() + CONTEXT));
    int markEnd = Math.max(span.start(), Math.min(span.end(), to));

    String before = (from > line.start() ? CUT : "") + excerpt(from, span.start());
    String marked = excerpt(span.start(), markEnd);
    String after = excerpt(markEnd, to) + (to < line.end() ? CUT : "");
    String carets =
        " ".repeat(TextLayout.width(before)) + "^".repeat(Math.max(1, TextLayout.width(marked)));

    String number = "  " + line();
    String where = source.name() + ":" + line() + ":" + column();
    return List.of(
        safe(where) + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + brief(message),
        (number + " | " + before + marked + after).stripTrailing(),
        " ".repeat(number.length()) + " | " + carets + (hint == null ? "" : " " + brief(hint)));
  }

  /** Steps back from the middle of a surrogate pair. */
  private int boundary(int offset) {
    String text = source.text();
    boolean splitsPair =
        offset > 0
            && offset < text.length()
            && Character.isSurrogatePair(text.charAt(offset - 1), text.charAt(offset));
    return splitsPair ? offset - 1 : offset;
  }

  private String excerpt(int from, int to) {
    return safe(source.text(new Span(from, to)));
  }

  /** Messages quote names, which an author can make as long as she likes. */
  private static String brief(String text) {
    boolean fits = text.length() <= MAX_MESSAGE_LENGTH;
    return safe(fits ? text : text.substring(0, MAX_MESSAGE_LENGTH) + CUT);
  }

  /** Replaces whatever could steer a terminal, or would put the carets out of line. */
  private static String safe(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints().forEach(c -> shown.appendCodePoint(c == '\t' ? ' ' : isVisible(c) ? c : '?'));
    return shown.toString();
  }

  static boolean isVisible(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }
}
