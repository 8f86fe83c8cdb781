package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Values;

/** Works out constant lists and maps ahead of time, which keeps big ones out of the bytecode. */
final class ConstantFolder {
  private ConstantFolder() {}

  /** The value of a literal, or of a list or map made only of constants; else null. */
  static @Nullable Object valueOf(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value() instanceof String text ? Strings.of(text) : literal.value();
    }
    if (expr instanceof Expr.ListOf list) {
      List<Object> elements = valuesOf(list.elements());
      return elements == null ? null : CoolList.copyOf(elements);
    }
    if (expr instanceof Expr.MapOf map) {
      List<Object> keysAndValues = valuesOf(map.keysAndValues());
      return keysAndValues == null ? null : mapOf(keysAndValues);
    }
    return null;
  }

  private static @Nullable List<Object> valuesOf(List<Expr> exprs) {
    List<Object> values = new ArrayList<>();
    for (Expr expr : exprs) {
      Object value = valueOf(expr);
      if (value == null || Values.depth(value) == Values.MAX_DEPTH) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  private static CoolMap mapOf(List<Object> keysAndValues) {
    CoolMap.Builder map = CoolMap.builder();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return map.build();
  }
}
