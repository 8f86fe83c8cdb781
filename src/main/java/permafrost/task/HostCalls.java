package permafrost.task;

import static permafrost.value.ErrorCode.E_TIMEOUT;

import java.util.function.Consumer;
import permafrost.value.CoolError;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.vm.Vm;

/**
 * Makes tasks wait for work outside the world, such as a plugin's or a web server's. The work
 * starts only once the wait is on disk. It is never started again: a task that is still waiting
 * when the server stops gets E_TERM at the next start.
 */
public final class HostCalls {
  private final Vm vm;
  private final Scheduler scheduler;
  private long lastCall;

  HostCalls(Vm vm, Scheduler scheduler) {
    this.vm = vm;
    this.scheduler = scheduler;
  }

  /**
   * Suspends the running task, as {@link Frame#suspend} does.
   *
   * @param seconds after which the task gets E_TIMEOUT; infinite for never
   * @param lateness the message of that error
   * @param bytes what {@code start} keeps in memory until it runs
   * @param start begins the work, on the world thread and without blocking
   */
  public Suspension await(
      Frame frame, double seconds, String lateness, long bytes, Consumer<Pending> start) {
    var channel = new Wait.Channel(Wait.Reason.HOST, frame.self(), Long.toString(++lastCall));
    var timeout = new CoolError(E_TIMEOUT, lateness);
    Suspension suspension =
        frame.suspend(new Wait(Wait.Reason.HOST, scheduler.timeAfter(seconds), channel, timeout));
    Pending pending = new Pending(channel);
    vm.world().transaction().afterSync(bytes, () -> startIfAwaited(pending, start));
    return suspension;
  }

  private static void startIfAwaited(Pending pending, Consumer<Pending> start) {
    if (pending.isAwaited()) {
      start.accept(pending);
    }
  }

  /** A call that has not been answered. Only the world thread may use it. */
  public final class Pending {
    private final Wait.Channel channel;

    private Pending(Wait.Channel channel) {
      this.channel = channel;
    }

    /** False once the wait has been refused, or the task has timed out or ended. */
    public boolean isAwaited() {
      return !scheduler.waiting().on(channel).isEmpty();
    }

    /** Makes the task due with this value or {@link CoolError}, if it is still waiting. */
    public void finish(Object outcome) {
      for (WaitingTask task : scheduler.waiting().on(channel)) {
        scheduler.wakeFromOutside(task, outcome);
        scheduler.slices().commit();
      }
    }
  }
}
