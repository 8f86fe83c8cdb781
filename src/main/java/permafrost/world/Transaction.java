package permafrost.world;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The changes since the last commit, and the way back from them.
 *
 * <p>An object's first write under a savepoint logs its state and goes to a copy; later writes go
 * straight to that copy. The log is thus the undo log and the change set in one. Changes made under
 * no savepoint cannot be undone, and go out with the next commit like any others.
 */
public final class Transaction {
  /** A point to which the transaction can go back. Savepoints end in the reverse of their order. */
  public record Savepoint(
      int entries, int rows, int undos, int commitActions, int bills, int outerFloor) {}

  /** An object's first write under a savepoint. */
  record Entry(WorldObject object, ObjectState before, int earlierIndex) {}

  /** Enough for a line to each of a roomful of players. */
  private static final int USUAL_ACTIONS = 16;

  private final World world;
  private final Bills bills;
  private final List<Entry> entries = new ArrayList<>();
  private final List<ChangeSet.RowChange> rows = new ArrayList<>();
  private final List<Runnable> undos = new ArrayList<>();
  private final List<Runnable> lastWrites = new ArrayList<>();
  private List<Runnable> commitActions = new ArrayList<>();
  private final Effects effects = new Effects();

  /** The index of the first entry of the innermost savepoint. */
  private int floor;

  private @Nullable Runnable rider;
  private long version;
  private long committedNextId;
  private @Nullable Consumer<ChangeSet> journal;

  Transaction(World world) {
    this.world = world;
    this.bills = new Bills(world);
  }

  /** Names who gets the change set of each later commit that changed anything. */
  public void setJournal(Consumer<ChangeSet> newJournal) {
    journal = newJournal;
    committedNextId = world.nextId();
  }

  public Bills bills() {
    return bills;
  }

  /** A number that grows whenever an object is written, or a write is undone. */
  public long version() {
    return version;
  }

  /**
   * Holds a change to this process's own memory, such as putting text in an outbox, until the
   * commit. A rollback drops it. A crash may still lose the commit, so whatever can be seen from
   * outside belongs in {@link #afterSync}.
   */
  public void onCommit(Runnable action) {
    commitActions.add(action);
  }

  /**
   * Holds an effect, which is anything that acts outside the process, until the commit is on disk.
   * A rollback drops it, and so does the loss of the commit. Effects run in order on the world
   * thread, and must not block. In a world with no journal they run at the commit.
   *
   * @param bytes the memory that the effect's data takes while it waits
   */
  public void afterSync(long bytes, Runnable effect) {
    onCommit(journal == null ? effect : () -> effects.add(bytes, effect));
  }

  /** The effects that have been committed. Whoever drives a world with a journal runs them. */
  public Effects effects() {
    return effects;
  }

  /**
   * Has a write go with the next commit that changes anything, and with no other. Null withdraws
   * it. No rollback undoes the write.
   */
  public void setRider(@Nullable Runnable write) {
    rider = write;
  }

  public boolean hasCommitActions() {
    return !commitActions.isEmpty();
  }

  /** Notes how to undo a change to something outside the world's objects and tables. */
  public void onRollback(Runnable undo) {
    undos.add(undo);
  }

  public Savepoint savepoint() {
    Savepoint savepoint =
        new Savepoint(
            entries.size(), rows.size(), undos.size(), commitActions.size(), bills.count(), floor);
    floor = entries.size();
    return savepoint;
  }

  /**
   * Keeps the changes since a savepoint. Raises E_QUOTA if they took someone past her stored bytes,
   * or what {@link Ancestries} raises, and then the savepoint is still open, to be rolled back.
   */
  public void release(Savepoint savepoint) {
    bills.check(savepoint.bills);
    if (entries.size() > savepoint.entries) {
      for (int i = savepoint.entries; i < entries.size(); i++) {
        bills.settle(entries.get(i));
        Ancestries.check(world, entries.get(i).object, entries.get(i).before);
      }
      dropRepeats(savepoint);
    }
    floor = savepoint.outerFloor;
  }

  /** Keeps the changes since a savepoint whatever the quotas say, as for an admin's import. */
  public void releaseUnchecked(Savepoint savepoint) {
    dropRepeats(savepoint);
    floor = savepoint.outerFloor;
  }

  /** Bills a payer for the changes since a savepoint, which then belong to the one around it. */
  void releaseAndBill(Savepoint savepoint, WorldObject payer) {
    int changes = entries.size() - savepoint.entries + rows.size() - savepoint.rows;
    if (changes > 0) {
      bills.add(
          payer,
          entries.subList(savepoint.entries, entries.size()),
          rows.subList(savepoint.rows, rows.size()),
          savepoint.bills);
    }
    releaseUnchecked(savepoint);
    world.chargeSearch(changes + bills.count() - savepoint.bills);
  }

  /** Whether the object got its id since the last commit, so that no player has seen it. */
  public boolean isNew(WorldObject object) {
    return object.id() >= committedNextId;
  }

  /** What an object was at the last commit. It does not exist if it is new. */
  public ObjectState committedState(WorldObject object) {
    ObjectState state = object.state;
    for (int at = object.logIndex;
        at != WorldObject.NOT_LOGGED;
        at = entries.get(at).earlierIndex) {
      state = entries.get(at).before;
    }
    return state;
  }

  public void rollback(Savepoint savepoint) {
    while (entries.size() > savepoint.entries) {
      Entry entry = entries.remove(entries.size() - 1);
      entry.object.logIndex = entry.earlierIndex;
      version++;
      world.replaceState(entry.object, entry.before);
      if (entry.earlierIndex == WorldObject.NOT_LOGGED) {
        world.forgetIfAbsent(entry.object);
      }
    }
    while (rows.size() > savepoint.rows) {
      ChangeSet.RowChange change = rows.remove(rows.size() - 1);
      change.table().undo(change);
    }
    while (undos.size() > savepoint.undos) {
      undos.remove(undos.size() - 1).run();
    }
    while (commitActions.size() > savepoint.commitActions) {
      commitActions.remove(commitActions.size() - 1);
    }
    bills.dropFrom(savepoint.bills);
    floor = savepoint.outerFloor;
  }

  /**
   * Hands the changes to the journal and then runs the commit actions. No savepoint may be open.
   */
  public void commit() {
    if (!lastWrites.isEmpty()) {
      lastWrites.forEach(Runnable::run);
      lastWrites.clear();
    }
    if (!entries.isEmpty() || !rows.isEmpty() || committedNextId != world.nextId()) {
      if (rider != null) {
        rider.run();
        rider = null;
      }
      publish();
    }
    undos.clear();
    bills.dropFrom(0);
    if (!commitActions.isEmpty()) {
      // An action may start a transaction of its own.
      List<Runnable> due = commitActions;
      commitActions = new ArrayList<>(USUAL_ACTIONS);
      due.forEach(Runnable::run);
    }
  }

  /** Makes changes as one transaction: all are committed or, if it throws, none. */
  public void atomically(Runnable changes) {
    asOne(changes);
    commit();
  }

  /** Makes changes under a savepoint of their own, so that a refusal is raised here and now. */
  public void asOne(Runnable changes) {
    makeAsOne(
        () -> {
          changes.run();
          return true;
        });
  }

  /** Like {@link #asOne}, for changes that give a result. */
  public <T> T makeAsOne(Supplier<T> changes) {
    Savepoint savepoint = savepoint();
    boolean kept = false;
    try {
      T made = changes.get();
      release(savepoint);
      kept = true;
      return made;
    } finally {
      if (!kept) {
        rollback(savepoint);
      }
    }
  }

  /** The state of an object, ready to be written. */
  ObjectState edit(WorldObject object) {
    version++;
    if (object.logIndex < floor) {
      // Pays for the copy, and for counting its bytes when the savepoint is released.
      world.chargeSearch(object.shape().size());
      log(object);
      object.state = object.state.copy();
    }
    return object.state;
  }

  /** {@link #edit} for a state that is ready to be written. False, with nothing done, if not. */
  public boolean editsAgain(WorldObject object) {
    if (object.logIndex < floor) {
      return false;
    }
    version++;
    return true;
  }

  /** Gives an object a new state that nothing else refers to. */
  void replace(WorldObject object, ObjectState state) {
    version++;
    if (object.logIndex < floor) {
      log(object);
    }
    world.replaceState(object, state);
  }

  /** Drops all trace of an object that was both made and destroyed under the present savepoint. */
  void forgetIfPassing(WorldObject object) {
    int index = object.logIndex;
    Entry entry = entries.get(index);
    if (entry.earlierIndex == WorldObject.NOT_LOGGED && !entry.before.exists()) {
      Entry last = entries.remove(entries.size() - 1);
      if (index < entries.size()) {
        entries.set(index, last);
        last.object.logIndex = index;
      }
      object.logIndex = WorldObject.NOT_LOGGED;
      world.forgetIfAbsent(object);
    }
  }

  /** Has something written as the next commit begins, where no rollback can undo it. */
  void beforeCommit(Runnable write) {
    lastWrites.add(write);
  }

  void log(ChangeSet.RowChange change) {
    rows.add(change);
  }

  private void log(WorldObject object) {
    entries.add(new Entry(object, object.state, object.logIndex));
    object.logIndex = entries.size() - 1;
  }

  /** Drops the entries for objects that the enclosing savepoint can already restore. */
  private void dropRepeats(Savepoint savepoint) {
    int kept = savepoint.entries;
    for (int i = kept; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.earlierIndex >= savepoint.outerFloor) {
        entry.object.logIndex = entry.earlierIndex;
      } else {
        entry.object.logIndex = kept;
        entries.set(kept++, entry);
      }
    }
    while (entries.size() > kept) {
      entries.remove(entries.size() - 1);
    }
  }

  private void publish() {
    List<ChangeSet.ObjectChange> changed = new ArrayList<>();
    for (Entry entry : entries) {
      WorldObject object = entry.object;
      object.logIndex = WorldObject.NOT_LOGGED;
      world.settle(object, /* isFirst= */ !entry.before.exists());
      if (journal != null && (entry.before.exists() || object.exists())) {
        changed.add(new ChangeSet.ObjectChange(object, entry.before, object.state));
      }
    }
    committedNextId = world.nextId();
    ChangeSet changes = journal == null ? null : new ChangeSet(changed, netRows(), committedNextId);
    entries.clear();
    rows.clear();
    if (journal != null && changes != null) {
      journal.accept(changes);
    }
  }

  private List<ChangeSet.RowChange> netRows() {
    if (rows.size() <= 1) {
      return List.copyOf(rows);
    }
    record Place(Table<?, ?> table, Object key) {}
    Map<Place, ChangeSet.RowChange> net = new LinkedHashMap<>();
    for (ChangeSet.RowChange change : rows) {
      net.merge(
          new Place(change.table(), change.key()),
          change,
          (first, last) ->
              new ChangeSet.RowChange(first.table(), first.key(), first.before(), last.after()));
    }
    List<ChangeSet.RowChange> changes = new ArrayList<>(net.values());
    changes.removeIf(change -> change.before() == null && change.after() == null);
    return changes;
  }
}
