package permafrost.store;

import static permafrost.store.format.FileKind.JOURNAL;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.store.format.Header;
import permafrost.store.format.LineWriter;
import permafrost.store.format.RowChanges;

/**
 * The journal that is being added to, a whole group at a time.
 *
 * <p>After a failed write or sync, nothing can be assumed about the bytes since the last good sync:
 * Linux may even mark them clean, so that a second sync succeeds without them. They are therefore
 * cut off, and the next attempt writes the whole group again.
 */
final class JournalFile implements Closeable {
  private record Open(LineWriter out, CommitWriter commits) {}

  private final Folder folder;
  private final RowChanges rows;
  private final JournalEndFile end;
  private Position position;
  private @Nullable Open open;

  JournalFile(Folder folder, Position position) {
    this(folder, position, new RowChanges());
  }

  private JournalFile(Folder folder, Position position, RowChanges rows) {
    this.rows = rows;
    this.folder = folder;
    this.position = position;
    end = new JournalEndFile(folder, position.generation());
  }

  /** Makes the journal of a generation, with just its header. */
  static JournalFile create(Folder folder, Header header) throws IOException {
    long bytes = folder.writeWhole(JOURNAL, header, out -> {});
    return new JournalFile(folder, Position.after(header, bytes));
  }

  /** Makes the journal that is to continue this one. */
  JournalFile createNext(Header header) throws IOException {
    return new JournalFile(folder, create(folder, header).position, rows);
  }

  Position position() {
    return position;
  }

  /** Cuts off whatever follows the position, and makes all before it durable. */
  void settle() throws IOException {
    append(List.of());
    noteEnd();
  }

  /** Writes and syncs a group, but for commits that changed nothing. If it throws, try again. */
  void append(List<Commit> group) throws IOException {
    try {
      write(group);
    } catch (IOException e) {
      try {
        closeLines();
        // At once, so that no reader and no restart takes the failed group for a durable one.
        folder.append(JOURNAL, position.generation(), position.bytes()).close();
      } catch (IOException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
  }

  /** Notes how far the journal is synced, so that a later cut can be told from a crash. */
  void noteEnd() {
    end.write(position);
  }

  boolean isPastNotedEnd() {
    return end.isBefore(position);
  }

  /** Makes it durable that the journal is this long, for when no more will be added. */
  void syncEnd() {
    noteEnd();
    end.sync();
  }

  private void write(List<Commit> group) throws IOException {
    if (open == null) {
      LineWriter out = folder.append(JOURNAL, position.generation(), position.bytes());
      open = new Open(out, new CommitWriter(out, rows));
      out.sync();
    }
    long number = position.commit();
    long nextId = position.nextId();
    for (Commit commit : group) {
      if (commit.mark() != null
          || commit.changes().nextId() != nextId
          || !CommitWriter.changesNothing(commit.changes())) {
        open.commits.write(commit, ++number, position.commit() + 1);
        nextId = commit.changes().nextId();
      }
    }
    if (number > position.commit()) {
      long bytes = position.bytes() + open.out.sync();
      position = new Position(position.world(), position.generation(), bytes, number, nextId);
    }
  }

  @Override
  public void close() throws IOException {
    try (end) {
      closeLines();
    }
  }

  private void closeLines() throws IOException {
    Open closing = open;
    open = null;
    if (closing != null) {
      closing.out.close();
    }
  }
}
