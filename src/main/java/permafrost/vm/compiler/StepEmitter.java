package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.ISUB;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.value.CoolError;
import permafrost.vm.Signature;
import permafrost.vm.Suspension;
import permafrost.world.Cells;

/** Writes the bytecode of steps. */
final class StepEmitter {
  private final MethodVisitor code;
  private final Plan plan;
  private final Registers registers;
  private final PlacesRegister places;
  private final FrameRegister frame;
  private final TermEmitter terms;
  private final List<NumberFastPath> fastPaths = new ArrayList<>();
  private final boolean resuming;
  private final IdentityHashMap<Step, Label> labels = new IdentityHashMap<>();
  private final Label[] resumeLabels;
  private final Map<Term, Term.Local> cachedVariables = new HashMap<>();
  private final Label suspended = new Label();
  private boolean maySuspend;
  private boolean reachable = true;

  StepEmitter(
      MethodVisitor code,
      Plan plan,
      Registers registers,
      PlacesRegister places,
      FrameRegister frame,
      TermEmitter terms,
      boolean hasFastPaths,
      boolean resuming) {
    this.code = code;
    this.plan = plan;
    this.registers = registers;
    this.places = places;
    this.frame = frame;
    this.terms = terms;
    if (hasFastPaths) {
      fastPaths.add(new NumberFastPath(code, plan, long.class, registers, terms, cachedVariables));
    }
    if (hasFastPaths && plan.hasFloats()) {
      fastPaths.add(
          new NumberFastPath(code, plan, double.class, registers, terms, cachedVariables));
    }
    this.resuming = resuming;
    resumeLabels = new Label[plan.layout.resumePoints().size()];
    Arrays.setAll(resumeLabels, index -> new Label());
  }

  /** Declares the handlers among these steps. An inner one always comes before its outer ones. */
  void declareHandlers(List<Step> steps) {
    for (Step step : steps) {
      if (step instanceof Step.Handler handler) {
        Label start = labelOf(handler);
        for (Class<?> caught : List.of(CoolError.class, ArithmeticException.class)) {
          code.visitTryCatchBlock(
              labelOf(handler.from()), start, start, Type.getInternalName(caught));
        }
      }
    }
  }

  /** Jumps to the resume point in the position register. */
  void jumpToResumePoint() {
    code.visitInsn(ICONST_M1);
    code.visitVarInsn(ILOAD, Registers.POSITION);
    code.visitInsn(ISUB);
    code.visitTableSwitchInsn(0, resumeLabels.length - 1, resumeLabels[0], resumeLabels);
    reachable = false;
  }

  void emit(Step step) {
    if (step instanceof Step.Label) {
      place(labelOf(step));
    } else if (step instanceof Step.Handler handler) {
      handle(handler);
    } else if (step instanceof Step.UseCache cached) {
      cachedVariables.clear();
      cachedVariables.putAll(cached.locals());
    } else if (step instanceof Step.Entry entry) {
      place(resumeLabelAt(entry.position()));
    } else if (step instanceof Step.Await await) {
      await(await);
    } else if (reachable) {
      prepareFor(step);
      emitPlain(step);
    }
  }

  private void prepareFor(Step step) {
    places.prepareFor(step);
    frame.prepareFor(step);
  }

  private void emitPlain(Step step) {
    if (step instanceof Step.Jump jump) {
      jump(labelOf(jump.target()));
    } else if (step instanceof Step.Line line) {
      setPosition(line.number());
    } else if (step instanceof Step.Tick tick) {
      code.visitVarInsn(ALOAD, Registers.SLICE);
      Bytecode.pushLong(code, plan.ticksFor(tick.weight()));
      Op.CHARGE.emit(code);
    } else if (step instanceof Step.Branch branch) {
      branch(branch);
    } else if (step instanceof Step.Return exit) {
      evaluate(exit.value(), this::returnValue);
    } else if (step instanceof Step.Write write) {
      evaluate(write.value(), type -> write(write.site(), type));
    } else if (step instanceof Step.Assign assign && plan.borrowing.borrows(assign)) {
      terms.pushBorrowed(assign.value());
      registers.store(Objects.requireNonNull(assign.target()).slot);
    } else if (step instanceof Step.Assign assign) {
      assign(assign.target(), assign.value());
    }
  }

  private void branch(Step.Branch branch) {
    Label target = labelOf(branch.target());
    Term.Apply test = (Term.Apply) branch.value();
    Label done = new Label();
    for (NumberFastPath path : fastPathsFor(test)) {
      Label otherwise = new Label();
      Signature form = path.pushOperands(test, otherwise);
      NumericCode.jump(code, test.operation(), form, branch.when(), target);
      jump(done);
      place(otherwise);
    }
    Signature form = plan.typing.formOf(test);
    if (form.equals(test.operation().general())) {
      terms.pushUnconverted(test);
      code.visitJumpInsn(branch.when() ? IFNE : IFEQ, target);
    } else {
      test.operands().forEach(operand -> terms.push(operand, form.operands().get(0)));
      NumericCode.jump(code, test.operation(), form, branch.when(), target);
    }
    place(done);
  }

  private void assign(Term.@Nullable Local target, Term value) {
    if (target == null) {
      terms.discard(value);
    } else if (value instanceof Term.Constant) {
      terms.push(value, target.type);
      registers.store(target.slot);
    } else {
      evaluate(
          value,
          type -> {
            terms.widen(type, target.type);
            registers.store(target.slot);
          });
    }
  }

  private void write(Term site, Class<?> type) {
    Term.Local cached = cachedVariables.get(site);
    Class<?> stored = TypeInference.stored(type);
    terms.widen(type, stored);
    Label done = new Label();
    Op write = Op.WRITE;
    if (stored.isPrimitive()) {
      writeIfCell(site, cached, stored, done);
      write = stored == long.class ? Op.WRITE_NUM : Op.WRITE_FLOAT;
    }
    pushPlace(site);
    write.emit(code);
    code.visitVarInsn(ASTORE, Registers.PLACES);
    if (cached != null) {
      pushPlace(site);
      Op.PEEK.emit(code);
      registers.store(cached.slot);
    }
    place(done);
  }

  /**
   * If the variable is in a {@linkplain Cells cell} that may be written, stores the number on the
   * stack there and jumps to {@code done}. Otherwise it leaves the number on the stack.
   */
  private void writeIfCell(Term site, Term.@Nullable Local cached, Class<?> type, Label done) {
    boolean isNum = type == long.class;
    if (cached == null) {
      pushPlace(site);
      Op.PEEK_TO_WRITE.emit(code);
    } else {
      registers.load(cached.slot);
    }
    Label noCell = new Label();
    code.visitInsn(DUP);
    code.visitVarInsn(ASTORE, Registers.SCRATCH);
    code.visitTypeInsn(
        INSTANCEOF, Type.getInternalName(isNum ? Cells.OfNum.class : Cells.OfFloat.class));
    code.visitJumpInsn(IFEQ, noCell);
    code.visitVarInsn(ALOAD, Registers.SCRATCH);
    (isNum ? Op.SET_NUM_CELL : Op.SET_FLOAT_CELL).emit(code);
    code.visitJumpInsn(GOTO, done);
    code.visitLabel(noCell);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {Registers.inFrame(type)});
  }

  private void pushPlace(Term site) {
    code.visitVarInsn(ALOAD, Registers.PLACES);
    terms.pushUnconverted(site);
    code.visitVarInsn(ALOAD, Registers.SELF);
  }

  private void returnValue(Class<?> type) {
    terms.widen(type, Object.class);
    code.visitInsn(ARETURN);
    reachable = false;
  }

  /** Pushes a term and writes the code that uses it: once more for each fast path that pays. */
  private void evaluate(Term term, Consumer<Class<?>> use) {
    Label done = new Label();
    boolean goesOn = false;
    for (NumberFastPath path : fastPathsFor(term)) {
      Label otherwise = new Label();
      use.accept(path.push(term, otherwise));
      goesOn = reachable;
      jump(done);
      place(otherwise);
    }
    use.accept(terms.pushUnconverted(term));
    if (goesOn) {
      place(done);
    }
  }

  private List<NumberFastPath> fastPathsFor(Term term) {
    List<NumberFastPath> paying = fastPaths.stream().filter(path -> path.pays(term)).toList();
    boolean areAlike = paying.size() > 1 && !paying.get(0).dependsOnGuess(term);
    return areAlike ? paying.subList(0, 1) : paying;
  }

  private void await(Step.Await await) {
    if (reachable) {
      prepareFor(await);
      setPosition(await.position());
      Class<?> type = terms.pushUnconverted(await.value());
      terms.widen(type, Object.class);
      if (await.maySuspend()) {
        code.visitInsn(DUP);
        code.visitTypeInsn(INSTANCEOF, Type.getInternalName(Suspension.class));
        code.visitJumpInsn(IFNE, suspended);
        maySuspend = true;
      }
      registers.store(await.target().slot);
    }
    if (resuming) {
      Label done = new Label();
      jump(done);
      place(resumeLabelAt(await.position()));
      code.visitVarInsn(ALOAD, Registers.RESUMPTION);
      Op.AWAITED_RESULT.emit(code);
      registers.store(await.target().slot);
      place(done);
    }
  }

  /**
   * Places the label to which a call that has waited jumps, with its {@link Suspension} on the
   * stack. False if there is no such call.
   */
  boolean placeSuspended() {
    if (maySuspend) {
      placeHandler(suspended, Object.class);
    }
    return maySuspend;
  }

  private void handle(Step.Handler handler) {
    placeHandler(labelOf(handler), RuntimeException.class);
    code.visitVarInsn(ALOAD, Registers.SLICE);
    Bytecode.pushLong(code, handler.mask());
    Op.CATCH.emit(code);
    code.visitInsn(DUP);
    Op.CODE_OF_ERROR.emit(code);
    registers.store(handler.code().slot);
    Op.MESSAGE_OF_ERROR.emit(code);
    registers.store(handler.message().slot);
  }

  void placeHandler(Label label, Class<?> caught) {
    code.visitLabel(label);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {Type.getInternalName(caught)});
    reachable = true;
  }

  private void place(Label label) {
    code.visitLabel(label);
    code.visitFrame(F_SAME, 0, null, 0, null);
    reachable = true;
  }

  private void jump(Label target) {
    if (reachable) {
      code.visitJumpInsn(GOTO, target);
    }
    reachable = false;
  }

  private void setPosition(int position) {
    Bytecode.pushInt(code, position);
    code.visitVarInsn(ISTORE, Registers.POSITION);
  }

  private Label labelOf(Step step) {
    return labels.computeIfAbsent(step, key -> new Label());
  }

  private Label resumeLabelAt(int position) {
    return resumeLabels[-1 - position];
  }
}
