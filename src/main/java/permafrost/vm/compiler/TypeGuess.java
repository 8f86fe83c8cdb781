package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.vm.Signature;

/**
 * A guess that each <i>unknown</i> in some arithmetic, which is an operand whose type the compiler
 * cannot be sure of, is a num or a float. A variable is taken to be what it was declared as.
 */
final class TypeGuess {
  private final Plan plan;
  private final Class<?> usual;
  private final IdentityHashMap<Term, Class<?>> guessed = new IdentityHashMap<>();

  /** The guess for any other unknown is {@code usual}, which is {@code long} or {@code double}. */
  TypeGuess(Plan plan, Class<?> usual) {
    this.plan = plan;
    this.usual = usual;
  }

  /** Whether this is an operator that has forms for unboxed numbers, on one or more unknowns. */
  boolean hasUnknowns(Term term) {
    if (!(term instanceof Term.Apply apply) || apply.operation().numeric() == null) {
      return false;
    }
    return plan.typing.formOf(apply).equals(apply.operation().general())
        || apply.operands().stream()
            .anyMatch(each -> plan.typing.typeOf(each) == double.class && hasUnknowns(each));
  }

  boolean isUnknown(Term term) {
    return plan.typing.typeOf(term) == Object.class
        && !(term instanceof Term.Constant)
        && !hasUnknowns(term);
  }

  boolean isDeclaredNumber(Term unknown) {
    return declaredTypeOf(unknown) != null;
  }

  /** The form that an operator with unknowns has if the guess is right; null if it would box. */
  @Nullable Signature formOf(Term.Apply apply) {
    Signature form = TypeInference.formFor(apply, operandTypes(apply));
    return form.equals(apply.operation().general()) ? null : form;
  }

  /**
   * The type of each operand if the guess is right. It is {@code double} for an unknown that is
   * {@linkplain #takesAnyNumber converted to a float}.
   */
  List<Class<?>> operandTypes(Term.Apply apply) {
    List<Class<?>> types = new ArrayList<>();
    apply.operands().forEach(operand -> types.add(typeOf(operand)));
    for (int i = 0; i < types.size(); i++) {
      if (takesAnyNumber(apply, types, i)) {
        types.set(i, double.class);
      }
    }
    return types;
  }

  /** Whether an unknown needs no guess, as the other operand is a float, and is checked for one. */
  boolean takesAnyNumber(Term.Apply apply, List<Class<?>> types, int index) {
    return TypeInference.converts(apply)
        && isUnknown(apply.operands().get(index))
        && types.get(1 - index) == double.class
        && (!isUnknown(apply.operands().get(1 - index)) || index == convertedOfTwo(apply));
  }

  /** Of two unknowns, one must be checked for a float: the left, unless it is likely a num. */
  private int convertedOfTwo(Term.Apply apply) {
    return typeOf(apply.operands().get(0)) == double.class ? 1 : 0;
  }

  /** Whether the type that any unknown in a term is checked for comes from {@link #usual}. */
  boolean matters(Term.Apply apply) {
    List<Class<?>> types = operandTypes(apply);
    for (int i = 0; i < types.size(); i++) {
      Term operand = apply.operands().get(i);
      boolean isGuessed = isUnknown(operand) && !isDeclaredNumber(operand);
      if (isGuessed
          ? !takesAnyNumber(apply, types, i)
          : hasUnknowns(operand) && matters((Term.Apply) operand)) {
        return true;
      }
    }
    return false;
  }

  private Class<?> typeOf(Term term) {
    Class<?> type = guessed.get(term);
    if (type == null) {
      type = guess(term);
      guessed.put(term, type);
    }
    return type;
  }

  private Class<?> guess(Term term) {
    if (hasUnknowns(term)) {
      Signature form = formOf((Term.Apply) term);
      return form == null ? Object.class : TypeInference.stored(form.result());
    }
    return isUnknown(term)
        ? Objects.requireNonNullElse(declaredTypeOf(term), usual)
        : plan.typing.storedTypeOf(term);
  }

  private @Nullable Class<?> declaredTypeOf(Term unknown) {
    return switch (plan.declaredTypeOf(unknown)) {
      case NUM -> long.class;
      case FLOAT -> double.class;
      default -> null;
    };
  }
}
