package permafrost.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code object ... endobject}, as written. Objects are named by a literal or a system name, and
 * the list of parents is null where there is no {@code parents} clause. The closing comment is what
 * stands on lines of its own after the last member.
 */
public record ObjectDeclaration(
    Span span,
    String comment,
    Expr name,
    @Nullable List<Expr> parents,
    List<Clause> clauses,
    List<Member> members,
    String closingComment) {

  /** {@code with name = constant;}, a fact that the server holds and only an import may set. */
  public record Clause(Span span, Identifier name, Expr value) {}
}
