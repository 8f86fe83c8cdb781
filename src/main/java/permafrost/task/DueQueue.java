package permafrost.task;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import permafrost.value.Ticks;
import permafrost.world.WorldObject;

/**
 * Says which waiting task runs next. Tasks run in order of their wake time, but an owner whose
 * tasks have had a turn's worth of ticks waits until the other owners with due tasks have too, and
 * one whom {@link Pacing} holds back waits until it lets her go on.
 */
final class DueQueue {
  private static final int TICKS_PER_ROUND = 100_000;

  /** So few at a time that a great many falling due at once do not hold up a command. */
  private static final int ADMITTED_AT_ONCE = 64;

  /** A task that holds more than this leaves as soon as it ends, since nobody pays for it then. */
  private static final int LIGHT_BYTES = 1024;

  private static final class Owner {
    final ArrayDeque<WaitingTask> due = new ArrayDeque<>();
    long ticks;
    long heldUntil;

    long round() {
      return ticks / TICKS_PER_ROUND;
    }
  }

  private final Timers timers;
  private final Pacing pacing;
  private final Map<WorldObject, Owner> owners = new HashMap<>();
  private final PriorityQueue<Owner> line =
      new PriorityQueue<>(
          Comparator.comparingLong(Owner::round)
              .thenComparing(owner -> owner.due.element(), WaitingTask::compareByWake));
  private final PriorityQueue<Owner> held =
      new PriorityQueue<>(Comparator.comparingLong(owner -> owner.heldUntil));
  private long round;

  DueQueue(Timers timers, Pacing pacing) {
    this.pacing = pacing;
    this.timers = timers;
  }

  /** The time at which a task may next be due, or {@link Wait#NEVER}. */
  long nextWake() {
    if (!line.isEmpty()) {
      return line.element().due.element().wake();
    }
    return Math.min(timers.nextWake(), held.isEmpty() ? Wait.NEVER : held.element().heldUntil);
  }

  /** Notes that a task is no longer current. Most are left where they are, to be skipped later. */
  void forget(WaitingTask task) {
    if (!task.isQueued || (task.bytes <= LIGHT_BYTES && task.codeToPayFor.isEmpty())) {
      timers.forget(task);
      return;
    }
    timers.takeOut(task);
    Owner owner = owners.get(task.payer);
    if (task.isQueued && owner != null) {
      // Her place in the line depends on her first task. She has none while a task of hers runs.
      boolean wasWaiting = line.remove(owner) || held.remove(owner);
      owner.due.remove(task);
      task.isQueued = false;
      if (wasWaiting && !owner.due.isEmpty()) {
        line.add(owner);
      }
    }
  }

  /** Runs the next due task, which says what it spent, and tells whether there was one. */
  boolean runNext(long now, ToLongFunction<WaitingTask> run) {
    admit(now);
    Owner owner = line.poll();
    if (owner == null) {
      owners.values().removeIf(each -> each.due.isEmpty());
      return false;
    }
    owner.heldUntil = pacing.backgroundHeldUntil(owner.due.element().payer);
    if (owner.heldUntil > now) {
      held.add(owner);
      return true;
    }
    round = owner.round();
    WaitingTask task = owner.due.remove();
    task.isQueued = false;
    try {
      if (task.isCurrent) {
        owner.ticks += Ticks.BACKGROUND_SLICE + run.applyAsLong(task);
      }
    } finally {
      if (!owner.due.isEmpty()) {
        line.add(owner);
      }
    }
    return true;
  }

  /** Whether a payer has spent no more rounds than the owner whose task would run next. */
  boolean hasTurn(WorldObject payer, long now) {
    admit(now);
    Owner owner = line.isEmpty() ? null : owners.get(payer);
    return owner == null || owner.round() <= line.element().round();
  }

  /** Counts ticks that a payer has spent other than in her due tasks. */
  void charge(WorldObject payer, long ticks) {
    Owner owner = owners.computeIfAbsent(payer, key -> new Owner());
    boolean wasInLine = !owner.due.isEmpty() && line.remove(owner);
    owner.ticks = Math.max(owner.ticks, round * TICKS_PER_ROUND) + ticks;
    if (wasInLine) {
      line.add(owner);
    }
  }

  private void admit(long now) {
    while (!held.isEmpty() && held.element().heldUntil <= now) {
      join(held.remove());
    }
    for (int i = 0; i < ADMITTED_AT_ONCE && timers.hasDue(now); i++) {
      WaitingTask task = timers.remove();
      Owner owner = owners.computeIfAbsent(task.payer, key -> new Owner());
      owner.due.add(task);
      if (owner.due.size() == 1) {
        join(owner);
      }
    }
  }

  private void join(Owner owner) {
    owner.ticks = Math.max(owner.ticks, round * TICKS_PER_ROUND);
    line.add(owner);
  }
}
