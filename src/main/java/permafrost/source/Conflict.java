package permafrost.source;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostic;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.value.Literals;
import permafrost.value.ObjId;

/**
 * Something that a text and the world disagree on, and that stays as the world has it.
 *
 * @param name what the text calls the object
 * @param inWorld for a conflict over a part, the world's version, or null if that was removed
 * @param inText likewise the text's
 */
public record Conflict(
    Kind kind,
    ObjId object,
    String name,
    @Nullable Part inWorld,
    @Nullable Part inText,
    SourceText source,
    Span span) {
  private static final int SHOWN_LENGTH = 60;

  /** What the disagreement is. */
  public enum Kind {
    /** Both have changed one part. */
    PART,
    /** The text has changed an object that the world has destroyed. */
    DESTROYED,
    /** Another world's object has a number that this world has given to another. */
    NUMBER_TAKEN
  }

  static Conflict overObject(Kind kind, ObjectSource text) {
    SourceText source = text.diagnostics().source();
    return new Conflict(kind, text.id(), text.name(), null, null, source, text.header());
  }

  static Conflict overPart(
      ObjectSource text, Span span, @Nullable Part inWorld, @Nullable Part inText) {
    SourceText source = text.diagnostics().source();
    return new Conflict(Kind.PART, text.id(), text.name(), inWorld, inText, source, span);
  }

  /** The conflict in words, as a warning at its place in the text. */
  public Diagnostic describe() {
    Part part = inText != null ? inText : inWorld;
    String message =
        switch (kind) {
          case PART ->
              "%s of %s was %s here and %s in the world"
                  .formatted(part == null ? "" : part.key(), name, fate(inText), fate(inWorld));
          case DESTROYED -> name + " was changed here and destroyed in the world";
          case NUMBER_TAKEN ->
              "this is another world's " + object + ", and this world made its own";
        };
    return new Diagnostic(
        source, Diagnostic.Severity.WARNING, span, "conflict: " + message, hint());
  }

  private @Nullable String hint() {
    if (inWorld instanceof Part.Field field) {
      return "the world has " + Literals.abbreviate(field.value(), SHOWN_LENGTH);
    } else if (inWorld instanceof Part.Fact fact) {
      return "the world has " + Literals.abbreviate(fact.value(), SHOWN_LENGTH);
    }
    return kind == Kind.NUMBER_TAKEN ? "'import --renumber' keeps both" : null;
  }

  private static String fate(@Nullable Part part) {
    return part == null ? "removed" : "changed";
  }
}
