package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.function.IntConsumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Short sequences of bytecode that several emitters write. */
final class Bytecode {
  private Bytecode() {}

  /** Calls a static method. */
  static void call(MethodVisitor code, Method method) {
    code.visitMethodInsn(
        INVOKESTATIC,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method),
        false);
  }

  static void lookup(MethodVisitor code) {
    String descriptor = Type.getMethodDescriptor(Type.getType(MethodHandles.Lookup.class));
    code.visitMethodInsn(
        INVOKESTATIC, Type.getInternalName(MethodHandles.class), "lookup", descriptor, false);
  }

  static void pushInt(MethodVisitor code, int value) {
    if (value >= -1 && value <= 5) {
      code.visitInsn(ICONST_0 + value);
    } else if (value == (byte) value) {
      code.visitIntInsn(BIPUSH, value);
    } else if (value == (short) value) {
      code.visitIntInsn(SIPUSH, value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  static void pushLong(MethodVisitor code, long value) {
    if (value == 0 || value == 1) {
      code.visitInsn(LCONST_0 + (int) value);
    } else {
      code.visitLdcInsn(value);
    }
  }

  /** Boxes a {@code long} or a {@code double}, and leaves any other type as it is. */
  static void box(MethodVisitor code, Class<?> type) {
    if (type == long.class) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", false);
    } else if (type == double.class) {
      code.visitMethodInsn(
          INVOKESTATIC, "java/lang/Double", "valueOf", "(D)Ljava/lang/Double;", false);
    }
  }

  /** The reverse. A num will do for a {@code double}, as a saved local may still be 0. */
  static void unbox(MethodVisitor code, Class<?> type) {
    if (type == long.class) {
      unboxExactly(code, type);
    } else if (type == double.class) {
      Op.FLOAT_IN.emit(code);
    }
  }

  /** Unboxes a {@code Long} to a {@code long}, or a {@code Double} to a {@code double}. */
  static void unboxExactly(MethodVisitor code, Class<?> type) {
    String box = Type.getInternalName(type == long.class ? Long.class : Double.class);
    code.visitTypeInsn(CHECKCAST, box);
    code.visitMethodInsn(
        INVOKEVIRTUAL, box, type.getName() + "Value", "()" + Type.getDescriptor(type), false);
  }

  /** Makes an array. For each index in turn, {@code element} writes the code that pushes it. */
  static void array(MethodVisitor code, int length, IntConsumer element) {
    if (length == 0) {
      Op.NO_ARGUMENTS.emit(code);
      return;
    }
    pushInt(code, length);
    code.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < length; i++) {
      code.visitInsn(DUP);
      pushInt(code, i);
      element.accept(i);
      code.visitInsn(AASTORE);
    }
  }
}
