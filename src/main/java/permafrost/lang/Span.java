package permafrost.lang;

/** A stretch of source text, as {@code char} offsets; {@code end} is exclusive. */
public record Span(int start, int end) {
  /** Whether an offset is inside this or at either end of it, as a cursor may be. */
  public boolean touches(int offset) {
    return start <= offset && offset <= end;
  }
}
