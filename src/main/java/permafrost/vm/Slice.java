package permafrost.vm;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.Random;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.NeverInline;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** One slice of a task while it runs: its budget, and what all of its frames share. */
public final class Slice {
  /** A slice looks at the heap and the time this often. Few spend so much, so few ever look. */
  private static final int TICKS_PER_LOOK = 1 << 15;

  /** What a slice really uses, beside what its ticks say. */
  private record Watches(HeapWatch heap, TimeWatch time) {}

  private final Vm vm;
  private final World world;
  private final WorldObject player;
  private final long budget;
  private final long maxValueSize;
  private final boolean startedIsolated;
  final int maxDepth;

  /** What the innermost isolated call, or else the slice, may still spend. */
  long ticks;

  /** The rest of the budget of the slice, which the isolated call under way may not spend. */
  long heldBackTicks;

  /** How many isolated calls are under way. Code cannot wait inside one. */
  int isolatedCalls;

  /** The ticks that the {@link MethodProfile} has put down to some method, or to itself. */
  long profiledTicks;

  /** The budget of the innermost isolated call that has a scope of its own. */
  long isolatedBudget;

  /** The innermost scope. Null until a call is made in it, which in most is never. */
  @Nullable Isolation isolation;

  @Nullable Resumption resumption;

  private @Nullable Traceback traceback;
  private Command command = Command.NONE;
  private boolean stateEnded;
  private long ticksLeftAtNextLook;
  private @Nullable Watches watches;
  private long attributedTicks;

  /** A slice, which runs within an outer one if it is a performed command or the like. */
  public Slice(Vm vm, WorldObject player, long budget, @Nullable Slice outer) {
    this.startedIsolated = outer != null && outer.isIsolated();
    this.vm = vm;
    this.world = vm.world();
    this.player = player;
    this.budget = budget;
    this.ticks = budget;
    this.ticksLeftAtNextLook = budget >= Limits.UNLIMITED_TICKS ? -1 : budget - TICKS_PER_LOOK;
    this.maxValueSize = vm.limits().valueSize();
    this.maxDepth = vm.limits().callDepth();
  }

  public Vm vm() {
    return vm;
  }

  public World world() {
    return world;
  }

  /** The object whose input started the task; in states and turns, the object itself. */
  public WorldObject player() {
    return player;
  }

  public Command command() {
    return command;
  }

  public void setCommand(Command newCommand) {
    command = newCommand;
  }

  /** The time in milliseconds since 1970, by the engine's clock. */
  public long now() {
    return vm.service(Timeline.class).now();
  }

  public Random random() {
    return vm.random();
  }

  /** Spends ticks, and ends the slice if there are not that many. A tick is some 10 ns of work. */
  public void charge(long cost) {
    if (cost > ticks) {
      throw runOut();
    }
    ticks -= cost;
  }

  @NeverInline
  private OutOfTicks runOut() {
    ticks = 0;
    return new OutOfTicks();
  }

  /** Like {@link #charge}, but it never throws: for use while an error is already being handled. */
  void spend(long cost) {
    ticks -= Math.min(ticks, cost);
  }

  /** Spends the ticks for reading or making this many characters. */
  public void chargeText(long characters) {
    charge(characters / Ticks.CHARACTERS_PER_TICK);
  }

  public long ticksLeft() {
    return ticks;
  }

  public long ticksSpent() {
    return budget - ticks - heldBackTicks;
  }

  /**
   * Counts the ticks spent since the last such call against an object, in the {@link TickProfile}.
   */
  public void attributeTicks(WorldObject object) {
    long spent = ticksSpent();
    vm.profile().add(object, spent - attributedTicks);
    attributedTicks = spent;
  }

  long budget() {
    return budget;
  }

  public long maxValueSize() {
    return maxValueSize;
  }

  /** Raises E_QUOTA if no value may be this big. Call it before allocating one. */
  public void reserve(long size) {
    if (size > maxValueSize || isTimeToLook()) {
      refuseOrLook(size);
    }
  }

  @NeverInline
  private void refuseOrLook(long size) {
    if (size > maxValueSize) {
      throw new CoolError(
          E_QUOTA, "a value can hold at most " + maxValueSize + " elements and characters");
    }
    look();
  }

  /** Call this after work that may have taken more time or memory than its price says. */
  public void watch() {
    if (isTimeToLook()) {
      look();
    }
  }

  private boolean isTimeToLook() {
    return ticks + heldBackTicks < ticksLeftAtNextLook;
  }

  /** Time and memory are paid for in ticks, so a slice that keeps too much has spent its budget. */
  @NeverInline
  private void look() {
    ticksLeftAtNextLook = ticks + heldBackTicks - TICKS_PER_LOOK;
    if (watches == null) {
      watches = new Watches(new HeapWatch(), new TimeWatch(ticksSpent()));
    }
    long forTime = watches.time.ticksOwed(ticksSpent(), ticks);
    charge(watches.heap.hasGrownTooMuch() ? ticks + 1 : forTime);
  }

  Object callNative(Frame frame, Object[] arguments) {
    Watches running = watches;
    if (running == null) {
      return vm.natives().call(frame, arguments);
    }
    return running.heap.excluding(
        () -> running.time.excluding(() -> vm.natives().call(frame, arguments)));
  }

  /** Gives back a newly made value if it is within the size limit. */
  public Object checked(Object value) {
    reserve(Values.size(value));
    return value;
  }

  /**
   * Whether this runs beneath a call made by a built-in, such as {@code isolated}, in any slice.
   */
  public boolean isIsolated() {
    return isolatedCalls > 0 || startedIsolated;
  }

  /** Whether this is state code whose object has since changed state. */
  public boolean stateEnded() {
    return stateEnded;
  }

  public void setStateEnded(boolean ended) {
    stateEnded = ended;
  }

  /** The frames that an exception has left so far. */
  Traceback tracebackOf(Throwable thrown) {
    if (traceback == null || !traceback.belongsTo(thrown)) {
      traceback = new Traceback(thrown);
    }
    return traceback;
  }
}
