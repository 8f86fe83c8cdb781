package permafrost.task;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import permafrost.vm.SavedFrame;
import permafrost.vm.Slice;
import permafrost.world.Payers;
import permafrost.world.WorldObject;

/** A task while one of its slices runs: who it is for, and what started it. */
public final class Job {
  /** What started a task. */
  public enum Origin {
    /** A line that the player typed. Only such a task can {@code read}. */
    COMMAND,
    /** An object entering a state. */
    STATE,
    /** A message from another world. */
    MESSAGE,
    /** The server asking the world about a command or a login. Such a task cannot wait. */
    HOOK,
    OTHER
  }

  final Origin origin;
  final WorldObject player;

  /** The object that the task was started on. Its end is the task's. */
  final WorldObject self;

  /** Who pays for code that shows no payer of its own: that of the code which started the task. */
  @Nullable WorldObject outerPayer;

  /** Whose command or background work the slice is, and so who is slowed if it spends too much. */
  WorldObject driver;

  boolean isBackground;

  /** 0 until the task needs one. */
  long id;

  /** Whether it is only running to clean up, and ends at its next wait. */
  boolean isKilled;

  /** What it counted against its payer while it last waited. */
  long bytesBefore;

  /** The frames that it was woken with. */
  List<SavedFrame> frames = List.of();

  int frameBytes;

  @Nullable Slice slice;

  /** The job in whose slice this one runs, as a performed command does. */
  @Nullable Job outer;

  private @Nullable UnaryOperator<Object> resultCheck;

  public Job(Origin origin, WorldObject player, WorldObject self) {
    this.origin = origin;
    this.player = player;
    this.self = self;
    this.driver = player.owner();
  }

  /** The job of a state or a turn, which is paid for by whoever pays for the object. */
  static Job ofObject(Origin origin, WorldObject object, Payers payers) {
    Job job = new Job(origin, object, object);
    job.runInBackgroundFor(payers.payerOf(object));
    job.outerPayer = job.driver.equals(object.owner()) ? null : job.driver;
    return job;
  }

  /** Who pays for the slice until its code shows a payer of its own, or null for nobody new. */
  @Nullable WorldObject firstPayer() {
    return outerPayer != null || outer != null || driver.isWizard() ? outerPayer : driver;
  }

  Job outermost() {
    return outer == null ? this : outer.outermost();
  }

  void runInBackgroundFor(WorldObject payer) {
    driver = payer;
    isBackground = true;
  }

  /** Whether it is a hook's, or runs within the slice of one. */
  public boolean isWithinHook() {
    return origin == Origin.HOOK || (outer != null && outer.isWithinHook());
  }

  /** Has the result checked within the slice, so that an error about it undoes the slice. */
  public void setResultCheck(UnaryOperator<Object> check) {
    resultCheck = check;
  }

  Object checked(Object result) {
    return resultCheck == null ? result : resultCheck.apply(result);
  }

  public Origin origin() {
    return origin;
  }

  /** The slice, once it has begun. */
  public @Nullable Slice slice() {
    return slice;
  }

  /** What the slice has spent. */
  public long ticksSpent() {
    return slice == null ? 0 : slice.ticksSpent();
  }
}
