package permafrost.lang;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;

/** An expression, as written. Names are resolved later, against the world. */
public sealed interface Expr {
  Span span();

  /** A number (with its minus sign), string, object, error or reserved type word. */
  record Literal(Span span, Object value) implements Expr {}

  /** A bare word: a variable, or an unreserved word such as {@code this} or {@code true}. */
  record Name(Span span, Identifier name) implements Expr {}

  /** {@code $name}. */
  record SystemName(Span span, Identifier name) implements Expr {}

  /** {@code #13@west}. */
  record RemoteObject(Span span, ObjId id) implements Expr {}

  /** {@code parents}. */
  record Parents(Span span) implements Expr {}

  /** <code>{a, &#64;b}</code>. */
  record ListOf(Span span, List<Expr> elements) implements Expr {}

  /** {@code @list}, which stands only among list elements and arguments. */
  record Splice(Span span, Expr list) implements Expr {}

  /** {@code [key => value]}, with keys and values in turn. */
  record MapOf(Span span, List<Expr> keysAndValues) implements Expr {}

  /** A {@code $"..."} string, whose plain stretches are literals. */
  record Interpolation(Span span, List<Expr> parts) implements Expr {}

  /** {@code -operand}. */
  record Negate(Span span, Expr operand) implements Expr {}

  /** {@code !operand}. */
  record Not(Span span, Expr operand) implements Expr {}

  /** {@code left operator right}. */
  record Binary(Span span, Operator operator, Expr left, Expr right) implements Expr {}

  /** {@code left && right}. */
  record And(Span span, Expr left, Expr right) implements Expr {}

  /** {@code left || right}. */
  record Or(Span span, Expr left, Expr right) implements Expr {}

  /** {@code condition ? whenTrue : whenFalse}. */
  record Conditional(Span span, Expr condition, Expr whenTrue, Expr whenFalse) implements Expr {}

  /** {@code target[index]}. */
  record Index(Span span, Expr target, Expr index) implements Expr {}

  /** {@code $}: the last index of what the innermost brackets around it are applied to. */
  record LastIndex(Span span) implements Expr {}

  /** {@code target[from..to]}, with at least one end. */
  record Range(Span span, Expr target, @Nullable Expr from, @Nullable Expr to) implements Expr {}

  /** {@code receiver.name(arguments)}; a name written as a word is a string literal. */
  record Message(Span span, Expr receiver, Expr name, List<Expr> arguments) implements Expr {}

  /** A call of a built-in function. */
  record Call(Span span, Identifier function, List<Expr> arguments) implements Expr {}

  /** {@code pass(arguments) to ancestor}, where the ancestor is a literal or a system name. */
  record Pass(Span span, List<Expr> arguments, @Nullable Expr ancestor) implements Expr {}
}
