package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.L2D;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import java.util.List;
import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.value.ObjId;
import permafrost.vm.Frame;
import permafrost.vm.Locals;
import permafrost.vm.Places;
import permafrost.vm.Program;
import permafrost.vm.Signature;
import permafrost.vm.Slice;

/** Writes the bytecode that pushes a term, converted to the Java type that its user needs. */
final class TermEmitter {
  /** With Java's assertions on, as in tests, compiled code has assertions too. */
  private static final boolean ASSERTS = TermEmitter.class.desiredAssertionStatus();

  private static final Set<Operation> EDITS =
      Set.of(
          Op.LEND,
          Op.READ_TO_EDIT,
          Op.READ_TO_EDIT_FROM,
          Op.EDIT,
          Op.EDIT_INSIDE,
          Op.EDIT_ALONG,
          Op.APPEND_TO);

  private final MethodVisitor code;
  private final Program program;
  private final Plan plan;
  private final TypeInference typing;
  private final Borrowing borrowing;
  private final Registers registers;
  private final ConstantPool constants;

  TermEmitter(
      MethodVisitor code, PlannedProgram program, Registers registers, ConstantPool constants) {
    this.code = code;
    this.program = program;
    this.plan = program.plan;
    this.typing = program.plan.typing;
    this.borrowing = program.plan.borrowing;
    this.registers = registers;
    this.constants = constants;
  }

  /**
   * Pushes a term as an {@code Object}, or as a {@code long} or {@code double} if it can be one.
   */
  void push(Term term, Class<?> wanted) {
    if (wanted == Object.class && term instanceof Term.Constant constant) {
      constants.load(code, constant.value());
      return;
    }
    widen(pushUnconverted(term), wanted);
  }

  /** Turns what is on the stack into a {@code long}, a {@code double} or an {@code Object}. */
  void widen(Class<?> type, Class<?> wanted) {
    if (type == void.class) {
      code.visitInsn(LCONST_0);
    } else if (type == boolean.class || type == int.class) {
      code.visitInsn(I2L);
    }
    Class<?> stored = TypeInference.stored(type);
    if (wanted == Object.class) {
      Bytecode.box(code, stored);
    } else if (wanted == double.class && stored == long.class) {
      code.visitInsn(L2D);
    }
  }

  void discard(Term term) {
    Class<?> type = pushUnconverted(term);
    if (type != void.class) {
      code.visitInsn(Type.getType(type).getSize() == 2 ? POP2 : POP);
    }
  }

  /** Pushes a term that its user may keep, so that it must be frozen, and gives its type. */
  Class<?> pushUnconverted(Term term) {
    Class<?> type = pushUnfrozen(term);
    if (borrowing.mayBeEditable(term) && !isFrozenAsRead(term)) {
      Op.SHARE.emit(code);
    }
    if (ASSERTS && mustBeFrozen(term, type)) {
      code.visitInsn(DUP);
      Op.ASSERT_FROZEN.emit(code);
    }
    return type;
  }

  /** Only the stages of an edit may hand on an editable value, to each other and its variable. */
  private static boolean mustBeFrozen(Term term, Class<?> type) {
    if (term instanceof Term.Apply apply) {
      return !type.isPrimitive()
          && !EDITS.contains(apply.operation())
          && !apply.operation().general().editsFirst();
    }
    return term instanceof Term.Local && !type.isPrimitive();
  }

  /** Pushes an {@code Object} without freezing it, for code that looks at it and keeps nothing. */
  void pushBorrowed(Term term) {
    pushUnfrozen(term);
  }

  private Class<?> pushUnfrozen(Term term) {
    if (term instanceof Term.Local local) {
      registers.load(local.slot);
    } else if (term instanceof Term.Constant constant) {
      if (constant.value() instanceof Long number) {
        Bytecode.pushLong(code, number);
      } else if (constant.value() instanceof Double real) {
        code.visitLdcInsn(real);
      } else {
        constants.load(code, constant.value());
      }
    } else if (term instanceof Term.Implicit implicit) {
      pushImplicit(implicit);
    } else if (term.isVariable()) {
      pushVariable(term);
    } else if (term instanceof Term.Apply apply) {
      pushApply(apply);
    } else {
      pushSend((Term.Send) term);
    }
    return typing.typeOf(term);
  }

  /** The type that a variable was declared with mostly shows that it is in no cell. */
  private void pushVariable(Term variable) {
    pushApply((Term.Apply) variable);
    Class<?> likely = plan.declaredTypeOf(variable).usualClass();
    if (likely == Object.class || Number.class.isAssignableFrom(likely)) {
      Op.UNWRAP.emit(code);
    } else {
      code.visitLdcInsn(Type.getType(likely));
      Op.UNWRAP_UNLESS.emit(code);
    }
  }

  /** Whether this reads a variable in a way that freezes any list or map that it finds. */
  private boolean isFrozenAsRead(Term term) {
    Class<?> likely = plan.declaredTypeOf(term).usualClass();
    return likely == String.class || likely == ObjId.class;
  }

  private void pushImplicit(Term.Implicit implicit) {
    switch (implicit) {
      case SELF -> code.visitVarInsn(ALOAD, Registers.SELF);
      case CALLER -> code.visitVarInsn(ALOAD, Registers.CALLER);
      case ARGUMENTS -> code.visitVarInsn(ALOAD, Registers.ARGUMENTS);
      case RECEIVER -> code.visitVarInsn(ALOAD, Registers.SCRATCH);
      case SLOTS -> registers.loadAll();
    }
  }

  private void pushSend(Term.Send send) {
    pushUnconverted(send.receiver());
    code.visitVarInsn(ASTORE, Registers.SCRATCH);
    pushUnconverted(send.code());
    code.visitVarInsn(ALOAD, Registers.SLICE);
    code.visitVarInsn(ALOAD, Registers.SCRATCH);
    push(send.arguments(), Object.class);
    code.visitVarInsn(ALOAD, Registers.SELF);
    code.visitVarInsn(ALOAD, Registers.AUTHORITY);
    code.visitVarInsn(ILOAD, Registers.DEPTH);
    code.visitInsn(ICONST_1);
    code.visitInsn(IADD);
    Op.CALL.emit(code);
  }

  private void pushApply(Term.Apply apply) {
    Signature form = typing.formOf(apply);
    List<Term> operands = apply.operands();
    form.supplied().forEach(this::pushSupplied);
    for (int i = 0; i < form.arity(); i++) {
      Term operand = operands.get(i);
      if (borrowing.mayBeEditable(operand) && form.borrows(i)) {
        pushBorrowed(operand);
        convert(form, i);
      } else {
        pushOperand(operand, form, i);
      }
    }
    if (form.takesRest()) {
      pushRest(operands.subList(form.arity(), operands.size()));
    }
    NumericCode.call(code, apply, form);
    if (form.result() == double.class && apply.operation().isBuiltin()) {
      Op.CHECK_FLOAT.emit(code);
    } else if (form.result() == Object.class && typing.typeOf(apply) == double.class) {
      Bytecode.unbox(code, double.class);
    } else if (apply.operation().isBuiltin() && !form.result().isPrimitive()) {
      code.visitVarInsn(ALOAD, Registers.SLICE);
      Op.CHECK_RESULT.emit(code);
    } else if (apply.operation().isBuiltin() && !form.needsOnlyTheSlice()) {
      // Checking a result does this too.
      code.visitVarInsn(ALOAD, Registers.SLICE);
      Op.WATCH.emit(code);
    }
  }

  private void pushOperand(Term operand, Signature form, int index) {
    Class<?> wanted = form.operands().get(index);
    Class<?> type = typing.typeOf(operand);
    if (wanted.isAssignableFrom(type)) {
      pushUnconverted(operand);
    } else if ((wanted == long.class || wanted == double.class)
        && TypeInference.stored(type) == long.class) {
      push(operand, wanted);
    } else {
      push(operand, Object.class);
      convert(form, index);
    }
  }

  /** Converts the value on the stack to the type of a parameter, or raises E_ARGTYPE. */
  private void convert(Signature form, int index) {
    Class<?> wanted = form.operands().get(index);
    if (wanted == boolean.class) {
      Op.TO_BOOLEAN.emit(code);
    } else if (wanted != Object.class) {
      code.visitVarInsn(ALOAD, Registers.SLICE);
      constants.load(code, form);
      Bytecode.pushInt(code, index);
      Bytecode.call(code, conversionTo(wanted).method());
    }
  }

  private static Signature conversionTo(Class<?> type) {
    for (Signature conversion : Op.CONVERT.forms()) {
      if (conversion.result() == type) {
        return conversion;
      }
    }
    throw new IllegalArgumentException("A built-in cannot take an argument of " + type);
  }

  private void pushRest(List<Term> rest) {
    if (rest.size() == 1 && typing.typeOf(rest.get(0)) == Object[].class) {
      pushUnconverted(rest.get(0));
    } else {
      Bytecode.array(code, rest.size(), index -> push(rest.get(index), Object.class));
    }
  }

  private void pushSupplied(Class<?> type) {
    if (type == Slice.class) {
      code.visitVarInsn(ALOAD, Registers.SLICE);
    } else if (type == Frame.class) {
      code.visitVarInsn(ALOAD, Registers.FRAME);
    } else if (type == Places.class) {
      code.visitVarInsn(ALOAD, Registers.PLACES);
    } else if (type == Locals.class) {
      constants.load(code, program);
      registers.loadAll();
      Op.LOCALS.emit(code);
    } else {
      pushService(type);
    }
  }

  /** A service that only a server has is asked for at run time, which raises the error. */
  private void pushService(Class<?> type) {
    Object service = program.vm().services().find(type);
    if (service != null) {
      constants.load(code, service);
    } else {
      code.visitVarInsn(ALOAD, Registers.SLICE);
      Op.VM.emit(code);
      code.visitLdcInsn(Type.getType(type));
      Op.SERVICE.emit(code);
    }
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(type));
  }
}
