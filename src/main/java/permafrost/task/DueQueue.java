package permafrost.task;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import permafrost.world.WorldObject;

/**
 * Says which waiting task runs next. Tasks run in order of their wake time, but an owner whose
 * tasks have had a turn's worth of ticks waits until the other owners with due tasks have too.
 */
final class DueQueue {
  private static final int TICKS_PER_ROUND = 100_000;

  /** What a slice costs besides its ticks. */
  private static final int TICKS_PER_SLICE = 200;

  /** Replaced tasks are left in the heap until they outnumber this and the current ones. */
  private static final int STALE_TOLERATED = 64;

  private static final class Owner {
    final ArrayDeque<WaitingTask> due = new ArrayDeque<>();
    long ticks;

    long round() {
      return ticks / TICKS_PER_ROUND;
    }
  }

  private final PriorityQueue<WaitingTask> timers = new PriorityQueue<>(WaitingTask::compareByWake);
  private final Map<WorldObject, Owner> owners = new HashMap<>();
  private final PriorityQueue<Owner> line =
      new PriorityQueue<>(
          Comparator.comparingLong(Owner::round)
              .thenComparing(owner -> owner.due.element(), WaitingTask::compareByWake));
  private long round;
  private int stale;

  void add(WaitingTask task) {
    if (!task.isQueued && task.wake() != Wait.NEVER) {
      task.isQueued = true;
      timers.add(task);
    }
  }

  /** Notes that a task is no longer current. */
  void forget(WaitingTask task) {
    if (task.isQueued && ++stale > STALE_TOLERATED + timers.size() / 2) {
      stale = 0;
      timers.forEach(each -> each.isQueued = each.isCurrent);
      timers.removeIf(each -> !each.isCurrent);
    }
  }

  /** The time at which a task may next be due, or {@link Wait#NEVER}. */
  long nextWake() {
    if (!line.isEmpty()) {
      return line.element().due.element().wake();
    }
    while (!timers.isEmpty() && !timers.element().isCurrent) {
      timers.remove().isQueued = false;
    }
    return timers.isEmpty() ? Wait.NEVER : timers.element().wake();
  }

  /** Runs the next due task, which says what it spent, and tells whether there was one. */
  boolean runNext(long now, ToLongFunction<WaitingTask> run) {
    admit(now);
    Owner owner = line.poll();
    if (owner == null) {
      owners.clear();
      return false;
    }
    round = owner.round();
    WaitingTask task = owner.due.remove();
    task.isQueued = false;
    try {
      if (task.isCurrent) {
        owner.ticks += TICKS_PER_SLICE + run.applyAsLong(task);
      }
    } finally {
      if (!owner.due.isEmpty()) {
        line.add(owner);
      }
    }
    return true;
  }

  private void admit(long now) {
    // A few at a time, so that a great many falling due at once do not hold up a command.
    for (int i = 0; i < STALE_TOLERATED && isDue(timers.peek(), now); i++) {
      WaitingTask task = timers.remove();
      Owner owner = owners.computeIfAbsent(task.owner, key -> new Owner());
      owner.due.add(task);
      if (owner.due.size() == 1) {
        owner.ticks = Math.max(owner.ticks, round * TICKS_PER_ROUND);
        line.add(owner);
      }
    }
  }

  private static boolean isDue(@Nullable WaitingTask task, long now) {
    return task != null && task.wake() <= now;
  }
}
