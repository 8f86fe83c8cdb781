package permafrost.vm.compiler;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import permafrost.value.CoolError;
import permafrost.vm.Code;
import permafrost.vm.Program;
import permafrost.vm.Vm;
import permafrost.vm.compiler.ConstantPool.Fields;
import permafrost.world.Routine;

/** A program with the {@link Plan} from which its classes are emitted as they are needed. */
final class PlannedProgram extends Program {
  /** The JVM only ever interprets a method of more bytes than this. */
  private static final int MAX_JIT_BYTES = 8000;

  final Plan plan;

  PlannedProgram(Vm vm, Routine routine, Plan plan) {
    super(vm, routine, plan.layout, plan.entryTicks());
    this.plan = plan;
  }

  @Override
  protected Code define(boolean resuming) {
    ClassEmitter emitter = emit(resuming);
    try {
      Class<?> type =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(emitter.toBytes(), emitter.classData(), true)
              .lookupClass();
      return (Code) type.getDeclaredConstructor().newInstance();
    } catch (MethodTooLargeException | ClassTooLargeException tooLarge) {
      throw new CoolError(E_QUOTA, routine() + " is too big to compile");
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("Cannot define " + routine(), impossible);
    }
  }

  ClassEmitter emit(boolean resuming) {
    return emit(resuming, Fields.STATIC);
  }

  /**
   * Emits a class with fast paths for numbers, unless they make it too big for the JIT compiler.
   */
  ClassEmitter emit(boolean resuming, Fields fields) {
    ClassEmitter fast = new ClassEmitter(this, resuming, plan.typing.infers(), fields);
    return fast.codeSize() <= MAX_JIT_BYTES
        ? fast
        : new ClassEmitter(this, resuming, false, fields);
  }

  /** Whether the larger of the two classes is within the limits of a class file. */
  boolean fitsJvm() {
    try {
      new ClassEmitter(this, !layout().resumePoints().isEmpty(), false, Fields.STATIC).toBytes();
      return true;
    } catch (MethodTooLargeException | ClassTooLargeException tooLarge) {
      return false;
    }
  }
}
