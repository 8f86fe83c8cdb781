package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Calls that the JIT compiler will not inline. Left alone, it copies the whole of a map look-up or
 * a built-in into each place that uses one, which makes a routine take seconds to optimise and
 * leaves no room to inline what matters. Java has no way to say so, but a method over a certain
 * size is never inlined: so the call goes through one that is padded to that size.
 */
final class FarCalls {
  /** More than HotSpot's FreqInlineSize. */
  private static final int PADDING = 330;

  private static final Map<Method, String> CLASSES = new ConcurrentHashMap<>();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private FarCalls() {}

  /** Calls a static method. */
  static void call(MethodVisitor code, Method target) {
    String owner = CLASSES.computeIfAbsent(target, FarCalls::define);
    code.visitMethodInsn(
        INVOKESTATIC, owner, target.getName(), Type.getMethodDescriptor(target), false);
  }

  private static String define(Method target) {
    String name = Type.getInternalName(FarCalls.class) + COUNT.incrementAndGet();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V17, ACC_FINAL, name, null, Type.getInternalName(Object.class), null);
    MethodVisitor code =
        writer.visitMethod(
            ACC_STATIC, target.getName(), Type.getMethodDescriptor(target), null, null);
    for (int i = 0; i < PADDING; i++) {
      code.visitInsn(NOP);
    }
    int register = 0;
    for (Type parameter : Type.getArgumentTypes(target)) {
      code.visitVarInsn(parameter.getOpcode(ILOAD), register);
      register += parameter.getSize();
    }
    Bytecode.call(code, target);
    code.visitInsn(Type.getReturnType(target).getOpcode(IRETURN));
    code.visitMaxs(0, 0);
    try {
      MethodHandles.lookup().defineClass(writer.toByteArray());
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("Cannot define " + name, impossible);
    }
    return name;
  }
}
