package permafrost.vm;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_NARGS;
import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import permafrost.lang.Arity;
import permafrost.lang.Member;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.NeverInline;
import permafrost.value.Values;
import permafrost.world.Variable;

/** The operations that pass arguments to a routine and take them apart there. */
public final class Calls {
  private Calls() {}

  /** A parameter list, as its checks need it. */
  public record Parameters(String method, List<Member.Parameter> all, Arity arity) {}

  public static Object[] array(Object... values) {
    return values;
  }

  /** The arguments of a call that has a splice among them. */
  @NeverInline
  public static Object[] spread(Slice slice, CoolList list) {
    slice.charge(list.size() / 2);
    return list.toArray();
  }

  /** {@code args}. */
  @NeverInline
  public static CoolList argumentList(Slice slice, Object args) {
    return Containers.list(slice, Code.arrayOf(args));
  }

  /** {@code args[index]}, without making the list. */
  public static Object argument(Slice slice, Object args, long index) {
    if (index >= 1 && index <= argumentCount(args)) {
      return args instanceof Object[] array ? array[(int) index - 1] : args;
    }
    return argument(slice, args, (Object) index);
  }

  @NeverInline
  public static Object argument(Slice slice, Object args, Object index) {
    return index instanceof Long number && number >= 1 && number <= argumentCount(args)
        ? Code.arrayOf(args)[number.intValue() - 1]
        : Containers.index(slice, argumentList(slice, args), index);
  }

  /** An argument that is known to be there, and not to be the only one. */
  public static Object argumentAmongSeveral(Object args, long offset) {
    return ((Object[]) args)[(int) offset];
  }

  /** The argument of a routine that takes just one. */
  public static Object onlyArgument(Object args, Object parameters) {
    return args instanceof Object[] array ? onlyElement(array, parameters) : args;
  }

  @NeverInline
  private static Object onlyElement(Object[] args, Object parameters) {
    checkCount(args, parameters, 1, 1);
    return args[0];
  }

  public static long argumentCount(Object args) {
    return args instanceof Object[] array ? array.length : 1;
  }

  public static void checkCount(Object args, Object parameters, long least, long most) {
    long count = argumentCount(args);
    if (count < least || count > most) {
      throw wrongCount((Parameters) parameters, count);
    }
  }

  @NeverInline
  private static CoolError wrongCount(Parameters parameters, long count) {
    String wanted = parameters.arity.describe();
    return new CoolError(E_NARGS, parameters.method + " takes " + wanted + ", got " + count);
  }

  /**
   * Converts an argument to the type of its parameter, whose usual class is given, or raises
   * E_ARGTYPE.
   */
  public static Object typed(Object value, Object usualClass, Object parameters, long offset) {
    return ((Class<?>) usualClass).isInstance(value) ? value : converted(value, parameters, offset);
  }

  @NeverInline
  private static Object converted(Object value, Object parameters, long offset) {
    Parameters list = (Parameters) parameters;
    Member.Parameter parameter = list.all.get((int) offset);
    Object admitted = Variable.convert(parameter.type(), value);
    if (admitted == null) {
      throw new CoolError(
          E_ARGTYPE,
          "%s: %s must be of type %s, got %s"
              .formatted(
                  list.method,
                  parameter.name().text(),
                  parameter.type().word(),
                  Values.describe(value)));
    }
    return admitted;
  }

  /** Like {@link #typed} for a parameter of type num, whose local can then stay unboxed. */
  public static long typedNum(Object value, Object parameters, long offset) {
    return value instanceof Long number ? number : (Long) converted(value, parameters, offset);
  }

  /** The same for a float. */
  public static double typedFloat(Object value, Object parameters, long offset) {
    return value instanceof Double real ? real : (Double) converted(value, parameters, offset);
  }

  /** The elements of a list from an offset on, for {@code @rest}. */
  @NeverInline
  public static CoolList rest(CoolList list, long offset) {
    return list.slice((int) Math.min(offset, list.size()), list.size());
  }

  /** Runs the Java body of a {@code native} method. */
  @NeverInline
  public static Object callNative(Frame frame, Object arguments) {
    if (!frame.routine().author().isWizard()) {
      throw new CoolError(E_PERM, "only a wizard's method can be native");
    }
    Object result = frame.slice().callNative(frame, Code.arrayOf(arguments));
    return Arguments.result(result, frame.slice());
  }
}
