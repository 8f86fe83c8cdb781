package permafrost.sims;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Span;

/** A phrase has no certain meaning. The message says why, in the author's own words. */
final class NotUnderstood extends RuntimeException {
  private final transient @Nullable Span span;

  NotUnderstood(String reason) {
    this(reason, null);
  }

  private NotUnderstood(String reason, @Nullable Span span) {
    super(reason, null, false, false);
    this.span = span;
  }

  /** The same fault, placed at a line of a block, unless it has a place already. */
  NotUnderstood at(Span line) {
    return span == null ? new NotUnderstood(reason(), line) : this;
  }

  Span spanOr(Span whole) {
    return span == null ? whole : span;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
