package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;
import permafrost.vm.CallGuard;
import permafrost.vm.Program;
import permafrost.vm.Signature;
import permafrost.world.WorldObject;

/** The objects that one class refers to, each in a final field. */
final class ConstantPool {
  /** Whose fields they are. */
  enum Fields {
    /** They come as class data, and the JIT compiler treats them as constants. */
    STATIC,
    /** They come as the constructor's argument, for a {@link SharedClass}. */
    OF_INSTANCE
  }

  private static final List<Class<?>> TYPED =
      List.of(
          Program.class,
          CallGuard.class,
          Signature.class,
          WorldObject.class,
          CoolList.class,
          ErrorCode.class);

  private final String className;
  private final boolean isStatic;
  private final List<Object> values = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();

  ConstantPool(String className, Fields fields) {
    this.isStatic = fields == Fields.STATIC;
    this.className = className;
  }

  /** The type of the field for a value: {@code Object} unless knowing more saves a check. */
  static Class<?> typeOf(Object value) {
    for (Class<?> type : TYPED) {
      if (type.isInstance(value)) {
        return type;
      }
    }
    return Object.class;
  }

  Object[] classData() {
    return values.toArray();
  }

  void load(MethodVisitor code, Object value) {
    Integer index = indexes.get(value);
    if (index == null) {
      index = values.size();
      indexes.put(value, index);
      values.add(value);
    }
    if (!isStatic) {
      code.visitVarInsn(ALOAD, Registers.THIS);
    }
    access(code, isStatic ? GETSTATIC : GETFIELD, index);
  }

  /** Writes the fields, the constructor, and the code that fills the fields. */
  void declare(ClassVisitor owner, String superclass) {
    for (int i = 0; i < values.size(); i++) {
      int flags = isStatic ? ACC_STATIC | ACC_FINAL : ACC_FINAL;
      owner.visitField(flags, "c" + i, descriptorOf(i), null, null);
    }
    String parameters = isStatic ? "()V" : "([Ljava/lang/Object;)V";
    MethodVisitor constructor = owner.visitMethod(0, "<init>", parameters, null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", "()V", false);
    if (isStatic) {
      fillFromClassData(owner.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null));
    } else {
      fillFromArgument(constructor);
    }
    end(constructor);
  }

  private void fillFromClassData(MethodVisitor code) {
    Bytecode.lookup(code);
    Op.CONSTANTS.emit(code);
    for (int i = 0; i < values.size(); i++) {
      code.visitInsn(DUP);
      takeFromArray(code, i);
      access(code, PUTSTATIC, i);
    }
    end(code);
  }

  private void fillFromArgument(MethodVisitor code) {
    for (int i = 0; i < values.size(); i++) {
      code.visitVarInsn(ALOAD, 0);
      code.visitVarInsn(ALOAD, 1);
      takeFromArray(code, i);
      access(code, PUTFIELD, i);
    }
  }

  private void takeFromArray(MethodVisitor code, int index) {
    Bytecode.pushInt(code, index);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(typeOf(values.get(index))));
  }

  private void access(MethodVisitor code, int opcode, int index) {
    code.visitFieldInsn(opcode, className, "c" + index, descriptorOf(index));
  }

  private String descriptorOf(int index) {
    return Type.getDescriptor(typeOf(values.get(index)));
  }

  private static void end(MethodVisitor code) {
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }
}
