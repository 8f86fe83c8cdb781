package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.DOUBLE;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.TOP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.vm.Frame;
import permafrost.vm.Places;
import permafrost.vm.Resumption;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/**
 * The JVM locals of a compiled method. Each keeps one type from start to end and the stack is empty
 * at every label, so one stack map frame describes the whole method.
 */
final class Registers {
  // The parameters of Code.call.
  static final int THIS = 0;
  static final int SLICE = 1;
  static final int SELF = 2;
  static final int ARGUMENTS = 3;
  static final int CALLER = 4;
  static final int CALLER_AUTHORITY = 5;
  static final int DEPTH = 6;

  static final int AUTHORITY = 7;
  static final int POSITION = 8;
  static final int FRAME = 9;
  static final int RESUMPTION = 10;

  /** See {@link PlacesRegister}. */
  static final int PLACES = 11;

  /** Holds a reference within one step. */
  static final int SCRATCH = 12;

  private static final int FIRST_SLOT = 13;

  private final MethodVisitor code;
  private final List<Class<?>> slots;
  private final int[] registers;

  Registers(MethodVisitor code, Plan plan) {
    this.code = code;
    this.slots = plan.slots;
    registers = new int[slots.size() + 1];
    registers[0] = FIRST_SLOT;
    for (int slot = 0; slot < slots.size(); slot++) {
      registers[slot + 1] = registers[slot] + Type.getType(slots.get(slot)).getSize();
    }
  }

  void load(int slot) {
    code.visitVarInsn(Type.getType(slots.get(slot)).getOpcode(ILOAD), registers[slot]);
  }

  void store(int slot) {
    code.visitVarInsn(Type.getType(slots.get(slot)).getOpcode(ISTORE), registers[slot]);
  }

  /** Stores in one of any number of registers that hold an unboxed number within one step. */
  void storeScratch(int index, Class<?> type) {
    code.visitVarInsn(Type.getType(type).getOpcode(ISTORE), registers[slots.size()] + 2 * index);
  }

  void loadScratch(int index, Class<?> type) {
    code.visitVarInsn(Type.getType(type).getOpcode(ILOAD), registers[slots.size()] + 2 * index);
  }

  /** Pushes the values of all the slots, as an array. */
  void loadAll() {
    Bytecode.array(
        code,
        slots.size(),
        slot -> {
          load(slot);
          Bytecode.box(code, slots.get(slot));
        });
  }

  /** A type as a stack map frame names it. */
  static Object inFrame(Class<?> type) {
    if (!type.isPrimitive()) {
      return Type.getInternalName(type);
    }
    return type == long.class ? LONG : DOUBLE;
  }

  /** Declares the frame that every later label repeats. */
  void declareFrame(String className, boolean hasResumption) {
    String object = Type.getInternalName(WorldObject.class);
    List<Object> types = new ArrayList<>();
    Collections.addAll(types, className, Type.getInternalName(Slice.class), object);
    Collections.addAll(types, "java/lang/Object", object, object, INTEGER, object, INTEGER);
    types.add(Type.getInternalName(Frame.class));
    types.add(hasResumption ? Type.getInternalName(Resumption.class) : TOP);
    types.add(Type.getInternalName(Places.class));
    types.add(TOP);
    slots.forEach(type -> types.add(inFrame(type)));
    code.visitFrame(F_FULL, types.size(), types.toArray(), 0, null);
  }
}
