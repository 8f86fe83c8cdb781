package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.DCMPL;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;

import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import permafrost.vm.Signature;

/**
 * The operations on unboxed numbers that are a single JVM instruction. In a long method the JIT
 * compiler stops inlining, and calling them would then cost many times what they do.
 */
final class NumericCode {
  private static final Map<Operation, Integer> DIVISIONS =
      Map.of(Op.DIVIDE, LDIV, Op.REMAINDER, LREM);

  private NumericCode() {}

  /** Applies any form to the operands on the stack. */
  static void call(MethodVisitor code, Term.Apply apply, Signature form) {
    Integer division =
        form.equals(apply.operation().numeric()) ? DIVISIONS.get(apply.operation()) : null;
    if (division != null && isPositive(apply.operands().get(1))) {
      code.visitInsn(division);
    } else {
      Bytecode.call(code, form.method());
    }
  }

  /** Jumps if an unboxed form of a test gives {@code when} for the operands on the stack. */
  static void jump(MethodVisitor code, Operation test, Signature form, boolean when, Label target) {
    if (test == Op.IS_TRUE) {
      code.visitInsn(LCONST_0);
    }
    code.visitInsn(form.takesOnly(long.class) ? LCMP : DCMPL);
    int opcode =
        switch ((Op) test) {
          case IS_TRUE -> when ? IFNE : IFEQ;
          case EQUAL -> when ? IFEQ : IFNE;
          case LESS -> when ? IFLT : IFGE;
          case GREATER -> when ? IFGT : IFLE;
          default -> throw new IllegalArgumentException("Not a test: " + test);
        };
    code.visitJumpInsn(opcode, target);
  }

  private static boolean isPositive(Term divisor) {
    return divisor instanceof Term.Constant constant
        && constant.value() instanceof Long number
        && number > 0;
  }
}
