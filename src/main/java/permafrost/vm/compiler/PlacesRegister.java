package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;

import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import permafrost.vm.Places;

/**
 * Writes the code that keeps the {@link Places} of the variables of {@code this} in a register, so
 * that one check of its shape serves all uses from one call to the next.
 */
final class PlacesRegister {
  private final MethodVisitor code;
  private final ConstantPool constants;
  private final Plan plan;

  PlacesRegister(MethodVisitor code, ConstantPool constants, Plan plan) {
    this.code = code;
    this.constants = constants;
    this.plan = plan;
  }

  /** The steps that need the register, and may be reached while it is empty or out of date. */
  static Set<Step> stepsThatFill(ControlFlow flow) {
    return flow.firstAfter(PlacesRegister::outdates, PlacesRegister::isNeededBy);
  }

  private static boolean isNeededBy(Step step) {
    return step instanceof Step.Write || step.uses(term -> term.isSupplied(Places.class));
  }

  /** A {@link Step.Write} does not, since it fills the register again itself. */
  private static boolean outdates(Step step) {
    return step instanceof Step.Await
        || step instanceof Step.Entry
        || step instanceof Step.Handler
        || step.uses(term -> term.applies(Op.ASSIGN));
  }

  void clear() {
    code.visitInsn(ACONST_NULL);
    code.visitVarInsn(ASTORE, Registers.PLACES);
  }

  /** Fills the register if a step needs that. */
  void prepareFor(Step step) {
    if (plan.stepsThatFindPlaces.contains(step)) {
      code.visitVarInsn(ALOAD, Registers.SLICE);
      constants.load(code, plan.variables);
      code.visitVarInsn(ALOAD, Registers.SELF);
      Op.PLACES_IN.emit(code);
      code.visitVarInsn(ASTORE, Registers.PLACES);
    }
  }
}
