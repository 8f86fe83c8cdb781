package permafrost.lsp;

import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import permafrost.lang.SourceText;
import permafrost.lang.Span;

/** Positions in the protocol count from 0, and in UTF-16 units, as the offsets of spans do. */
final class Positions {
  private Positions() {}

  static Range range(SourceText source, Span span) {
    return new Range(position(source, span.start()), position(source, span.end()));
  }

  private static Position position(SourceText source, int offset) {
    int line = source.line(offset);
    return new Position(line - 1, offset - source.lineSpan(line).start());
  }

  /** A position past the end of its line, or of the text, stands for that end. */
  static int offset(SourceText source, Position position) {
    int length = source.text().length();
    if (position.getLine() >= source.line(length)) {
      return length;
    }
    Span line = source.lineSpan(Math.max(0, position.getLine()) + 1);
    return line.start() + Math.max(0, Math.min(position.getCharacter(), line.end() - line.start()));
  }
}
