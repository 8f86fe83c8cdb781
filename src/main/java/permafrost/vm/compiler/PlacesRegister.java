package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.IFNONNULL;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import permafrost.vm.Places;
import permafrost.vm.VariableSite;

/**
 * Writes the code that keeps the {@link Places} of the variables of {@code this} in a register, so
 * that one check of its shape serves all uses from one call to the next. The register is cleared
 * when they have changed, and is filled when it is next needed.
 */
final class PlacesRegister {
  private final MethodVisitor code;
  private final ConstantPool constants;
  private final VariableSite site;

  /** Whether the register is sure to be filled at the present point in the bytecode. */
  private boolean isFilled;

  PlacesRegister(MethodVisitor code, ConstantPool constants, VariableSite site) {
    this.code = code;
    this.constants = constants;
    this.site = site;
  }

  /** Fills the register if a step needs it. The operand stack must be empty. */
  void prepareFor(Step step) {
    if (isFilled || !isNeededBy(step)) {
      return;
    }
    Label filled = new Label();
    code.visitVarInsn(ALOAD, Registers.PLACES);
    code.visitJumpInsn(IFNONNULL, filled);
    code.visitVarInsn(ALOAD, Registers.SLICE);
    constants.load(code, site);
    code.visitVarInsn(ALOAD, Registers.SELF);
    Op.PLACES_IN.emit(code);
    code.visitVarInsn(ASTORE, Registers.PLACES);
    code.visitLabel(filled);
    code.visitFrame(F_SAME, 0, null, 0, null);
    isFilled = true;
  }

  private static boolean isNeededBy(Step step) {
    return step instanceof Step.Write || step.uses(term -> term.isSupplied(Places.class));
  }

  /** Notes that other code jumps to here. */
  void join() {
    isFilled = false;
  }

  void clear() {
    code.visitInsn(ACONST_NULL);
    code.visitVarInsn(ASTORE, Registers.PLACES);
    isFilled = false;
  }

  /** Clears the register if code that has just run has changed the shape or the epoch. */
  void recheck() {
    if (site.names().isEmpty()) {
      return;
    }
    code.visitVarInsn(ALOAD, Registers.PLACES);
    code.visitVarInsn(ALOAD, Registers.SELF);
    Op.PLACES_IF_CURRENT.emit(code);
    code.visitVarInsn(ASTORE, Registers.PLACES);
    isFilled = false;
  }
}
