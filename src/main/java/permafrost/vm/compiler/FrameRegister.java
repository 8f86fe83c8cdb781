package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;

import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import permafrost.vm.Frame;

/**
 * Writes the code that keeps the {@link Frame} in a register. It is made just before its first use,
 * which in many calls never comes.
 */
final class FrameRegister {
  private final MethodVisitor code;
  private final ConstantPool constants;
  private final PlannedProgram program;

  FrameRegister(MethodVisitor code, ConstantPool constants, PlannedProgram program) {
    this.code = code;
    this.constants = constants;
    this.program = program;
  }

  /** The steps that need the register, and may be reached while it is empty. */
  static Set<Step> stepsThatFill(ControlFlow flow) {
    return flow.firstAfter(
        Step.Handler.class::isInstance, step -> step.uses(term -> term.isSupplied(Frame.class)));
  }

  void clear() {
    code.visitInsn(ACONST_NULL);
    code.visitVarInsn(ASTORE, Registers.FRAME);
  }

  /** Fills the register if a step needs that. */
  void prepareFor(Step step) {
    if (program.plan.stepsThatMakeFrame.contains(step)) {
      fill();
    }
  }

  void fill() {
    code.visitVarInsn(ALOAD, Registers.FRAME);
    constants.load(code, program);
    code.visitVarInsn(ALOAD, Registers.SLICE);
    code.visitVarInsn(ALOAD, Registers.SELF);
    code.visitVarInsn(ALOAD, Registers.ARGUMENTS);
    code.visitVarInsn(ALOAD, Registers.CALLER);
    code.visitVarInsn(ALOAD, Registers.CALLER_AUTHORITY);
    code.visitVarInsn(ILOAD, Registers.DEPTH);
    code.visitVarInsn(ALOAD, Registers.AUTHORITY);
    Op.FRAME.emit(code);
    code.visitVarInsn(ASTORE, Registers.FRAME);
  }
}
