package permafrost.builtin;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_TERM;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import permafrost.task.Job;
import permafrost.task.Scheduler;
import permafrost.task.Wait;
import permafrost.task.WaitingTask;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.vm.Timeline;
import permafrost.world.WorldObject;

/** The idle functions, which commit the slice and make the task wait, and what ends their waits. */
public final class WaitBuiltins {
  private static final int LOCK_TIMEOUT_SECONDS = 30;
  private static final int MAX_LOCKS = 100;

  private WaitBuiltins() {}

  @Builtin(
      doc =
          """
          Commits the slice and waits this many seconds, also through a restart. Returns 0. The
          task goes on with a new budget. Like every idle function it raises E_PERM beneath
          `isolated`, a hook of `move`, or a call that has another player's authority.
          > sleep(0.5) => 0
          """)
  public static Suspension sleep(Frame frame, double seconds) {
    return frame.suspend(Wait.until(Wait.Reason.SLEEP, timeAfter(frame, seconds)));
  }

  @Builtin(
      doc =
          """
          Waits for the next line from the player whose command started the task, and returns it.
          Raises E_TIMEOUT after `timeout` seconds, E_TERM if she disconnects or types `@abort`,
          and E_PERM in a task that no command started or while another task is reading her.
          > read() raises E_PERM
          """)
  public static Suspension read(Frame frame, Scheduler scheduler) {
    return read(frame, scheduler, Double.MAX_VALUE);
  }

  @Builtin
  public static Suspension read(Frame frame, Scheduler scheduler, double timeout) {
    Job job = scheduler.slices().current();
    WorldObject player = frame.slice().player();
    Wait.Channel input = Wait.Channel.input(player);
    if (job == null || job.origin() != Job.Origin.COMMAND) {
      throw new CoolError(E_PERM, "only a task that a typed command started can read");
    }
    if (!scheduler.output().terminal().isConnected(player)) {
      throw new CoolError(E_TERM, "the player has disconnected");
    }
    if (!scheduler.waiting().on(input).isEmpty()) {
      throw new CoolError(E_PERM, "another task is already reading " + player);
    }
    return waitOn(frame, input, timeout);
  }

  @Builtin(
      doc =
          """
          Waits until `this` or an object signals the event of this name, and returns the value
          that came with it. Write `wait_event(name)` or `wait_event(object, name)`; one more
          argument is the seconds after which it raises E_TIMEOUT.
          > wait_event("dawn", 60) raises E_TIMEOUT
          """)
  public static Suspension waitEvent(Frame frame, String name) {
    return waitEvent(frame, frame.self(), name, Double.MAX_VALUE);
  }

  @Builtin
  public static Suspension waitEvent(Frame frame, Object nameOrObject, Object timeoutOrName) {
    if (nameOrObject instanceof ObjId object && Strings.is(timeoutOrName)) {
      String name = paidFor(frame, timeoutOrName);
      return waitEvent(frame, frame.world().get(object), name, Double.MAX_VALUE);
    }
    if (Strings.is(nameOrObject) && timeoutOrName instanceof Number timeout) {
      return waitEvent(frame, frame.self(), paidFor(frame, nameOrObject), timeout.doubleValue());
    }
    throw new CoolError(E_ARGTYPE, "wait_event needs an object and a name, or a name and seconds");
  }

  @Builtin
  public static Suspension waitEvent(Frame frame, WorldObject object, String name, double timeout) {
    return waitOn(frame, channel(Wait.Reason.EVENT, object, name), timeout);
  }

  @Builtin(
      doc =
          """
          Wakes every task that waits for this event of `this`, once the slice commits, and returns
          how many there were. Their `wait_event` returns `value`, or 0.
          > signal("dawn") => 0
          """)
  public static long signal(Frame frame, Scheduler scheduler, String name) {
    return signal(frame, scheduler, name, 0L);
  }

  @Builtin
  public static long signal(Frame frame, Scheduler scheduler, String name, Object value) {
    List<WaitingTask> waiters =
        scheduler.waiting().on(channel(Wait.Reason.EVENT, frame.self(), name));
    for (WaitingTask waiter : waiters) {
      // Each waiter's row stores the value anew.
      frame.slice().charge((long) Ticks.STORE_TASK * waiter.frames().size());
      frame.slice().chargeText(Values.footprint(value));
      scheduler.wake(waiter, value);
    }
    return waiters.size();
  }

  @Builtin(
      doc =
          """
          Takes the lock of this name on `this`, until the method ends or unlocks it. If a waiting
          task holds it, waits for up to 30 seconds and then raises E_TIMEOUT. Only code that waits
          needs a lock, since slices never overlap.
          > lock("till") => 0
          """)
  public static Object lock(Frame frame, Scheduler scheduler, String name) {
    Wait.Channel lock = channel(Wait.Reason.LOCK, frame.self(), name);
    if (frame.locks().size() == MAX_LOCKS) {
      throw new CoolError(E_QUOTA, "a method can hold at most " + MAX_LOCKS + " locks");
    }
    if (scheduler.waiting().isLocked(lock)) {
      return waitOn(frame, lock, LOCK_TIMEOUT_SECONDS);
    }
    changeLocks(frame, locks -> locks.add(lock.name()));
    return 0L;
  }

  @Builtin(
      doc =
          """
          Gives up a lock, and returns 1 if this call of the method held it.
          > {lock("till"), unlock("TILL"), unlock("till")} => {0, 1, 0}
          """)
  public static boolean unlock(Frame frame, String name) {
    return changeLocks(frame, locks -> locks.remove(Strings.fold(name)));
  }

  private static boolean changeLocks(Frame frame, Predicate<Set<String>> change) {
    frame.slice().charge(4L * (2 + frame.locks().size()));
    Set<String> locks = new LinkedHashSet<>(frame.locks());
    boolean changed = change.test(locks);
    frame.setLocks(List.copyOf(locks));
    return changed;
  }

  /** A text is paid for on the way in only where its parameter is a {@code String}. */
  private static String paidFor(Frame frame, Object text) {
    frame.slice().chargeText(Values.size(text));
    return text.toString();
  }

  private static Wait.Channel channel(Wait.Reason reason, WorldObject object, String name) {
    return new Wait.Channel(reason, object, Strings.fold(name));
  }

  private static Suspension waitOn(Frame frame, Wait.Channel channel, double timeout) {
    return frame.suspend(Wait.on(channel, timeAfter(frame, timeout)));
  }

  private static long timeAfter(Frame frame, double seconds) {
    return frame.slice().vm().service(Timeline.class).timeAfter(seconds);
  }
}
