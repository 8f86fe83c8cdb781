package permafrost.vm.compiler;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.vm.Arithmetic;
import permafrost.vm.CallSite;
import permafrost.vm.Calls;
import permafrost.vm.Containers;
import permafrost.vm.Control;
import permafrost.vm.Edits;
import permafrost.vm.Interpolation;
import permafrost.vm.Loops;
import permafrost.vm.Messages;
import permafrost.vm.Signature;
import permafrost.vm.VariableSite;

/**
 * Something that a term can apply: one form of a built-in, or an operator with all its forms.
 *
 * @param forms those that take more unboxed nums first, and the general one last
 */
record Operation(List<Signature> forms, boolean isBuiltin) {
  private static final Map<String, Operation> OPERATORS =
      read(
          Arithmetic.class,
          Containers.class,
          Edits.class,
          Interpolation.class,
          Loops.class,
          Calls.class,
          Control.class,
          Messages.class,
          CallSite.class,
          VariableSite.class);

  /** The operator that the public static methods of this name make up. */
  static Operation named(String name) {
    return Objects.requireNonNull(OPERATORS.get(name), name);
  }

  static Operation ofBuiltin(Signature... forms) {
    return new Operation(List.of(forms), true);
  }

  Signature general() {
    return forms.get(forms.size() - 1);
  }

  /** The form that takes only unboxed nums, if this is an operator that also has another. */
  @Nullable Signature numeric() {
    Signature first = forms.get(0);
    return forms.size() > 1 && nums(first) == first.operands().size() ? first : null;
  }

  /** Whether a form does so much that inlining it would save next to nothing. */
  boolean isHeavy(Signature form) {
    return isBuiltin ? form.mayWait() || !form.result().isPrimitive() : form.isMarkedHeavy();
  }

  private static Map<String, Operation> read(Class<?>... classes) {
    Map<String, Operation> operators = new HashMap<>();
    for (Class<?> type : classes) {
      for (Method method : type.getDeclaredMethods()) {
        if (Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers())) {
          List<Signature> forms =
              operators.computeIfAbsent(
                      method.getName(), key -> new Operation(new ArrayList<>(), false))
                  .forms;
          forms.add(new Signature(method.getName(), method));
          forms.sort((a, b) -> nums(b) - nums(a));
        }
      }
    }
    return Map.copyOf(operators);
  }

  private static int nums(Signature form) {
    return Collections.frequency(form.operands(), long.class);
  }
}
