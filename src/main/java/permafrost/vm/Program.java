package permafrost.vm;

import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_PERM;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.CoolError;
import permafrost.vm.compiler.CoolCompiler;
import permafrost.vm.compiler.Plan;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * A routine, compiled. It has up to two classes from one {@link Plan}: one that starts at the top,
 * and one, made only if a task ever waits in it, that starts at any resume point.
 */
public final class Program {
  /** The JVM is slow to carry an exception out of a frame. */
  private static final int TICKS_TO_UNWIND = 50;

  private final Vm vm;
  private final Routine routine;
  private final WorldObject author;
  private final boolean isPrivileged;
  private final boolean isProtected;
  private final Plan plan;
  private final int entryTicks;

  private @Nullable Code code;
  private @Nullable Code resumingCode;
  private long serial;

  public Program(Vm vm, Routine routine, Plan plan) {
    this.vm = vm;
    this.routine = routine;
    this.author = routine.author();
    this.isPrivileged = routine.is(Modifier.PRIVILEGED);
    this.isProtected = routine.is(Modifier.PROTECTED);
    this.plan = plan;
    this.entryTicks = plan.entryTicks();
  }

  public Routine routine() {
    return routine;
  }

  public Plan plan() {
    return plan;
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
      code = CoolCompiler.define(this, /* resuming= */ false);
    }
    return code;
  }

  Code resumingCode() {
    if (resumingCode == null) {
      resumingCode = CoolCompiler.define(this, /* resuming= */ true);
    }
    return resumingCode;
  }

  WorldObject authority(WorldObject self, WorldObject callerAuthority) {
    return Authority.of(vm.world(), author, isPrivileged, self, callerAuthority);
  }

  /** The first thing that compiled code does: admits a call, and gives its authority. */
  public WorldObject enter(
      Task task, WorldObject self, WorldObject caller, WorldObject callerAuthority, int depth) {
    if (depth > task.maxDepth || isProtected) {
      admit(task, self, caller, callerAuthority, depth);
    }
    task.charge(entryTicks);
    return Authority.of(task.world(), author, isPrivileged, self, callerAuthority);
  }

  private void admit(
      Task task, WorldObject self, WorldObject caller, WorldObject callerAuthority, int depth) {
    if (depth > task.maxDepth) {
      throw new CoolError(E_MAXREC, "calls can nest at most " + task.maxDepth + " deep");
    }
    if (!caller.equals(self) && !callerAuthority.controls(self)) {
      throw new CoolError(
          E_PERM, "the method '" + routine.name() + "' of " + self + " is protected");
    }
  }

  /** Notes that an exception is leaving a frame of this program, and gives it back to throw. */
  public RuntimeException unwind(
      RuntimeException thrown, Task task, WorldObject self, int position) {
    task.spend(TICKS_TO_UNWIND);
    task.tracebackOf(thrown).add(new Traceback.Call(routine, self, plan.lineAt(position)));
    return thrown;
  }

  /** Adds a frame to a task that is going to wait, and gives the suspension back to throw. */
  public static Suspension capture(
      Suspension suspension, Frame frame, int position, Object[] slots) {
    suspension.frames.add(frame.save(position, slots));
    return suspension;
  }
}
