package permafrost.vm;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/**
 * A Java method as compiled code calls it. Its leading parameters may be <i>supplied</i>: the
 * {@link Slice}, the {@link Frame}, the {@link Locals} or a service of the {@link Vm}. The others
 * take the operands, and a final {@code Object...} takes any number.
 */
public final class Signature {
  private static final Set<Class<?>> OPERAND_TYPES =
      Set.of(
          long.class,
          int.class,
          double.class,
          boolean.class,
          String.class,
          CoolList.class,
          CoolMap.class,
          ObjId.class,
          WorldObject.class,
          ErrorCode.class,
          Object.class,
          Object[].class);

  private final String name;
  private final Method method;
  private final List<Class<?>> supplied;
  private final List<Class<?>> operands;

  public Signature(String name, Method method) {
    this.name = name;
    this.method = method;
    List<Class<?>> types = List.of(method.getParameterTypes());
    int first = 0;
    while (first < types.size() && !OPERAND_TYPES.contains(types.get(first))) {
      first++;
    }
    supplied = types.subList(0, first);
    operands = types.subList(first, types.size());
  }

  public String name() {
    return name;
  }

  public Method method() {
    return method;
  }

  public List<Class<?>> supplied() {
    return supplied;
  }

  /** The types of the other parameters, with a final {@code Object[]} if it takes the rest. */
  public List<Class<?>> operands() {
    return operands;
  }

  public Class<?> result() {
    return method.getReturnType();
  }

  /** Whether its operands and its result have types that compiled code can convert. */
  boolean hasOnlyCoolTypes() {
    Class<?> result = result();
    return OPERAND_TYPES.containsAll(operands)
        && (OPERAND_TYPES.contains(result) || result == void.class || result == Suspension.class);
  }

  public boolean takesOnly(Class<?> type) {
    return Collections.frequency(operands, type) == operands.size();
  }

  public boolean takesRest() {
    return method.isVarArgs();
  }

  /** How many operands it needs at least. */
  public int arity() {
    return operands.size() - (takesRest() ? 1 : 0);
  }

  public boolean accepts(int count) {
    return count == arity() || (takesRest() && count > arity());
  }

  /** Only a function that gets the frame may {@linkplain Frame#suspend wait} or change objects. */
  public boolean mayWait() {
    return supplied.contains(Frame.class);
  }

  /** Whether it gets neither the frame nor a service, as a function that only looks does. */
  public boolean needsOnlyTheSlice() {
    return supplied.stream().allMatch(Slice.class::equals);
  }

  public boolean editsFirst() {
    return method.isAnnotationPresent(EditsFirst.class);
  }

  /** Whether it says that it does not keep this operand, or has no way to keep any. */
  public boolean borrows(int index) {
    boolean onlyInspects = result().isPrimitive() && result() != void.class && needsOnlyTheSlice();
    return onlyInspects
        || (index < arity() && parameter(index).isAnnotationPresent(Borrowed.class));
  }

  public String operandName(int index) {
    return snakeCase(parameter(index).getName());
  }

  private Parameter parameter(int operand) {
    return method.getParameters()[supplied.size() + operand];
  }

  /** The call as a programmer writes it, such as {@code pad(text, width)}. */
  public String usage() {
    StringJoiner usage = new StringJoiner(", ", name + "(", ")");
    for (int i = 0; i < operands.size(); i++) {
      usage.add((i < arity() ? "" : "@") + operandName(i));
    }
    return usage.toString();
  }

  static String snakeCase(String camelCase) {
    StringBuilder snake = new StringBuilder();
    for (int i = 0; i < camelCase.length(); i++) {
      char letter = camelCase.charAt(i);
      if (Character.isUpperCase(letter)) {
        snake.append('_');
      }
      snake.append(Character.toLowerCase(letter));
    }
    return snake.toString();
  }
}
