package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INSTANCEOF;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.vm.Signature;

/**
 * Writes a fast path for arithmetic on values of unknown type, such as object variables: it checks
 * that each is what a {@link TypeGuess} says, and boxes nothing on the way. At the first that is
 * not, it jumps to other code, which starts the term again. That is safe since terms that are not
 * calls have no effects.
 */
final class NumberFastPath {
  private final MethodVisitor code;
  private final TypeInference typing;
  private final Registers registers;
  private final TermEmitter terms;
  private final Map<Term, Term.Local> cachedVariables;
  private final TypeGuess guess;

  NumberFastPath(
      MethodVisitor code,
      Plan plan,
      Class<?> usualType,
      Registers registers,
      TermEmitter terms,
      Map<Term, Term.Local> cachedVariables) {
    this.code = code;
    this.typing = plan.typing;
    this.guess = new TypeGuess(plan, usualType);
    this.registers = registers;
    this.terms = terms;
    this.cachedVariables = cachedVariables;
  }

  /** Whether this path is worth writing: the guess may be right, and the term would else box. */
  boolean pays(Term term) {
    if (!guess.hasUnknowns(term) || guess.formOf((Term.Apply) term) == null) {
      return false;
    }
    return typing.typeOf(term) != boolean.class
        || term.parts().stream()
            .anyMatch(each -> !guess.isUnknown(each) || guess.isDeclaredNumber(each));
  }

  /** Whether a path that takes unknowns for another type would differ from this one. */
  boolean dependsOnGuess(Term term) {
    return guess.matters((Term.Apply) term);
  }

  /**
   * Pushes the result of a term that {@link #pays}, and gives its type. The stack must be empty.
   */
  Class<?> push(Term term, Label otherwise) {
    return pushResult((Term.Apply) term, 0, otherwise);
  }

  /** Pushes just the operands of a term that {@link #pays}, and gives the form that takes them. */
  Signature pushOperands(Term.Apply apply, Label otherwise) {
    return pushOperands(apply, 0, otherwise);
  }

  private Class<?> pushResult(Term.Apply apply, int scratch, Label otherwise) {
    Signature form = pushOperands(apply, scratch, otherwise);
    NumericCode.call(code, apply, form);
    return form.result();
  }

  private Signature pushOperands(Term.Apply apply, int scratch, Label otherwise) {
    Signature form = Objects.requireNonNull(guess.formOf(apply));
    Class<?> type = form.operands().get(0);
    pushOperand(apply, 0, type, scratch, otherwise);
    if (apply.operands().size() == 1) {
      return form;
    }
    Term right = apply.operands().get(1);
    if (guess.isUnknown(right) || guess.hasUnknowns(right)) {
      // The stack must be empty at each check.
      registers.storeScratch(scratch, type);
      pushOperand(apply, 1, type, scratch + 1, otherwise);
      registers.storeScratch(scratch + 1, type);
      registers.loadScratch(scratch, type);
      registers.loadScratch(scratch + 1, type);
    } else {
      terms.push(right, type);
    }
    return form;
  }

  private void pushOperand(
      Term.Apply apply, int index, Class<?> wanted, int scratch, Label otherwise) {
    Term term = apply.operands().get(index);
    if (guess.hasUnknowns(term)) {
      terms.widen(pushResult((Term.Apply) term, scratch, otherwise), wanted);
    } else if (guess.isUnknown(term)) {
      List<Class<?>> types = guess.operandTypes(apply);
      pushUnknown(term, types.get(index), guess.takesAnyNumber(apply, types, index), otherwise);
      terms.widen(types.get(index), wanted);
    } else {
      terms.push(term, wanted);
    }
  }

  private void pushUnknown(Term term, Class<?> type, boolean takesAnyNumber, Label otherwise) {
    terms.pushBorrowed(term.isVariable() ? peek(term.site()) : term);
    code.visitInsn(DUP);
    code.visitVarInsn(ASTORE, Registers.SCRATCH);
    // A test of its own lets the JIT compiler see the types at each place apart.
    boolean isPlainBox = !term.isVariable() && !takesAnyNumber;
    String box = Type.getInternalName(type == long.class ? Long.class : Double.class);
    if (isPlainBox) {
      code.visitTypeInsn(INSTANCEOF, box);
    } else if (type == long.class) {
      Op.HOLDS_NUM.emit(code);
    } else {
      (takesAnyNumber ? Op.HOLDS_NUMBER : Op.HOLDS_FLOAT).emit(code);
    }
    code.visitJumpInsn(IFEQ, otherwise);
    code.visitVarInsn(ALOAD, Registers.SCRATCH);
    if (isPlainBox) {
      Bytecode.unboxExactly(code, type);
    } else {
      (type == long.class ? Op.NUM_IN : Op.FLOAT_IN).emit(code);
    }
  }

  private Term peek(Term site) {
    Term cached = cachedVariables.get(site);
    return cached != null ? cached : Term.apply(Op.PEEK, site, Term.Implicit.SELF);
  }
}
