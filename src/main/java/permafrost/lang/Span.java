package permafrost.lang;

/** A stretch of source text, as {@code char} offsets; {@code end} is exclusive. */
public record Span(int start, int end) {}
