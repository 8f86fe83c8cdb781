package permafrost.vm;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.Ticks;
import permafrost.world.Role;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** One call of a routine, as a built-in sees it. A call makes one only when it needs it. */
public final class Frame {
  private final Slice slice;
  private final Program program;
  private final WorldObject self;
  private final Object args;
  private final WorldObject caller;
  private final WorldObject callerAuthority;
  private final WorldObject authority;
  private final int depth;
  private List<String> locks = List.of();

  private Frame(
      Program program,
      Slice slice,
      WorldObject self,
      Object args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth,
      WorldObject authority) {
    this.slice = slice;
    this.program = program;
    this.self = self;
    this.args = args;
    this.caller = caller;
    this.callerAuthority = callerAuthority;
    this.authority = authority;
    this.depth = depth;
  }

  /** The frame that a call has made already, or else a new one. */
  public static Frame of(
      @Nullable Frame made,
      Program program,
      Slice slice,
      WorldObject self,
      Object args,
      WorldObject caller,
      WorldObject callerAuthority,
      int depth,
      WorldObject authority) {
    return made != null
        ? made
        : new Frame(program, slice, self, args, caller, callerAuthority, depth, authority);
  }

  public Slice slice() {
    return slice;
  }

  public World world() {
    return slice.world();
  }

  public Routine routine() {
    return program.routine();
  }

  /** {@code this}, which raises E_OBJNF if it has been destroyed since the call began. */
  public WorldObject self() {
    return world().get(self);
  }

  public WorldObject caller() {
    return caller;
  }

  public WorldObject authority() {
    return authority;
  }

  public WorldObject callerAuthority() {
    return callerAuthority;
  }

  public int depth() {
    return depth;
  }

  /** The folded names of the locks that this call holds on {@code this}. */
  public List<String> locks() {
    return locks;
  }

  public void setLocks(List<String> names) {
    locks = List.copyOf(names);
  }

  public void requireWizard() {
    requireRole(Role.WIZARD);
  }

  public void requireRole(Role role) {
    if (!authority.role().includes(role)) {
      throw AuthorityError.ofRole(slice.vm(), role, authority);
    }
  }

  public void requireControl(WorldObject object) {
    if (!authority.controls(object)) {
      throw AuthorityError.ofControl(slice.vm(), object, authority);
    }
  }

  /** For what code may always do to {@code this}, and to others only with control of them. */
  public void requireSelfOrControl(WorldObject object) {
    if (!object.equals(self)) {
      requireControl(object);
    }
  }

  /** For reading variables and source. Anyone could read a published object through a child. */
  public void requireReadable(WorldObject object) {
    if (!object.status().published()) {
      requireSelfOrControl(object);
    }
  }

  /** For making an object a parent, which must be one's own or published. */
  public void requireInheritable(WorldObject parent) {
    if (!parent.status().published() && !authority.controls(parent)) {
      throw new CoolError(E_PERM, parent + " is neither yours nor published");
    }
  }

  /**
   * Ends the slice and makes the task wait. What the task is woken with becomes the result of the
   * built-in, which must return the suspension and do nothing more.
   */
  public Suspension suspend(Object reason) {
    if (slice.isolatedCalls > 0) {
      throw new CoolError(E_PERM, "code cannot wait under isolated() or a hook of move()");
    }
    slice.charge(Ticks.WAIT);
    return new Suspension(reason);
  }

  /**
   * Runs a routine as if this frame had sent it as a message. It may wait, so the built-in must do
   * nothing more with the result than return it.
   */
  public Object tailCall(Routine routine, WorldObject receiver, Object... arguments) {
    Code code = slice.vm().program(routine).code();
    return code.call(slice, receiver, arguments, self, authority, depth + 1);
  }

  /** Like {@link #tailCall}, for a message that is found by its name. */
  public Object tailSend(WorldObject receiver, String name, Object... arguments) {
    Code code = Messages.find(slice, receiver, name);
    return code.call(slice, receiver, arguments, self, authority, depth + 1);
  }

  /** Like {@link #isolated}, but drops the result, and so always reports a failure. */
  public void isolatedAndReported(WorldObject receiver, String name, Object... arguments) {
    Isolation.call(slice, receiver, name, arguments, self, authority, depth + 1, world().nobody());
  }

  /** Sends a message under a savepoint, and gives its result, or its error if it failed. */
  public Object isolated(WorldObject receiver, String name, Object... arguments) {
    WorldObject handler = routine().author().equals(authority) ? authority : world().nobody();
    return Isolation.call(slice, receiver, name, arguments, self, authority, depth + 1, handler);
  }

  /** Calls one of the server's hooks in isolation, protected or not. Null if there is none. */
  public @Nullable Object hook(WorldObject receiver, String name, Object... arguments) {
    if (receiver.kind().method(name) == null) {
      return null;
    }
    return Isolation.call(
        slice, receiver, name, arguments, receiver, authority, depth + 1, world().nobody());
  }

  /** This frame as it would go on from a resume point, given the values of its slots. */
  SavedFrame save(int position, Object[] slots) {
    ResumePoint point = program.layout().resumePointAt(position);
    return new SavedFrame(
        program,
        point,
        point.pick(slots),
        self,
        Code.arrayOf(args),
        caller,
        callerAuthority,
        locks,
        slice.command());
  }
}
