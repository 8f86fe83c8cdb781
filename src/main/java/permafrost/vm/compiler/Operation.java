package permafrost.vm.compiler;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.vm.Signature;

/** What a term can apply to operands: an {@link Op} or a built-in. */
sealed interface Operation permits Op, Operation.OfBuiltin {
  record OfBuiltin(List<Signature> forms) implements Operation {}

  static Operation ofBuiltin(Signature form) {
    return new OfBuiltin(List.of(form));
  }

  /** Its Java methods: those that take more unboxed nums first, and the general one last. */
  List<Signature> forms();

  default boolean isBuiltin() {
    return this instanceof OfBuiltin;
  }

  /** The form that takes operands of any type. */
  default Signature general() {
    return forms().get(forms().size() - 1);
  }

  /** The form that takes only unboxed nums, if there is such a one beside the general form. */
  default @Nullable Signature numeric() {
    return formFor(long.class);
  }

  /** The same for unboxed floats. */
  default @Nullable Signature floating() {
    return formFor(double.class);
  }

  private @Nullable Signature formFor(Class<?> type) {
    List<Signature> forms = forms();
    for (int i = 0; i < forms.size() - 1; i++) {
      if (forms.get(i).takesOnly(type)) {
        return forms.get(i);
      }
    }
    return null;
  }
}
