package permafrost.vm.compiler;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.KeySite;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.vm.CallGuard;
import permafrost.vm.CallSite;
import permafrost.vm.Calls;
import permafrost.vm.Code;
import permafrost.vm.Program;
import permafrost.vm.Signature;
import permafrost.vm.VariableSite;

/**
 * The class of a routine that belongs to no world. Each world has an instance of it, with constants
 * of its own. The JIT compiler cannot fold those, so a server does not use such classes.
 */
final class SharedClass {
  private static final List<Class<?>> IMMUTABLE =
      List.of(
          Long.class,
          Integer.class,
          Double.class,
          String.class,
          ErrorCode.class,
          Class.class,
          Signature.class,
          Calls.Parameters.class);

  /** Makes one constant for a program. It must hold on to nothing of any world. */
  private interface Recipe extends Function<Program, Object> {}

  private final byte[] classFile;
  private final List<Recipe> constants;
  private @Nullable Constructor<?> constructor;

  private SharedClass(byte[] classFile, List<Recipe> constants) {
    this.classFile = classFile;
    this.constants = constants;
  }

  /**
   * Null if the class would be too big, or has a constant that cannot be made for another world.
   */
  static @Nullable SharedClass of(PlannedProgram program, boolean resuming) {
    ClassEmitter emitter = program.emit(resuming, ConstantPool.Fields.OF_INSTANCE);
    List<Recipe> constants = new ArrayList<>();
    for (Object constant : emitter.classData()) {
      Recipe recipe = recipeFor(constant, program);
      if (recipe == null) {
        return null;
      }
      constants.add(recipe);
    }
    try {
      return new SharedClass(emitter.toBytes(), constants);
    } catch (MethodTooLargeException | ClassTooLargeException tooLarge) {
      return null;
    }
  }

  private static @Nullable Recipe recipeFor(Object constant, Program first) {
    Class<?> type = constant.getClass();
    if (type == ObjId.class || IMMUTABLE.stream().anyMatch(kind -> kind.isInstance(constant))) {
      return program -> constant;
    } else if (constant instanceof CoolList
        || constant instanceof CoolMap
        || Strings.is(constant)) {
      return program -> copyOf(constant);
    } else if (constant instanceof CallSite site) {
      return program -> new CallSite(site.name());
    } else if (constant instanceof VariableSite site) {
      return program -> new VariableSite(site.names());
    } else if (constant instanceof KeySite site) {
      return program -> new KeySite(site.key());
    } else if (constant instanceof Program) {
      return program -> program;
    } else if (constant instanceof CallGuard) {
      return Program::guard;
    } else if (constant.equals(first.routine())) {
      return Program::routine;
    } else if (constant.equals(first.routine().definer())) {
      return program -> program.routine().definer();
    } else if (constant.equals(first.vm().services().find(type))) {
      return program -> Objects.requireNonNull(program.vm().services().find(type));
    }
    return null;
  }

  /** Values look immutable, but share room to grow in, which only one thread may use. */
  private static Object copyOf(Object value) {
    if (value instanceof CoolList list) {
      List<Object> elements = new ArrayList<>();
      list.forEach(element -> elements.add(copyOf(element)));
      return CoolList.copyOf(elements);
    } else if (value instanceof CoolMap map) {
      CoolMap.Builder copy = CoolMap.builder();
      map.forEach((key, element) -> copy.put(copyOf(key), copyOf(element)));
      return copy.build();
    }
    return Strings.is(value) ? Strings.of(value.toString()) : value;
  }

  Code instanceFor(Program program) {
    Object values = constants.stream().map(recipe -> recipe.apply(program)).toArray();
    try {
      return (Code) constructor().newInstance(values);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Cannot define " + program.routine(), impossible);
    }
  }

  private synchronized Constructor<?> constructor() throws ReflectiveOperationException {
    if (constructor == null) {
      Class<?> type = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
      constructor = type.getDeclaredConstructor(Object[].class);
    }
    return constructor;
  }
}
