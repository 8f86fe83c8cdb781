package permafrost.lang;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.Type;

/**
 * What stands inside {@code object ... endobject}, as written.
 *
 * <p>A comment is the text of those that belong to the member, as typed, or empty. An author is the
 * literal or system name of an {@code author} clause, which only an import accepts.
 */
public sealed interface Member {
  Span span();

  /** One name of a declaration. The value is a constant, in which a system name may stand. */
  record Variable(
      Span span,
      String comment,
      boolean isPublic,
      @Nullable Type type,
      Identifier name,
      @Nullable Expr value)
      implements Member {}

  /** {@code verb "names" : "prepositions" = method;}. */
  record Verb(
      Span span,
      String comment,
      String names,
      String prepositions,
      Identifier method,
      @Nullable Expr author)
      implements Member {}

  /**
   * A method or a state. The span starts at the comments above it and leaves out the author, so its
   * text is the source to keep. A method with no parameter list takes any arguments.
   */
  record Routine(
      Span span,
      boolean isState,
      Set<Modifier> modifiers,
      Identifier name,
      @Nullable List<Parameter> parameters,
      List<Statement> body,
      @Nullable Expr author)
      implements Member {}

  /** {@code type name = fallback}, or {@code @name} for the rest of the arguments. */
  record Parameter(Identifier name, Type type, @Nullable Expr fallback, boolean isRest) {}
}
