package permafrost.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.store.format.FileKind.JOURNAL_END;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.FileProblems;
import permafrost.store.disk.Disk;
import permafrost.store.format.JournalEnd;

/** Keeps the {@link JournalEnd} of one journal up to date. No commit depends on its success. */
final class JournalEndFile implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(JournalEndFile.class);

  private final Folder folder;
  private final Path path;
  private Disk.@Nullable Slot file;
  private long writtenBytes;
  private boolean hasWarned;

  JournalEndFile(Folder folder, long generation) {
    this.folder = folder;
    path = folder.file(JOURNAL_END, generation);
  }

  boolean isBefore(Position synced) {
    return synced.bytes() != writtenBytes;
  }

  /** Notes a position up to which the journal has been synced. */
  void write(Position synced) {
    if (!isBefore(synced)) {
      return;
    }
    JournalEnd end =
        new JournalEnd(synced.world(), synced.generation(), synced.commit(), synced.bytes());
    try {
      if (file == null) {
        file = folder.disk().overwrite(path);
      }
      file.write(end.line().getBytes(UTF_8));
      writtenBytes = synced.bytes();
    } catch (IOException e) {
      warn(e);
    }
  }

  /** Makes the last position durable, for when no more will follow. */
  void sync() {
    try {
      if (file != null) {
        file.sync();
        folder.disk().syncFolder(folder.path());
      }
    } catch (IOException e) {
      warn(e);
    }
  }

  private void warn(IOException problem) {
    if (!hasWarned) {
      hasWarned = true;
      LOG.warn("Cannot write {}: {}. The journal is sound.", path, FileProblems.describe(problem));
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
