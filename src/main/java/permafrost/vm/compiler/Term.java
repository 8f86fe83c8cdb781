package permafrost.vm.compiler;

import java.util.List;
import java.util.function.Predicate;

/** An expression without control flow, which can be evaluated on the operand stack. */
sealed interface Term {
  /** A COOL value, or an object of the compiler's such as a call site. */
  record Constant(Object value) implements Term {}

  /** The values that a compiled method has without evaluating anything. */
  enum Implicit implements Term {
    SELF,
    CALLER,
    /** The arguments, as {@link permafrost.vm.Code#call} gets them. */
    ARGUMENTS,
    /** The values of all the slots, as an array. */
    SLOTS,
    /** The receiver of the {@link Send} that this is part of. */
    RECEIVER
  }

  /** An operator or a built-in applied to operands. */
  record Apply(Operation operation, List<Term> operands) implements Term {}

  /** A message: the code that answers, called on the receiver with the arguments. */
  record Send(Term receiver, Term code, Term arguments) implements Term {}

  /** A local variable, or a temporary that holds a pending operand. */
  final class Local implements Term {
    /** For a temporary, how many others are pending beneath it; -1 for a slot of its own. */
    final int depth;

    /** Whether some assignment edits its value in place, so that it may be editable. */
    boolean isEdited;

    /** {@code long}, {@code double} or {@code Object}, as {@link TypeInference} decides. */
    Class<?> type = Object.class;

    int slot;

    Local(int depth) {
      this.depth = depth;
    }
  }

  static Term constant(Object value) {
    return new Constant(value);
  }

  static Term apply(Op op, Term... operands) {
    assert op.general().accepts(operands.length) : op;
    return new Apply(op, List.of(operands));
  }

  /** The terms that are evaluated as part of this one. */
  default List<Term> parts() {
    if (this instanceof Send send) {
      return List.of(send.receiver(), send.code(), send.arguments());
    }
    return this instanceof Apply apply ? apply.operands() : List.of();
  }

  /** Whether this or any term within it passes a test. */
  default boolean contains(Predicate<Term> test) {
    for (Term part : parts()) {
      if (part.contains(test)) {
        return true;
      }
    }
    return test.test(this);
  }

  /** Whether this applies that operation. */
  default boolean applies(Operation operation) {
    return this instanceof Apply apply && apply.operation() == operation;
  }

  /** Whether this applies an operation that is supplied with such an object. */
  default boolean isSupplied(Class<?> type) {
    return this instanceof Apply apply && apply.operation().general().supplied().contains(type);
  }

  /** The site of a term that {@link #isVariable}. */
  default Term site() {
    return ((Apply) this).operands().get(0);
  }

  /** Whether this reads a variable of {@code this}. */
  default boolean isVariable() {
    return applies(Op.READ);
  }

  /** Whether evaluating this later gives the same value and cannot fail. */
  default boolean isStable() {
    return !(this instanceof Apply || this instanceof Send);
  }
}
