package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.LSTORE;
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
  private final List<Boolean> slots;
  private final int[] registers;

  Registers(MethodVisitor code, Plan plan) {
    this.code = code;
    this.slots = plan.slots;
    registers = new int[slots.size() + 1];
    registers[0] = FIRST_SLOT;
    for (int slot = 0; slot < slots.size(); slot++) {
      registers[slot + 1] = registers[slot] + (slots.get(slot) ? 2 : 1);
    }
  }

  void load(int slot) {
    code.visitVarInsn(slots.get(slot) ? LLOAD : ALOAD, registers[slot]);
  }

  void store(int slot) {
    code.visitVarInsn(slots.get(slot) ? LSTORE : ASTORE, registers[slot]);
  }

  /** One of any number of registers that hold a num within one step. */
  int scratchNum(int index) {
    return registers[slots.size()] + 2 * index;
  }

  /** Pushes the values of all the slots, as an array. */
  void loadAll() {
    Bytecode.array(
        code,
        slots.size(),
        slot -> {
          load(slot);
          if (slots.get(slot)) {
            Bytecode.box(code);
          }
        });
  }

  /** Declares the frame that every later label repeats. */
  void declareFrame(String className, boolean hasFrame, boolean hasResumption) {
    String object = Type.getInternalName(WorldObject.class);
    List<Object> types = new ArrayList<>();
    Collections.addAll(types, className, Type.getInternalName(Slice.class), object);
    Collections.addAll(types, "java/lang/Object", object, object, INTEGER, object, INTEGER);
    types.add(hasFrame ? Type.getInternalName(Frame.class) : TOP);
    types.add(hasResumption ? Type.getInternalName(Resumption.class) : TOP);
    types.add(Type.getInternalName(Places.class));
    types.add(TOP);
    slots.forEach(isNum -> types.add(isNum ? LONG : "java/lang/Object"));
    code.visitFrame(F_FULL, types.size(), types.toArray(), 0, null);
  }
}
