package permafrost.vm.compiler;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import permafrost.vm.Signature;
import permafrost.vm.compiler.Term.Local;
import permafrost.world.WorldObject;

/**
 * The Java type of each term, and the form of each operator that fits its operands. A local is an
 * unboxed {@code long} or {@code double} if everything assigned to it is. It starts as the num 0,
 * so a {@code double} must also be assigned before it is read.
 */
final class TypeInference {
  /** Up to this size, each num is exactly a float. */
  private static final long EXACT_AS_FLOAT = 1L << 53;

  /** The operators that turn a num into a float if their other operand is one. */
  private static final Set<Operation> CONVERTING =
      Set.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE);

  private final boolean infers;
  private final IdentityHashMap<Term.Apply, Signature> forms = new IdentityHashMap<>();
  private final IdentityHashMap<Term.Apply, Class<?>> results = new IdentityHashMap<>();

  TypeInference(boolean infers) {
    this.infers = infers;
  }

  boolean infers() {
    return infers;
  }

  void inferLocals(List<Local> locals, List<Step> steps, ControlFlow flow) {
    if (!infers) {
      return;
    }
    assume(long.class, locals);
    demoteUntilSound(steps);
    List<Local> others = locals.stream().filter(local -> local.type == Object.class).toList();
    assume(double.class, others);
    demoteUntilSound(steps);
    for (Local local : others) {
      if (local.type == double.class && local.depth < 0 && flow.mayReadUnassigned(local)) {
        demote(local);
      }
    }
    demoteUntilSound(steps);
  }

  private static void assume(Class<?> type, List<Local> locals) {
    locals.forEach(local -> local.type = type);
  }

  /** Makes each local that gets a value of another type an {@code Object}, until none does. */
  private void demoteUntilSound(List<Step> steps) {
    boolean changed = true;
    while (changed) {
      changed = false;
      forms.clear();
      results.clear();
      for (Step step : steps) {
        if (step instanceof Step.Assign assign && assign.target() != null) {
          Local target = assign.target();
          changed |= target.type != storedTypeOf(assign.value()) && demote(target);
        } else if (step instanceof Step.Await await) {
          changed |= demote(await.target());
        } else if (step instanceof Step.Handler handler) {
          changed |= demote(handler.code());
          changed |= demote(handler.message());
        }
      }
    }
  }

  private static boolean demote(Local local) {
    boolean wasUnboxed = local.type.isPrimitive();
    local.type = Object.class;
    return wasUnboxed;
  }

  /** The type of a local that could hold a value of this Java type: a boolean is a num. */
  static Class<?> stored(Class<?> type) {
    if (!type.isPrimitive()) {
      return Object.class;
    }
    return type == double.class ? double.class : long.class;
  }

  /** {@code long} if a term's value is surely a num, {@code double} if a float, else Object. */
  Class<?> storedTypeOf(Term term) {
    return stored(typeOf(term));
  }

  /** The type of a term as it is left on the operand stack. */
  Class<?> typeOf(Term term) {
    if (term instanceof Local local) {
      return local.type;
    } else if (term instanceof Term.Constant constant) {
      return typeOfConstant(constant.value());
    } else if (term instanceof Term.Implicit implicit) {
      return switch (implicit) {
        case SELF, CALLER, RECEIVER -> WorldObject.class;
        case ARGUMENTS -> Object.class;
        case SLOTS -> Object[].class;
      };
    } else if (term instanceof Term.Apply apply) {
      Class<?> result = results.get(apply);
      if (result == null) {
        result = resultOf(apply);
        results.put(apply, result);
      }
      return result;
    }
    return Object.class;
  }

  private static Class<?> typeOfConstant(Object value) {
    if (value instanceof Long) {
      return long.class;
    }
    return value instanceof Double ? double.class : ConstantPool.typeOf(value);
  }

  private Class<?> resultOf(Term.Apply apply) {
    Class<?> result = formOf(apply).result();
    if (result.isPrimitive()) {
      return result;
    } else if (infers && givesFloatOrFails(apply)) {
      return double.class;
    }
    return apply.operation().isBuiltin() ? Object.class : result;
  }

  /** The left operand of a sum or a difference may be a list, whatever the right one is. */
  private boolean givesFloatOrFails(Term.Apply apply) {
    if (!converts(apply)) {
      return false;
    }
    boolean takesLists = apply.applies(Op.ADD) || apply.applies(Op.SUBTRACT);
    return typeOf(apply.operands().get(0)) == double.class
        || (!takesLists && typeOf(apply.operands().get(1)) == double.class);
  }

  static boolean converts(Term.Apply apply) {
    return CONVERTING.contains(apply.operation());
  }

  Signature formOf(Term.Apply apply) {
    Signature form = forms.get(apply);
    if (form == null) {
      form = apply.operation().general();
      if (infers && apply.operation().forms().size() > 1) {
        form = formFor(apply, apply.operands().stream().map(this::storedTypeOf).toList());
      }
      forms.put(apply, form);
    }
    return form;
  }

  /** The first form that fits operands of these {@linkplain #stored stored} types. */
  static Signature formFor(Term.Apply apply, List<? extends Class<?>> types) {
    for (Signature form : apply.operation().forms()) {
      if (fits(form, apply, types)) {
        return form;
      }
    }
    return apply.operation().general();
  }

  private static boolean fits(Signature form, Term.Apply apply, List<? extends Class<?>> types) {
    for (int i = 0; i < form.arity(); i++) {
      Class<?> wanted = form.operands().get(i);
      boolean isConverted =
          wanted == double.class
              && types.get(i) == long.class
              && (converts(apply) || comparesExactly(form, apply.operands().get(i)));
      if (wanted.isPrimitive() && wanted != types.get(i) && !isConverted) {
        return false;
      }
    }
    return true;
  }

  private static boolean comparesExactly(Signature form, Term num) {
    return form.result() == boolean.class
        && num instanceof Term.Constant constant
        && constant.value() instanceof Long number
        && -EXACT_AS_FLOAT <= number
        && number <= EXACT_AS_FLOAT;
  }
}
