package permafrost.lang;

import java.util.Locale;

/** A name as its author spelled it, and where. */
public record Identifier(Span span, String text) {
  /** The form in which names are compared, since they ignore case. */
  public String key() {
    return text.toLowerCase(Locale.ROOT);
  }
}
