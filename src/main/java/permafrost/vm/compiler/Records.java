package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.value.CoolMap;
import permafrost.value.KeySite;
import permafrost.value.Strings;

/**
 * The terms for maps that serve as <i>records</i>: those whose keys are short strings that stand in
 * the source. Such keys are neither hashed nor searched for at each use.
 */
final class Records {
  private Records() {}

  /** {@code target[index]}. */
  static Term element(Term target, Term index) {
    String name = nameIn(index);
    return name == null
        ? Term.apply(Op.INDEX, target, index)
        : Term.apply(Op.FIELD, target, Term.constant(new KeySite(name)));
  }

  /** The map that a literal makes, given the term for the list of its keys and values. */
  static Term map(Expr.MapOf literal, Term list) {
    CoolMap template = templateOf(literal.keysAndValues());
    if (template == null) {
      return Term.apply(Op.MAP, list);
    }
    List<Term> operands = new ArrayList<>(List.of(Term.constant(template)));
    if (list instanceof Term.Apply whole && whole.operation() == Op.LIST) {
      operands.addAll(whole.operands());
      operands.add(Term.constant(0L)); // The spare slot that saves copying the array.
    } else {
      operands.add(Term.apply(Op.SPREAD, list));
    }
    return new Term.Apply(Op.RECORD, operands);
  }

  /** Null unless the keys are few, and different names. */
  private static @Nullable CoolMap templateOf(List<Expr> keysAndValues) {
    int count = keysAndValues.size() / 2;
    CoolMap.Builder names = CoolMap.builder();
    for (int i = 0; i < Math.min(count, CoolMap.MAX_TEMPLATE_KEYS); i++) {
      if (keysAndValues.get(2 * i) instanceof Expr.Literal key
          && ConstantFolder.valueOf(key) instanceof String text
          && text.length() <= Strings.LONGEST_NAME) {
        names.put(text, 0L);
      }
    }
    CoolMap template = names.build();
    return template.size() == count ? template : null;
  }

  private static @Nullable String nameIn(Term index) {
    return index instanceof Term.Constant constant
            && constant.value() instanceof String text
            && text.length() <= Strings.LONGEST_NAME
        ? text
        : null;
  }
}
