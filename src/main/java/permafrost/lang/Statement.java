package permafrost.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.ErrorCode;

/** A statement, as written. The empty statement has no node. */
public sealed interface Statement {
  Span span();

  /** {@code expression;}. */
  record Evaluate(Span span, Expr expression) implements Statement {}

  /** One name of a {@code var} statement. */
  record Declare(Span span, Identifier name, @Nullable Expr value) implements Statement {}

  /** {@code ignore E_A, E_B;}, which covers its whole method. */
  record Ignore(Span span, List<ErrorCode> codes) implements Statement {}

  /**
   * {@code variable[i][j] = value;}, or with an operator, {@code variable[i][j] += value;}. The
   * variable is an {@link Expr.Name}, or for {@code object.name} an {@link Expr.Message}.
   */
  record Assign(
      Span span, Expr variable, List<Expr> indexes, @Nullable Operator operator, Expr value)
      implements Statement {}

  /** The {@code if} or an {@code elseif} of an {@link If}. */
  record Branch(Expr condition, List<Statement> body) {}

  /** {@code if ... elseif ... else ... endif}. */
  record If(Span span, List<Branch> branches, List<Statement> otherwise) implements Statement {}

  /** {@code for first in (source)}, or {@code for first, second in (source)}. */
  record ForEach(
      Span span, Identifier first, @Nullable Identifier second, Expr source, List<Statement> body)
      implements Statement {}

  /** {@code for name in [from..to]}. */
  record ForRange(Span span, Identifier name, Expr from, Expr to, List<Statement> body)
      implements Statement {}

  /** {@code while (condition) ... endwhile}. */
  record While(Span span, Expr condition, List<Statement> body) implements Statement {}

  /** {@code do ... while (condition);}. */
  record DoWhile(Span span, List<Statement> body, Expr condition) implements Statement {}

  /** {@code break levels;}. */
  record Break(Span span, int levels) implements Statement {}

  /** {@code continue levels;}. */
  record Continue(Span span, int levels) implements Statement {}

  /** {@code return value;}. */
  record Return(Span span, @Nullable Expr value) implements Statement {}

  /** {@code raise code, message;}. */
  record Raise(Span span, Expr code, @Nullable Expr message) implements Statement {}

  /** {@code at (time) ... endat}. */
  record At(Span span, Expr time, List<Statement> body) implements Statement {}

  /** {@code catch code, message (codes)}; no codes stands for {@code any}. */
  record Catch(
      @Nullable Identifier code,
      @Nullable Identifier message,
      List<ErrorCode> codes,
      List<Statement> body) {}

  /** {@code try ... catch ... endtry}. */
  record Try(Span span, List<Statement> body, List<Catch> catches) implements Statement {}

  /** {@code state name;}, or with no name, {@code state null;}. */
  record EnterState(Span span, @Nullable Identifier name) implements Statement {}

  /** {@code name:}, which stands only at the top level of a state. */
  record Label(Span span, Identifier name) implements Statement {}

  /** {@code goto label;}. */
  record Goto(Span span, Identifier label) implements Statement {}

  /** {@code halt;}. */
  record Halt(Span span) implements Statement {}
}
