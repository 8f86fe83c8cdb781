package permafrost.vm.compiler;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_APPEND;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V17;

import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import permafrost.vm.Code;
import permafrost.vm.Frame;
import permafrost.vm.Program;
import permafrost.world.WorldObject;

/**
 * Writes the class of a program: a subclass of {@link Code} whose one method admits the call or
 * restores a saved frame, runs the steps, and ends with the code that saves the frame for a wait
 * and the handler that adds it to a traceback.
 */
final class ClassEmitter {
  private static final String SUPERCLASS = Type.getInternalName(Code.class);

  /** Names are cut to this, since they are only there for those who read a profile. */
  private static final int MAX_NAME = 40;

  private final Program program;
  private final Plan plan;
  private final boolean resuming;
  private final List<Step> steps;
  private final String className;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final ConstantPool constants;
  private final MethodVisitor code;
  private final Registers registers;
  private final TermEmitter terms;
  private final PlacesRegister places;
  private final FrameRegister frame;
  private final StepEmitter stepEmitter;
  private final Label end = new Label();

  ClassEmitter(
      PlannedProgram program, boolean resuming, boolean hasFastPaths, ConstantPool.Fields fields) {
    this.program = program;
    this.plan = program.plan;
    this.resuming = resuming;
    this.steps = resuming ? plan.all : plan.main;
    String name = program.routine().name().replaceAll("\\W", "_");
    className =
        "permafrost/vm/compiler/Cool_" + name.substring(0, Math.min(name.length(), MAX_NAME));
    constants = new ConstantPool(className, fields);
    writer.visit(V17, ACC_FINAL | ACC_SUPER, className, null, SUPERCLASS, null);
    OpBindingReader.Instruction call = Op.CALL.instructions().get(0);
    code = writer.visitMethod(ACC_PUBLIC, call.name(), call.descriptor(), null, null);
    registers = new Registers(code, plan);
    terms = new TermEmitter(code, program, registers, constants);
    places = new PlacesRegister(code, constants, plan);
    frame = new FrameRegister(code, constants, program);
    stepEmitter =
        new StepEmitter(code, plan, registers, places, frame, terms, hasFastPaths, resuming);
    writeCall();
  }

  /** The size of the method in bytes. */
  int codeSize() {
    return end.getOffset();
  }

  Object[] classData() {
    return constants.classData();
  }

  /** The class file. ASM throws if it is beyond a limit of the JVM. */
  byte[] toBytes() {
    constants.declare(writer, SUPERCLASS);
    return writer.toByteArray();
  }

  private static boolean usesFrame(Step step) {
    return step.uses(term -> term.isSupplied(Frame.class));
  }

  private void writeCall() {
    Label start = new Label();
    Label bodyEnd = new Label();
    Label failed = new Label();
    stepEmitter.declareHandlers(steps);
    code.visitTryCatchBlock(start, bodyEnd, failed, Type.getInternalName(RuntimeException.class));

    if (resuming) {
      restore();
    } else {
      enter();
    }
    places.clear();
    code.visitLabel(start);
    registers.declareFrame(className, resuming);
    if (resuming) {
      stepEmitter.jumpToResumePoint();
    }
    steps.forEach(stepEmitter::emit);
    code.visitLabel(bodyEnd);

    if (stepEmitter.placeSuspended()) {
      capture();
    }
    stepEmitter.placeHandler(failed, RuntimeException.class);
    unwind();
    code.visitLabel(end);
    code.visitMaxs(0, 0);
  }

  private void enter() {
    constants.load(code, program.guard());
    load(Registers.SLICE, Registers.SELF, Registers.CALLER, Registers.CALLER_AUTHORITY);
    code.visitVarInsn(ILOAD, Registers.DEPTH);
    Op.ENTER.emit(code);
    code.visitVarInsn(ASTORE, Registers.AUTHORITY);
    changePayerUnlessAdmitted();
    code.visitInsn(ICONST_1);
    code.visitVarInsn(ISTORE, Registers.POSITION);
    for (int slot = 0; slot < plan.slots.size(); slot++) {
      terms.push(Term.constant(0L), plan.slots.get(slot));
      registers.store(slot);
    }
    frame.clear();
  }

  private void changePayerUnlessAdmitted() {
    Label admitted = new Label();
    load(Registers.AUTHORITY);
    code.visitJumpInsn(IFNONNULL, admitted);
    constants.load(code, program.guard());
    load(Registers.THIS, Registers.SLICE, Registers.SELF, Registers.ARGUMENTS);
    load(Registers.CALLER, Registers.CALLER_AUTHORITY);
    code.visitVarInsn(ILOAD, Registers.DEPTH);
    Op.CALL_AS_PAYER.emit(code);
    code.visitInsn(ARETURN);
    code.visitLabel(admitted);
    code.visitFrame(F_APPEND, 1, new Object[] {Type.getInternalName(WorldObject.class)}, 0, null);
  }

  private void restore() {
    load(Registers.SLICE);
    Op.RESUMPTION.emit(code);
    code.visitVarInsn(ASTORE, Registers.RESUMPTION);
    askResumption(Op.SAVED_AUTHORITY);
    code.visitVarInsn(ASTORE, Registers.AUTHORITY);
    askResumption(Op.SAVED_POSITION);
    code.visitVarInsn(ISTORE, Registers.POSITION);
    for (int slot = 0; slot < plan.slots.size(); slot++) {
      load(Registers.RESUMPTION);
      Bytecode.pushInt(code, slot);
      Op.SAVED_SLOT.emit(code);
      Bytecode.unbox(code, plan.slots.get(slot));
      registers.store(slot);
    }
    frame.clear();
    if (steps.stream().anyMatch(ClassEmitter::usesFrame)) {
      frame.fill();
      load(Registers.RESUMPTION, Registers.FRAME);
      Op.RESTORE_LOCKS.emit(code);
    }
  }

  private void askResumption(Op question) {
    load(Registers.RESUMPTION);
    question.emit(code);
  }

  private void capture() {
    frame.fill();
    load(Registers.FRAME);
    code.visitVarInsn(ILOAD, Registers.POSITION);
    registers.loadAll();
    Op.CAPTURE.emit(code);
    code.visitInsn(ARETURN);
  }

  private void unwind() {
    constants.load(code, program);
    code.visitInsn(SWAP);
    load(Registers.SLICE, Registers.SELF);
    code.visitVarInsn(ILOAD, Registers.POSITION);
    Op.UNWIND.emit(code);
    code.visitInsn(ATHROW);
  }

  private void load(int... references) {
    for (int register : references) {
      code.visitVarInsn(ALOAD, register);
    }
  }
}
