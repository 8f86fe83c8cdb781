package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.NeverInline;
import permafrost.value.Ticks;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * A routine, compiled. It has up to two classes: one that starts at the top, and one, made only if
 * a task ever waits in it, that starts at any resume point.
 */
public abstract class Program {
  private final Vm vm;
  private final Routine routine;
  private final FrameLayout layout;
  private final CallGuard guard;

  private @Nullable Code code;
  private @Nullable Code resumingCode;
  private long serial;

  protected Program(Vm vm, Routine routine, FrameLayout layout, int entryTicks) {
    this.vm = vm;
    this.routine = routine;
    this.layout = layout;
    this.guard =
        new CallGuard(
            vm.world(),
            vm.world().payers(),
            routine.name(),
            routine.author(),
            routine.author().equals(vm.world().system()),
            routine.is(Modifier.PRIVILEGED),
            routine.is(Modifier.PROTECTED),
            entryTicks);
  }

  /** Makes one of the two classes, and gives its instance. */
  protected abstract Code define(boolean resuming);

  public Vm vm() {
    return vm;
  }

  public Routine routine() {
    return routine;
  }

  public FrameLayout layout() {
    return layout;
  }

  /** The number under which stored frames refer to this code, or 0 if none ever has. */
  public long serial() {
    return serial;
  }

  public void setSerial(long number) {
    serial = number;
  }

  public Code code() {
    if (code == null) {
      code = define(/* resuming= */ false);
    }
    return vm.methodProfile().counting(code, routine, /* isResuming= */ false);
  }

  Code resumingCode() {
    if (resumingCode == null) {
      resumingCode = define(/* resuming= */ true);
    }
    return vm.methodProfile().counting(resumingCode, routine, /* isResuming= */ true);
  }

  public CallGuard guard() {
    return guard;
  }

  /** Notes that an exception is leaving a frame of this program, and gives it back to throw. */
  @NeverInline
  public RuntimeException unwind(
      RuntimeException thrown, Slice slice, WorldObject self, int position) {
    slice.spend(Ticks.UNWIND_FRAME);
    RuntimeException raised = Arithmetic.asCoolError(thrown, slice);
    slice.tracebackOf(raised).add(new Traceback.Call(routine, self, layout.lineAt(position)));
    return raised;
  }

  /** Adds a frame to a task that is going to wait, and gives the suspension back to return. */
  @NeverInline
  public static Object capture(Object suspension, Frame frame, int position, Object[] slots) {
    ((Suspension) suspension).frames.add(frame.save(position, slots));
    return suspension;
  }
}
