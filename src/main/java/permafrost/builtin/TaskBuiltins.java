package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import permafrost.task.Scheduler;
import permafrost.task.Tracebacks;
import permafrost.task.Wait;
import permafrost.task.WaitingTask;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Containers;
import permafrost.vm.Frame;
import permafrost.vm.SavedFrame;
import permafrost.vm.Traceback;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * Seeing and ending tasks. An authority may do so for the tasks of objects that it controls, those
 * that it pays for, and those that its own player started.
 */
public final class TaskBuiltins {
  private static final long MILLIS_PER_SECOND = 1000;

  private TaskBuiltins() {}

  @Builtin(doc = "Returns the id of the running task, as `tasks` and `kill` know it.")
  public static long taskId(Scheduler scheduler) {
    return scheduler.slices().idOf(Objects.requireNonNull(scheduler.slices().current()));
  }

  @Builtin(
      doc =
          """
          Returns the waiting tasks that the authority may kill, or those of one object, in order
          of id. Each is a map of `id`, `owner` (whose quota it counts against), `player`, `this`,
          `reason`, `wake` (a time, or 0 for none), and where it waits: `definer`, `method`, `line`
          and `source`. With very many, it gives as many as half of the remaining ticks allow.
          > tasks() => {}
          """)
  public static CoolList tasks(Frame frame, Scheduler scheduler) {
    return describeAll(frame, scheduler, scheduler.waiting().all());
  }

  @Builtin
  public static CoolList tasks(Frame frame, Scheduler scheduler, WorldObject object) {
    frame.requireControl(object);
    return describeAll(frame, scheduler, scheduler.waiting().of(object));
  }

  private static CoolList describeAll(
      Frame frame, Scheduler scheduler, List<WaitingTask> candidates) {
    CoolList.Builder list = CoolList.builder();
    long size = 0;
    List<WaitingTask> tasks = visible(frame, candidates);
    long spare = frame.slice().ticksLeft() / 2;
    for (WaitingTask task : tasks) {
      if (frame.slice().ticksLeft() < spare || size > frame.slice().maxValueSize() / 2) {
        break;
      }
      CoolMap description = describe(frame, scheduler, task);
      size += Values.size(description);
      list.add(description);
    }
    return list.build();
  }

  private static CoolMap describe(Frame frame, Scheduler scheduler, WaitingTask task) {
    ObjId definer = task.self();
    String method = task.self().status().state();
    int line = 0;
    String source = "";
    if (!task.frames().isEmpty()) {
      SavedFrame top = task.frames().get(0);
      Routine routine = top.program().routine();
      Traceback.Call call = new Traceback.Call(routine, top.self(), top.point().line());
      frame.slice().chargeText(routine.source().length());
      definer = routine.definer();
      method = routine.name();
      line = call.lineNumber();
      source = Tracebacks.mayRead(frame.authority(), routine) ? call.sourceLine() : "";
    }
    return new Description(frame.slice())
        .put("id", task.id())
        .put("owner", task.payer())
        .put("player", task.player())
        .put("this", task.self())
        .put("reason", task.reason().word())
        .put("wake", wakeOf(scheduler, task))
        .put("definer", definer)
        .put("method", method)
        .put("line", line)
        .put("source", source)
        .build();
  }

  @Builtin(
      doc =
          """
          Returns a list for each frame of each task that `tasks` shows, as COOL 2.2 did:
          `{id, depth, ticks, player, this, definer, caller, args, method, reason, wake}`. `ticks`
          is always 0, and `args` is empty for a frame of an object that is not controlled.
          > ps() => {}
          """)
  public static CoolList ps(Frame frame, Scheduler scheduler) {
    CoolList.Builder rows = CoolList.builder();
    for (WaitingTask task : visible(frame, scheduler.waiting().all())) {
      long depth = task.frames().size();
      for (SavedFrame saved : task.frames()) {
        Routine routine = saved.program().routine();
        boolean showsArgs = frame.authority().controls(saved.self());
        rows.add(
            Containers.list(
                frame.slice(),
                task.id(),
                depth--,
                0L,
                task.player(),
                saved.self(),
                routine.definer(),
                saved.caller(),
                showsArgs ? Containers.list(frame.slice(), saved.args()) : CoolList.EMPTY,
                routine.name(),
                task.reason().word(),
                wakeOf(scheduler, task)));
      }
    }
    return rows.build();
  }

  @Builtin(
      doc =
          """
          Ends a waiting task. Returns 0, or -1 if there is no such task. Its idle function raises
          E_TERM, which it may catch to clean up, but it cannot wait again.
          > kill(-5) => -1
          """)
  public static long kill(Frame frame, Scheduler scheduler, long id) {
    WaitingTask task = scheduler.waiting().get(id);
    if (task == null || task.reason() == Wait.Reason.KILLED) {
      return -1;
    }
    if (!mayKill(frame, task)) {
      throw new CoolError(E_PERM, "task " + id + " is not yours");
    }
    frame.slice().charge(Ticks.STORE_TASK * (1L + task.frames().size()));
    scheduler.kill(task);
    return 0;
  }

  @Builtin(
      doc =
          """
          Holds all waiting tasks, states and turns, or lets them go on. Commands run either way, and
          a restart ends the pause. For wizards.
          > {pause_tasks(1), tasks_paused(), pause_tasks(0), tasks_paused()} => {0, 1, 0, 0}
          """)
  public static void pauseTasks(Frame frame, Scheduler scheduler, boolean paused) {
    frame.requireWizard();
    boolean before = scheduler.isPaused();
    scheduler.setPaused(paused);
    frame.world().transaction().onRollback(() -> scheduler.setPaused(before));
  }

  @Builtin(doc = "Returns 1 while tasks are held by `pause_tasks` or `serve --paused`.")
  public static boolean tasksPaused(Scheduler scheduler) {
    return scheduler.isPaused();
  }

  @Builtin(
      doc =
          """
          Returns the name of the state that `this` or `object` is in, or "" for none.
          > current_state() => ""
          """)
  public static String currentState(Frame frame) {
    return currentState(frame.self());
  }

  @Builtin
  public static String currentState(WorldObject object) {
    return object.status().state();
  }

  private static List<WaitingTask> visible(Frame frame, List<WaitingTask> tasks) {
    frame.slice().charge(Ticks.LIST_TASKS + 4L * tasks.size());
    return tasks.stream()
        .filter(task -> task.reason() != Wait.Reason.KILLED && mayKill(frame, task))
        .sorted(Comparator.comparingLong(WaitingTask::id))
        .toList();
  }

  private static boolean mayKill(Frame frame, WaitingTask task) {
    WorldObject authority = frame.authority();
    return authority.controls(task.self())
        || authority.covers(task.payer())
        || authority.equals(task.player());
  }

  private static long wakeOf(Scheduler scheduler, WaitingTask task) {
    return task.wake() == Wait.NEVER
        ? 0
        : scheduler.clock().toHost(task.wake()) / MILLIS_PER_SECOND;
  }
}
