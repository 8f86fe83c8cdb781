package permafrost.lang;

/** Ends a parse that cannot usefully go on. The reason is already among the diagnostics. */
final class Abandoned extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Abandoned() {
    super(null, null, false, false);
  }

  static Abandoned nestedTooDeeply(Diagnostics diagnostics, Span span) {
    diagnostics.error(
        span,
        "this is nested more than " + Parser.MAX_NESTING + " deep",
        "move the inner part into a variable or a method");
    return new Abandoned();
  }
}
