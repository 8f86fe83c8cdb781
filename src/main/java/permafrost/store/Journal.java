package permafrost.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.FileProblems;
import permafrost.store.Backlog.Batch;
import permafrost.store.Commit.Mark;
import permafrost.store.format.Header;
import permafrost.store.format.Times;

/**
 * The journal thread. It writes each batch of the {@link Backlog} as one group, syncs it, and only
 * then runs the actions that were held for it. While the disk fails it keeps the group and tries
 * again, so nothing is lost and nothing is shown.
 */
final class Journal implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

  private static final long NANOS_BETWEEN_ENDS = 100_000_000;
  private static final int BUSY_GROUP = 8;
  private static final long QUIET_MILLIS = 5;
  private static final long FIRST_RETRY_MILLIS = 10;
  private static final long LAST_RETRY_MILLIS = 1000;

  private final Folder folder;
  private final Backlog backlog;
  private final Snapshots snapshots;

  @SuppressWarnings("NullAway.Init") // A new folder has no journal until its world is saved.
  private JournalFile file;

  private long endNoted = System.nanoTime();

  private volatile Store.Listener listener = new Store.Listener() {};
  private volatile Progress progress = new Progress(0, 0, 0, 0);
  private volatile @Nullable String trouble;

  /** Totals since the store was opened. */
  record Progress(long commits, long syncs, long bytes, long nanos) {}

  Journal(Folder folder, Backlog backlog, Snapshots snapshots) {
    this.folder = folder;
    this.backlog = backlog;
    this.snapshots = snapshots;
  }

  /** Takes up a journal, before the thread starts. What was read from it may not be synced yet. */
  void continueAt(Position position) throws IOException {
    file = new JournalFile(folder, position);
    file.settle();
  }

  void setListener(Store.Listener newListener) {
    listener = newListener;
  }

  /** Says that something other than the journal has stopped holding the world up. Any thread. */
  void announceReady() {
    listener.ready();
  }

  Progress progress() {
    return progress;
  }

  /** Why nothing can be written at present, or null if all is well. */
  @Nullable String trouble() {
    return trouble;
  }

  @Override
  public void run() {
    try {
      for (Batch batch = backlog.take(); !batch.entries().isEmpty(); batch = backlog.take()) {
        process(batch.entries());
        if (backlog.finish(batch)) {
          listener.ready();
        }
        if (file.isPastNotedEnd() && backlog.staysEmptyFor(QUIET_MILLIS)) {
          file.noteEnd();
        }
      }
      seal();
    } catch (IOException e) {
      trouble = FileProblems.describe(e);
    } catch (InterruptedException | RuntimeException | Error e) {
      StoreThreads.reportIfOutOfMemory(e);
      LOG.error("The journal has stopped", e);
      String reason = e instanceof OutOfMemoryError ? "out of memory" : "an internal error, " + e;
      trouble = reason;
      listener.failed(reason);
    } finally {
      closeFile();
      snapshots.refuseMore();
    }
  }

  private void process(List<Backlog.Entry> entries) throws IOException, InterruptedException {
    List<Commit> group = new ArrayList<>(entries.size());
    List<Runnable> held = new ArrayList<>();
    for (Backlog.Entry entry : entries) {
      if (entry instanceof Commit commit) {
        group.add(commit);
      } else if (entry instanceof Backlog.Held waiting) {
        held.add(waiting.action());
        if (group.isEmpty()) {
          release(held); // All before it is synced already.
        }
      } else {
        flush(group, held);
        rotate((Snapshots.Request) entry);
      }
    }
    flush(group, held);
  }

  private void flush(List<Commit> group, List<Runnable> held)
      throws IOException, InterruptedException {
    persist(group);
    group.clear();
    release(held);
  }

  private static void release(List<Runnable> held) {
    for (Runnable action : held) {
      try {
        action.run();
      } catch (RuntimeException e) {
        LOG.error("An action that waited for the journal failed", e);
      }
    }
    held.clear();
  }

  /** Returns once the group is durable. Throws only if the store is closed before that. */
  private void persist(List<Commit> group) throws IOException, InterruptedException {
    for (long delay = FIRST_RETRY_MILLIS; ; delay = Math.min(2 * delay, LAST_RETRY_MILLIS)) {
      boolean isLastChance = trouble != null && backlog.isClosed();
      try {
        append(group);
        break;
      } catch (IOException e) {
        if (isLastChance) {
          throw e;
        }
        noteTrouble(FileProblems.describe(e));
        backlog.pause(delay);
      }
    }
    if (trouble != null) {
      trouble = null;
      LOG.info("The journal can be written again, and nothing was lost.");
      listener.recovered();
      listener.ready();
    }
  }

  private void noteTrouble(String reason) {
    boolean isNew = trouble == null;
    trouble = reason;
    if (isNew) {
      LOG.error("Cannot write the journal in {}: {}. Play waits.", folder.path(), reason);
      listener.failing(reason);
    }
  }

  private void append(List<Commit> group) throws IOException {
    Position before = file.position();
    long start = System.nanoTime();
    file.append(group);
    // A write to a second file slows the next sync, so a busy journal notes its end only now and
    // then.
    boolean isBusy = group.size() >= BUSY_GROUP || backlog.hasWaiting();
    if (!isBusy || start - endNoted > NANOS_BETWEEN_ENDS) {
      endNoted = start;
      file.noteEnd();
    }
    Position after = file.position();
    long bytes = after.bytes() - before.bytes();
    if (bytes > 0) {
      snapshots.countJournalled(bytes);
      Progress total = progress;
      progress =
          new Progress(
              total.commits + after.commit() - before.commit(),
              total.syncs + 1,
              total.bytes + bytes,
              total.nanos + System.nanoTime() - start);
    }
  }

  /** Starts the next journal. It exists before the mark that names it, so no crash can lose it. */
  private void rotate(Snapshots.Request request) throws IOException, InterruptedException {
    Header header = file.position().successor(request.time());
    JournalFile next;
    try {
      next = file.createNext(header);
    } catch (IOException e) {
      snapshots.giveUp(request, e);
      return;
    }
    persist(List.of(Commit.of(Mark.CONTINUED, request.time(), header.nextId())));
    file.noteEnd();
    closeFile();
    file = next;
    snapshots.write(request, header);
  }

  /** Puts a group after the last one, so that damage to that is not taken for a crash. */
  private void seal() {
    try {
      if (progress.commits > 0) {
        file.append(List.of(Commit.of(Mark.CLOSED, Times.now(), file.position().nextId())));
      }
      file.syncEnd();
    } catch (IOException e) {
      LOG.debug("Cannot mark the journal as closed; all its commits are synced", e);
    }
  }

  private void closeFile() {
    try {
      file.close();
    } catch (IOException e) {
      LOG.debug("Cannot close the journal; all that was shown is synced", e);
    }
  }
}
