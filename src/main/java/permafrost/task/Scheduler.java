package permafrost.task;

import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_TERM;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Failure;
import permafrost.vm.Messages;
import permafrost.vm.Resumption;
import permafrost.vm.SavedFrame;
import permafrost.vm.Slice;
import permafrost.vm.Timeline;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Starts, wakes and ends the tasks of one world. It has no thread and no clock of its own: its host
 * calls {@link #runBackground} between commands, and may rest until {@link #nextDue}.
 */
public final class Scheduler implements Timeline {
  private static final Outcome DROPPED =
      new Outcome.Failed(new Failure(E_TERM, E_TERM.message(), List.of(), false));

  private final Vm vm;
  private final World world;
  private final SteadyClock clock;
  private final Pacing pacing;
  private final Restraints restraints;
  private final WaitingTasks waiting;
  private final PlayerOutput output;
  private final Slices slices;
  private final Faults faults;
  private final Reporter reporter;
  private final Turns turns;
  private final HostCalls hostCalls;
  private final MessageTasks messageTasks;

  /** Who wants to know how a waiting task ends. Unlike the task, this is not stored. */
  private final Map<Long, Consumer<Outcome>> watchers = new HashMap<>();

  private boolean turnIsNext;
  private boolean isPaused;

  /** Takes up the tasks that the world has stored. */
  public Scheduler(Vm vm, LongSupplier hostClock, Terminal terminal) {
    this.vm = vm;
    this.world = vm.world();
    clock = new SteadyClock(world, hostClock);
    pacing = new Pacing(world.transaction(), clock, terminal);
    restraints = new Restraints(world);
    waiting = new WaitingTasks(vm, clock, pacing, restraints);
    output = new PlayerOutput(world.transaction(), terminal, pacing);
    slices = new Slices(vm, waiting, output, pacing);
    faults = new Faults(world, clock);
    reporter = new Reporter(world, output, faults, clock::now);
    turns = new Turns(vm, slices, reporter, pacing, restraints);
    hostCalls = new HostCalls(vm, this);
    messageTasks = new MessageTasks(vm, slices, waiting.queue(), pacing);
    for (WaitingTask task : waiting.all()) {
      boolean readsInVain =
          task.reason() == Wait.Reason.READ && !terminal.outlastsRestart(task.player);
      if (readsInVain || task.reason() == Wait.Reason.HOST) {
        wake(task, new CoolError(E_TERM, "the server was restarted"));
      }
    }
  }

  public WaitingTasks waiting() {
    return waiting;
  }

  public PlayerOutput output() {
    return output;
  }

  public Slices slices() {
    return slices;
  }

  public HostCalls hostCalls() {
    return hostCalls;
  }

  public MessageTasks messageTasks() {
    return messageTasks;
  }

  public Faults faults() {
    return faults;
  }

  public Reporter reporter() {
    return reporter;
  }

  public SteadyClock clock() {
    return clock;
  }

  public Pacing pacing() {
    return pacing;
  }

  public Restraints restraints() {
    return restraints;
  }

  @Override
  public long now() {
    return clock.hostNow();
  }

  @Override
  public long timeAfter(double seconds) {
    return Wait.after(clock.now(), seconds);
  }

  public boolean isPaused() {
    return isPaused;
  }

  /** Holds all background work, or lets it go on. Commands run either way. */
  public void setPaused(boolean paused) {
    isPaused = paused;
  }

  /** Has every object {@code simulate} once in so many milliseconds, or with 0, never. */
  public void setTurnLength(long millis) {
    turns.setLength(millis, clock.now());
  }

  /**
   * Sends a message as a new task and runs its first slice. The receiver is its own caller, so the
   * method may be protected. Nobody is told if that slice fails.
   */
  public Outcome call(
      WorldObject player,
      WorldObject authority,
      WorldObject receiver,
      String name,
      Object... args) {
    return slices.run(
        new Job(Job.Origin.OTHER, player, receiver),
        vm.limits().ticks(),
        slice ->
            Messages.find(slice, receiver, name)
                .call(slice, receiver, args, receiver, authority, 1));
  }

  /** Calls one of the server's hooks, if the object has it, and reports a failure to its author. */
  public void callHook(WorldObject object, String name, Object... args) {
    if (object.kind().method(name) != null
        && call(object, object.owner(), object, name, args) instanceof Outcome.Failed failed) {
      reporter.tellAuthors(failed.failure(), null);
      slices.commit();
    }
  }

  /** Has a watcher hear how a waiting task ends, in place of anyone being told of a failure. */
  public void watch(long taskId, Consumer<Outcome> watcher) {
    watchers.put(taskId, watcher);
  }

  /** Runs one due slice, or a short stretch of a turn. Says whether there was anything to run. */
  public boolean runBackground() {
    long now = clock.now();
    clock.store(/* tasksBeganToWait= */ false);
    if (isPaused) {
      return false;
    }
    turnIsNext = !turnIsNext;
    return (turnIsNext && turns.runSome(now))
        || waiting.queue().runNext(now, this::resumeDue)
        || turns.runSome(now);
  }

  private long resumeDue(WaitingTask task) {
    Job job = task.job();
    job.runInBackgroundFor(task.payer);
    return resume(task, job, task.wait.outcome());
  }

  /** The host's time at which {@link #runBackground} may next have work, or {@link Wait#NEVER}. */
  public long nextDue() {
    return isPaused
        ? Wait.NEVER
        : clock.toHost(Math.min(waiting.queue().nextWake(), turns.nextDue()));
  }

  /**
   * Runs the next slice of a task now, with this value or {@link CoolError}, and gives its cost.
   */
  public long resume(WaitingTask task, Object outcome) {
    return resume(task, task.job(), outcome);
  }

  private long resume(WaitingTask task, Job job, Object outcome) {
    if (!task.self.exists()) {
      drop(task);
      slices.commit();
      return 0;
    }
    // Outside the slice's savepoint, so that a task that fails does not run again.
    waiting.wake(task);
    job.bytesBefore = waiting.bytesOf(task);
    Outcome result =
        slices.run(
            job,
            vm.limits().ticks(),
            running ->
                task.frames.isEmpty()
                    ? Slices.startState(running, task.self)
                    : Resumption.resume(running, task.frames, outcome));
    if (result instanceof Outcome.Failed) {
      leaveStateOf(task);
      slices.commit();
    }
    if (!(result instanceof Outcome.Waiting)) {
      ended(job, result);
    }
    return job.ticksSpent();
  }

  /** An object whose state code has failed or been killed must not seem to be running it. */
  private void leaveStateOf(WaitingTask task) {
    if (task.origin == Job.Origin.STATE && task.self.exists()) {
      world.setStatus(task.self, task.self.status().withState(""));
    }
  }

  private void ended(Job job, Outcome result) {
    Consumer<Outcome> watcher = watchers.remove(job.id);
    if (watcher != null) {
      watcher.accept(result);
    } else if (result instanceof Outcome.Failed failed && failed.failure().code() != E_TERM) {
      reporter.report(failed.failure(), job);
      slices.commit();
    }
  }

  /**
   * Makes a task due, with this value or {@link CoolError} for the call that it waits in. It gets
   * E_QUOTA in place of a value that its payer has no room for.
   */
  public void wake(WaitingTask task, Object outcome) {
    waiting.redirect(
        task, task.frames, new Wait(Wait.Reason.READY, clock.now(), null, ifRoom(task, outcome)));
  }

  /** Like {@link #wake}, for an outcome that no slice has made, and so may be of any size. */
  public void wakeFromOutside(WaitingTask task, Object outcome) {
    boolean isTooBig = Values.size(outcome) > vm.limits().valueSize();
    wake(task, isTooBig ? new CoolError(E_QUOTA, "the result is too big") : outcome);
  }

  private Object ifRoom(WaitingTask task, Object outcome) {
    long bytes = Values.footprint(outcome);
    try {
      if (bytes > 0) {
        world.quotas().requireBytes(task.payer, bytes, bytes);
      }
      return outcome;
    } catch (CoolError refusal) {
      return refusal;
    }
  }

  /**
   * Ends a task. One that has started gets E_TERM, and may clean up but not wait again. While
   * background work is paused or its payer is over her quota, it ends at once, to free its memory.
   */
  public void kill(WaitingTask task) {
    leaveStateOf(task);
    boolean hasStarted = !task.frames.isEmpty() && task.reason() != Wait.Reason.AT;
    if (!hasStarted || isPaused || waiting.isOverQuota(task)) {
      drop(task);
    } else {
      tellIfReading(task);
      Wait end = new Wait(Wait.Reason.KILLED, clock.now(), null, new CoolError(E_TERM));
      waiting.redirect(task, task.frames, end);
    }
  }

  /** Kills a task at its player's wish, and runs its cleaning up now. Call it between slices. */
  public void abort(WaitingTask task, String why) {
    Job job = task.job();
    job.isKilled = true;
    resume(task, job, new CoolError(E_TERM, why));
  }

  /** Else she would go on answering, and her answers would run as commands. */
  private void tellIfReading(WaitingTask task) {
    if (task.reason() == Wait.Reason.READ) {
      output.tell(task.player, "The task that was waiting for your answer has ended.");
    }
  }

  /** Has the tasks of an object that has a new owner count against whoever now pays for them. */
  public void ownerChanged(WorldObject object) {
    waiting.of(object).forEach(task -> waiting.redirect(task, task.frames, task.wait));
  }

  /** Ends the tasks of an object that is being destroyed. */
  public void dropTasksOf(WorldObject object) {
    waiting.of(object).forEach(this::drop);
  }

  /** Ends, with no cleaning up, each task that a player pays for or that is in code of hers. */
  public void dropTasksBy(WorldObject player) {
    dropTasksIn(routine -> routine.author().equals(player));
    dropAll(task -> task.payer.equals(player) || task.self.owner().equals(player));
  }

  /** Ends, with no cleaning up, each task that waits in a routine of some sort. */
  public void dropTasksIn(Predicate<Routine> sort) {
    dropAll(task -> task.frames.stream().anyMatch(frame -> sort.test(frame.program().routine())));
  }

  private void dropAll(Predicate<WaitingTask> test) {
    world.charge(waiting.size());
    for (WaitingTask task : waiting.all().stream().filter(test).toList()) {
      leaveStateOf(task);
      drop(task);
    }
  }

  private void drop(WaitingTask task) {
    tellIfReading(task);
    waiting.remove(task);
    slices.announce(task.job(), DROPPED);
    if (watchers.containsKey(task.id)) {
      world.transaction().onCommit(() -> ended(task.job(), DROPPED));
    }
  }

  @Override
  public void fork(SavedFrame frame, long time) {
    Job maker = Objects.requireNonNull(slices.current());
    if (maker.isKilled) {
      throw new CoolError(E_TERM, "a task that has been killed cannot start another");
    }
    Job job = new Job(Job.Origin.OTHER, maker.player, world.get(frame.self()));
    job.outerPayer = world.payers().current();
    start(job, List.of(frame), Wait.until(Wait.Reason.AT, clock.fromHost(time)));
  }

  @Override
  public void enterState(WorldObject object, String name) {
    Routine state = name.isEmpty() ? null : object.kind().state(Strings.fold(name));
    if (state == null && !name.isEmpty()) {
      throw new CoolError(E_METHODNF, object + " has no state '" + name + "'");
    }
    endStateCode(object);
    world.setStatus(object, object.status().withState(state == null ? "" : state.name()));
    if (state != null) {
      Job job = Job.ofObject(Job.Origin.STATE, object, world.payers());
      start(job, List.of(), Wait.until(Wait.Reason.READY, clock.now()));
    }
  }

  private void endStateCode(WorldObject object) {
    for (WaitingTask task : waiting.of(object)) {
      if (task.origin == Job.Origin.STATE) {
        drop(task);
      }
    }
    for (Job job = slices.current(); job != null; job = job.outer) {
      Slice slice = job.slice;
      if (job.origin == Job.Origin.STATE && job.self.equals(object) && slice != null) {
        boolean before = slice.stateEnded();
        slice.setStateEnded(true);
        world.transaction().onRollback(() -> slice.setStateEnded(before));
      }
    }
  }

  private void start(Job job, List<SavedFrame> frames, Wait wait) {
    slices.idOf(job);
    waiting.admit(
        new WaitingTask(job, frames, wait),
        Objects.requireNonNullElse(slices.current(), job),
        /* bytesBefore= */ 0);
  }

  @Override
  public void isolatedCallFailed(Failure failure, WorldObject handler) {
    reporter.tellAuthorsOfIsolated(failure, handler, slices.current());
  }
}
