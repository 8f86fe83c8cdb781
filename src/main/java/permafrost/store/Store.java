package permafrost.store;

import static permafrost.store.format.FileKind.JOURNAL;
import static permafrost.store.format.FileKind.SNAPSHOT;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.store.disk.Disk;
import permafrost.store.disk.StoreException;
import permafrost.store.format.Header;
import permafrost.store.format.Times;
import permafrost.world.ChangeSet;
import permafrost.world.Effects;
import permafrost.world.Weight;
import permafrost.world.World;

/**
 * A world and the data folder that holds it, open for writing.
 *
 * <p>The world thread never waits for the disk. Its commits queue up for the journal thread, and so
 * does whatever must not be seen {@linkplain #afterSync until they are synced}. In return, it runs
 * nothing while the store is not {@linkplain #isReady ready}. Methods are for the world thread
 * unless they say otherwise, and fail with a {@link StoreException}.
 */
public final class Store implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);

  /** Hears how the journal fares. It is called on the store's threads, and must not block. */
  public interface Listener {
    /** {@link #isReady} or {@link #isReadyForBackground} may have become true again. */
    default void ready() {}

    /** The disk refuses to write. The store keeps trying, and holds everything meanwhile. */
    default void failing(String reason) {}

    /** The disk writes again. */
    default void recovered() {}

    /** Nothing more will ever be written. The folder opens, with all that was synced. */
    default void failed(String reason) {}
  }

  /**
   * Totals since the store was opened, and how it stands.
   *
   * @param syncNanos the time spent in writing and syncing groups
   * @param backlog the commits and held actions that are not yet done
   */
  public record Stats(
      long commits,
      long syncs,
      long bytes,
      long syncNanos,
      int backlog,
      long snapshots,
      long lastSnapshotMillis,
      boolean failing) {}

  private final Folder folder;
  private final Closeable lock;
  private final World world;
  private final Backlog backlog = new Backlog();
  private final ReplacedValues replaced = new ReplacedValues();
  private final Snapshots snapshots;
  private final Journal journal;

  /** Null until the folder has a world. */
  private @Nullable Thread journalThread;

  private volatile boolean snapshotKeepsTooMuch;

  /** Stays set if memory runs out before a commit is in the backlog. */
  private boolean hasMissedCommit;

  /**
   * Whether the journal in use has an older format. The first commit then starts a new generation,
   * so that an older release refuses the folder as newer, and not as damaged.
   */
  private boolean hasOlderFormat;

  private boolean closed;

  private Store(Folder folder, Retention retention, Closeable lock) throws IOException {
    this.folder = folder;
    this.lock = lock;
    snapshots = new Snapshots(folder, retention);
    journal = new Journal(folder, backlog, snapshots);
    if (!folder.hasWorld()) {
      world = new World();
      return;
    }
    Recovery.Result recovered = Recovery.latest(folder);
    world = recovered.world();
    if (recovered.droppedBytes() > 0) {
      LOG.info("Dropped {} bytes of an unfinished last group.", recovered.droppedBytes());
    }
    snapshots.countJournalled(recovered.journalBytes());
    start(recovered.position(), recovered.snapshot());
  }

  public static Store open(Path path) {
    return open(path, Retention.DEFAULT, Disk.LOCAL);
  }

  /** Locks a folder, making it if need be, and recovers the world in it, if there is one. */
  public static Store open(Path path, Retention retention, Disk disk) {
    Folder folder = new Folder(disk, path);
    try {
      folder.requireKnownFormat();
      if (!folder.hasWorld()) {
        folder.requireFitForNewWorld();
      }
      Closeable lock = folder.lock();
      try {
        return new Store(folder, retention, lock);
      } catch (IOException | RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw new StoreException("open the data folder " + path, e);
    }
  }

  /** Like {@link #open}, but refuses a folder that has no world. */
  public static Store openExisting(Path path) {
    try {
      new Folder(Disk.LOCAL, path).requireWorld();
    } catch (IOException e) {
      throw new StoreException("open the data folder " + path, e);
    }
    return open(path);
  }

  /** A copy of the world in a folder, which a server may be using. Nothing is written. */
  public static World read(Path path) {
    try {
      return Recovery.latest(new Folder(Disk.LOCAL, path)).world();
    } catch (IOException e) {
      throw new StoreException("read the data folder " + path, e);
    }
  }

  public World world() {
    return world;
  }

  /** Whether the folder has no world yet. Commits are then not stored, until the first save. */
  public boolean isNew() {
    return journalThread == null;
  }

  /** Commits and stores a new world, whole or not at all, and journals its commits from now on. */
  public void saveFirstWorld() {
    if (!isNew()) {
      throw new IllegalStateException("the folder already has a world");
    }
    world.transaction().commit();
    try {
      Header header = new Header(UUID.randomUUID().toString(), 1, 0, Times.now(), world.nextId());
      start(Beginning.write(folder, header, world), header.generation());
    } catch (IOException e) {
      throw new StoreException("store a new world in " + folder.path(), e);
    }
  }

  private void start(Position position, long snapshot) throws IOException {
    folder.tidyAfter(position.generation());
    if (position.generation() > snapshot) {
      // A kill may have come before the sync of the mark that leads on to the present journal.
      folder.sync(JOURNAL, position.generation() - 1);
    }
    snapshots.startFrom(folder.size(SNAPSHOT, snapshot));
    journal.continueAt(position);
    hasOlderFormat =
        Header.hasOlderFormat(folder.disk(), folder.file(JOURNAL, position.generation()));
    world.transaction().setJournal(this::commit);
    journalThread = StoreThreads.daemon(journal, "journal");
    journalThread.start();
  }

  private void commit(ChangeSet changes) {
    if (closed) {
      throw new IllegalStateException("a commit came after the store was closed");
    }
    if (hasMissedCommit) {
      throw new StoreException("Nothing more can be stored, since an earlier commit was not.");
    }
    hasMissedCommit = true;
    long weight = 0;
    long keptBytes = 0;
    try {
      weight = Weight.of(changes);
      keptBytes = replaced.count(changes, snapshots.isWriting());
    } finally {
      // The world has already changed, and a journal without this commit would be a false one.
      backlog.add(new Commit(changes, Times.now(), null), weight, keptBytes);
      hasMissedCommit = false;
    }
    snapshotKeepsTooMuch = replaced.bytesInSnapshot() >= ReplacedValues.MAX_BYTES;
    if (snapshots.isDue() || hasOlderFormat) {
      requestSnapshot();
    }
  }

  private Snapshots.Request requestSnapshot() {
    hasOlderFormat = false;
    if (!snapshots.isWriting()) {
      replaced.snapshotTaken();
      snapshotKeepsTooMuch = false;
    }
    Snapshots.Request request = snapshots.request(world);
    var unused = request.done().whenComplete((nothing, failure) -> announceIfHeldUp());
    backlog.add(request, 0);
    return request;
  }

  private void announceIfHeldUp() {
    if (snapshotKeepsTooMuch) {
      journal.announceReady();
    }
  }

  public void setListener(Listener listener) {
    journal.setListener(listener);
  }

  /** Whether the world may run another slice: the store keeps up, and can write. Any thread. */
  public boolean isReady() {
    boolean waitsForSnapshot = snapshotKeepsTooMuch && snapshots.isWriting();
    return !backlog.isFull() && !waitsForSnapshot && journal.trouble() == null;
  }

  /**
   * Whether there is also room for background work. Every reply waits behind what that commits, so
   * it must stop long before the journal is full. Any thread.
   */
  public boolean isReadyForBackground() {
    return isReady() && !backlog.isBusy();
  }

  /**
   * Runs an action once every commit so far is synced: here and now if that is already so, and else
   * on the journal thread. Actions run in the order in which they were given, and must not block.
   */
  public void afterSync(Runnable action) {
    if (backlog.size() == 0) {
      action.run();
    } else {
      backlog.add(new Backlog.Held(action), Weight.CHANGE);
    }
  }

  /** Commits what is open, which must be under no savepoint, and starts a snapshot. */
  public CompletableFuture<Void> snapshot() {
    if (isNew()) {
      throw new IllegalStateException("the first world has not been saved");
    }
    world.transaction().commit();
    return snapshots.outcome(requestSnapshot());
  }

  /** Any thread may ask. */
  public Stats stats() {
    Journal.Progress progress = journal.progress();
    return new Stats(
        progress.commits(),
        progress.syncs(),
        progress.bytes(),
        progress.nanos(),
        backlog.size(),
        snapshots.written(),
        snapshots.lastMillis(),
        journal.trouble() != null);
  }

  /**
   * Syncs every commit, runs the held actions and effects, finishes any snapshot and unlocks the
   * folder. If some commits cannot be written, their actions are dropped and this throws.
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    Effects effects = world.transaction().effects();
    if (!hasMissedCommit) {
      afterSync(effects.releaser());
    }
    backlog.close();
    try (lock) {
      if (journalThread != null) {
        journalThread.join();
        snapshots.awaitEnd();
      }
    } catch (IOException e) {
      throw new StoreException("unlock the data folder " + folder.path(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException("Interrupted while closing the data folder " + folder.path() + ".");
    }
    while (effects.runNext()) {}
    String trouble = journal.trouble();
    if (trouble != null) {
      throw new StoreException(
          "Cannot write the journal in %s: %s. The last changes, which nobody has seen, are lost."
              .formatted(folder.path(), trouble));
    }
  }
}
