package permafrost.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;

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

  /** The value of the first clause with this name, which is in lower case. */
  public @Nullable Expr clause(String key) {
    for (Clause clause : clauses) {
      if (clause.name().key().equals(key)) {
        return clause.value();
      }
    }
    return null;
  }

  public ObjectDeclaration withClauses(List<Clause> others) {
    return new ObjectDeclaration(span, comment, name, parents, others, members, closingComment);
  }

  /** The same members, as those of this object. */
  public ObjectDeclaration named(ObjId object) {
    Expr number = new Expr.Literal(name.span(), object);
    return new ObjectDeclaration(span, comment, number, parents, clauses, members, closingComment);
  }
}
