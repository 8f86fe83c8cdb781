package permafrost.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * What the world thread has handed to the journal thread, in order, from then until it is done.
 *
 * <p>A sync costs the same for one commit as for thousands. So commits that nobody is waiting for
 * linger a moment, and go out together.
 */
final class Backlog {
  /**
   * The {@link permafrost.world.Weight} at which the world must wait: some tens of thousands of
   * small commits.
   */
  private static final long MAX_WEIGHT = 8 << 20;

  /** The weight at which background work must wait: what takes a few milliseconds to write. */
  private static final long BUSY_WEIGHT = 512 << 10;

  private static final long LINGER_MILLIS = 10;

  /** Something for the journal thread to do. */
  sealed interface Entry permits Commit, Held, Snapshots.Request {}

  /** An action that waits until all before it is synced. */
  record Held(Runnable action) implements Entry {}

  record Batch(List<Entry> entries, long weight, long keptBytes) {}

  private List<Entry> waiting = new ArrayList<>();
  private long waitingWeight;
  private long waitingKeptBytes;
  private boolean urgent;
  private boolean closed;

  /** These count the batch in hand as well as what is waiting. Written under the lock. */
  private volatile int size;

  private volatile long weight;

  /** The heap that the commits keep alive in {@link ReplacedValues}. */
  private volatile long keptBytes;

  int size() {
    return size;
  }

  /** Whether another batch will follow the one in hand. */
  synchronized boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  /** Waits so long for another entry, and says whether none has come. */
  synchronized boolean staysEmptyFor(long millis) throws InterruptedException {
    waitUnless(() -> !waiting.isEmpty(), millis);
    return waiting.isEmpty();
  }

  boolean isFull() {
    return weight >= MAX_WEIGHT || keptBytes >= ReplacedValues.MAX_BYTES;
  }

  boolean isBusy() {
    return weight >= BUSY_WEIGHT;
  }

  void add(Entry entry, long entryWeight) {
    add(entry, entryWeight, 0);
  }

  synchronized void add(Entry entry, long entryWeight, long entryKeptBytes) {
    waiting.add(entry);
    waitingWeight += entryWeight;
    waitingKeptBytes += entryKeptBytes;
    keptBytes += entryKeptBytes;
    size++;
    weight += entryWeight;
    boolean wasUrgent = urgent;
    urgent |= !(entry instanceof Commit) || weight >= BUSY_WEIGHT / 2;
    urgent |= keptBytes >= ReplacedValues.MAX_BYTES / 4;
    if (waiting.size() == 1 || urgent != wasUrgent) {
      notifyAll();
    }
  }

  /** Waits for the next batch. An empty one means that the backlog is closed and drained. */
  synchronized Batch take() throws InterruptedException {
    while (waiting.isEmpty() && !closed) {
      wait();
    }
    waitUnless(() -> urgent, LINGER_MILLIS);
    Batch batch = new Batch(waiting, waitingWeight, waitingKeptBytes);
    waiting = new ArrayList<>();
    waitingWeight = 0;
    waitingKeptBytes = 0;
    urgent = false;
    return batch;
  }

  /**
   * Takes a batch off the backlog, and says whether that has made room for commands or for
   * background work.
   */
  synchronized boolean finish(Batch batch) {
    boolean wasFull = isFull();
    boolean wasBusy = isBusy();
    size -= batch.entries.size();
    weight -= batch.weight;
    keptBytes -= batch.keptBytes;
    return (wasFull && !isFull()) || (wasBusy && !isBusy());
  }

  /** Waits a while, unless the backlog is closed or closes meanwhile. */
  synchronized void pause(long millis) throws InterruptedException {
    waitUnless(() -> false, millis);
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  synchronized boolean isClosed() {
    return closed;
  }

  private void waitUnless(BooleanSupplier done, long millis) throws InterruptedException {
    long left = TimeUnit.MILLISECONDS.toNanos(millis);
    long deadline = System.nanoTime() + left;
    while (left > 0 && !closed && !done.getAsBoolean()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
      left = deadline - System.nanoTime();
    }
  }
}
