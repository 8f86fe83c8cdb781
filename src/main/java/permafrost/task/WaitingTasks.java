package permafrost.task;

import static permafrost.value.ErrorCode.E_PERM;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.vm.SavedFrame;
import permafrost.vm.Vm;
import permafrost.world.Quota;
import permafrost.world.Storable;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The waiting tasks: a table that is stored with the world, and indexes that follow it through
 * every change and rollback.
 *
 * <p>A lock is held by a frame, and matters only while that frame waits, since slices do not
 * overlap. So the locks are just another index, and need no releasing.
 */
public final class WaitingTasks {
  private static final int MAX_PROMPT_BYTES = 1 << 20;

  private final World world;
  private final Table table;
  private final StoredCode code;
  private final DueQueue queue = new DueQueue();
  private final Map<WorldObject, Set<WaitingTask>> byObject = new HashMap<>();
  private final Map<Wait.Channel, Set<WaitingTask>> byChannel = new HashMap<>();
  private final Map<Wait.Channel, WaitingTask> lockHolders = new HashMap<>();
  private final Set<Wait.Channel> maybeFreeLocks = new LinkedHashSet<>();
  private long lastId;

  WaitingTasks(Vm vm) {
    world = vm.world();
    table = world.table("tasks");
    code = new StoredCode(vm);
    for (Map.Entry<Object, Object> row : new TreeMap<>(table.rows()).entrySet()) {
      lastId = (Long) row.getKey();
      WaitingTask task = TaskFormat.read(lastId, Storable.valueOf(row.getValue()), world, code);
      table.restore(task.id, task);
      index(task);
    }
  }

  public int size() {
    return table.rows().size();
  }

  public @Nullable WaitingTask get(long id) {
    return (WaitingTask) table.get(id);
  }

  /** Every waiting task, in no particular order. */
  public List<WaitingTask> all() {
    return table.rows().values().stream().map(WaitingTask.class::cast).toList();
  }

  /** The tasks that were started on an object. The running task pays for the list. */
  public List<WaitingTask> of(WorldObject object) {
    Set<WaitingTask> tasks = byObject.getOrDefault(object, Set.of());
    world.charge(tasks.size());
    return List.copyOf(tasks);
  }

  /** The tasks that wait on a channel, longest first. */
  public List<WaitingTask> on(Wait.Channel channel) {
    Set<WaitingTask> tasks = byChannel.get(channel);
    return tasks == null ? List.of() : List.copyOf(tasks);
  }

  public boolean isLocked(Wait.Channel lock) {
    return lockHolders.containsKey(lock);
  }

  DueQueue queue() {
    return queue;
  }

  long newId() {
    return ++lastId;
  }

  /** Adds a task, or raises the error that says why it may not wait. */
  void admit(WaitingTask task) {
    for (Wait.Channel lock : task.locks()) {
      // A command that this task performed has taken the lock, and now waits with it.
      if (isLocked(lock)) {
        throw new CoolError(E_PERM, "another task now holds the lock '" + lock.name() + "'");
      }
    }
    if (!isOwnPrompt(task)) {
      world.quotas().require(task.owner, Quota.TASKS, 1);
      world.quotas().require(task.owner, Quota.BYTES, task.bytes);
    }
    add(task);
  }

  /**
   * Whether a player's own command is reading her. That must work even when she is over her quota,
   * or the text that she pastes would run as commands. She can have only one such task.
   */
  private static boolean isOwnPrompt(WaitingTask task) {
    return task.reason() == Wait.Reason.READ
        && task.owner.equals(task.player)
        && task.bytes <= MAX_PROMPT_BYTES;
  }

  private void add(WaitingTask task) {
    task.frames.forEach(frame -> code.store(frame.program()));
    table.put(task.id, task);
    index(task);
    world.transaction().onRollback(() -> unindex(task));
  }

  void remove(WaitingTask task) {
    table.remove(task.id);
    unindex(task);
    world.transaction().onRollback(() -> index(task));
  }

  /** Makes a task wait for something else. */
  void redirect(WaitingTask task, List<SavedFrame> frames, Wait wait) {
    WaitingTask changed = new WaitingTask(task.job(), frames, wait);
    remove(task);
    add(changed);
  }

  /** Hands each freed lock to the task that has waited longest, and drops unused code. */
  void sliceEnded(LongSupplier clock) {
    while (!maybeFreeLocks.isEmpty()) {
      Wait.Channel lock = maybeFreeLocks.iterator().next();
      maybeFreeLocks.remove(lock);
      Set<WaitingTask> waiters = byChannel.get(lock);
      if (waiters != null && !isLocked(lock)) {
        grant(waiters.iterator().next(), lock, clock.getAsLong());
      }
    }
    code.sweep();
  }

  private void grant(WaitingTask task, Wait.Channel lock, long now) {
    List<SavedFrame> frames = new ArrayList<>(task.frames);
    List<String> locks = new ArrayList<>(frames.get(0).locks());
    locks.add(lock.name());
    frames.set(0, frames.get(0).withLocks(locks));
    redirect(task, frames, Wait.until(Wait.Reason.READY, now));
  }

  private void index(WaitingTask task) {
    task.isCurrent = true;
    queue.add(task);
    link(byObject, task.self, task);
    if (task.wait.channel() != null) {
      link(byChannel, task.wait.channel(), task);
    }
    task.locks().forEach(lock -> lockHolders.put(lock, task));
    task.frames.forEach(frame -> code.retain(frame.program()));
    world.quotas().countTasks(task.owner, 1, task.bytes);
  }

  private void unindex(WaitingTask task) {
    task.isCurrent = false;
    queue.forget(task);
    unlink(byObject, task.self, task);
    if (task.wait.channel() != null) {
      unlink(byChannel, task.wait.channel(), task);
    }
    for (Wait.Channel lock : task.locks()) {
      lockHolders.remove(lock, task);
      maybeFreeLocks.add(lock);
    }
    task.frames.forEach(frame -> code.release(frame.program()));
    world.quotas().countTasks(task.owner, -1, -task.bytes);
  }

  /** Most keys have one task, and a set of one takes a tenth of the memory of a linked set. */
  private static <K> void link(Map<K, Set<WaitingTask>> index, K key, WaitingTask task) {
    Set<WaitingTask> others = index.putIfAbsent(key, Set.of(task));
    if (others != null) {
      Set<WaitingTask> all = others.size() == 1 ? new LinkedHashSet<>(others) : others;
      all.add(task);
      index.put(key, all);
    }
  }

  private static <K> void unlink(Map<K, Set<WaitingTask>> index, K key, WaitingTask task) {
    Set<WaitingTask> tasks = Objects.requireNonNull(index.remove(key));
    if (tasks.size() > 1) {
      tasks.remove(task);
      index.put(key, tasks);
    }
  }
}
