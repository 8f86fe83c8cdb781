package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.vm.Code;

/** Small idioms of bytecode. Calls take their descriptors from the methods, so none can drift. */
final class Bytecode {
  private record Name(Class<?> owner, String name) {}

  private static final Map<Name, Method> METHODS = new ConcurrentHashMap<>();

  private Bytecode() {}

  /** Calls the one public method of this name that the class declares. */
  static void call(MethodVisitor code, Class<?> owner, String name) {
    call(code, METHODS.computeIfAbsent(new Name(owner, name), Bytecode::find));
  }

  static void call(MethodVisitor code, Method method) {
    code.visitMethodInsn(
        Modifier.isStatic(method.getModifiers()) ? INVOKESTATIC : INVOKEVIRTUAL,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method),
        false);
  }

  static Method find(Class<?> owner, String name) {
    return find(new Name(owner, name));
  }

  private static Method find(Name name) {
    for (Method method : name.owner.getDeclaredMethods()) {
      if (method.getName().equals(name.name) && Modifier.isPublic(method.getModifiers())) {
        return method;
      }
    }
    throw new IllegalArgumentException("No such method: " + name);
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

  static void box(MethodVisitor code) {
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", false);
  }

  static void unbox(MethodVisitor code) {
    code.visitTypeInsn(CHECKCAST, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
  }

  /** Makes an array, each element of which the action pushes in turn. */
  static void array(MethodVisitor code, int length, IntConsumer element) {
    if (length == 0) {
      code.visitFieldInsn(
          GETSTATIC, Type.getInternalName(Code.class), "NO_ARGUMENTS", "[Ljava/lang/Object;");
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
