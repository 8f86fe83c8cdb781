package permafrost.source.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.FileProblems;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.SourceFile;

/**
 * Imports a folder, and then each file in it as it is saved. Files are read and parsed on a thread
 * of their own, and only merged on the world's.
 */
public final class Watcher implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);

  private final Path root;
  private final Sources sources;
  private final Executor worldThread;
  private final FolderWatch saves;
  private final Thread thread = new Thread(this::watch, "watch");

  /** The files of imports that failed. The next file to be saved may be the one they need. */
  private final Set<Path> waiting = new TreeSet<>();

  private Watcher(Path root, Sources sources, Executor worldThread) throws IOException {
    this.root = root;
    this.sources = sources;
    this.worldThread = worldThread;
    this.saves = new FolderWatch(root);
  }

  public static Watcher start(Path folder, Sources sources, Executor worldThread)
      throws IOException {
    Watcher watcher = new Watcher(folder, sources, worldThread);
    watcher.thread.setDaemon(true);
    watcher.thread.start();
    return watcher;
  }

  @Override
  public void close() throws IOException {
    saves.close();
    thread.interrupt();
  }

  private void watch() {
    try {
      while (true) {
        importSaved(saves.awaitSaves());
      }
    } catch (InterruptedException
        | CancellationException
        | ClosedWatchServiceException
        | RejectedExecutionException stop) {
      LOG.debug("No longer watching {}", root);
    } catch (RuntimeException | Error fault) {
      // A server must not seem to be watching when it is not, so this counts as the world's fault.
      LOG.error("No longer watching {}: {}", root, fault.toString());
      worldThread.execute(() -> rethrow(fault));
    }
  }

  private static void rethrow(Throwable fault) {
    if (fault instanceof Error error) {
      throw error;
    }
    throw new IllegalStateException(fault);
  }

  /** A broken file must hold up only the files that need it, so the saved ones also go alone. */
  private void importSaved(Set<Path> saved) throws InterruptedException {
    saved.removeIf(file -> !Files.isRegularFile(file) || find(file) == null);
    if (saved.isEmpty()) {
      return;
    }
    waiting.removeIf(file -> !Files.isRegularFile(file));
    waiting.addAll(saved);
    try {
      Report report = importAll(waiting);
      if (!report.isRefused()) {
        waiting.clear();
      } else if (waiting.size() > saved.size()) {
        report = importAll(saved);
        waiting.removeAll(report.isRefused() ? Set.of() : saved);
      }
      report.problems().forEach(line -> LOG.warn("{}", line));
      LOG.info("{}: {}", saved.size() == 1 ? saved.iterator().next() : root, report.summary());
    } catch (ExecutionException fault) {
      if (fault.getCause() instanceof Error error) {
        throw error;
      }
      LOG.error("A fault in the server stopped an import", fault.getCause());
    }
  }

  private SourceFiles.@Nullable Found find(Path file) {
    try {
      return SourceFiles.under(root, root.relativize(file), Files.size(file));
    } catch (IOException refusal) {
      LOG.warn("Not imported: {}", FileProblems.describe(refusal));
      return null;
    }
  }

  private Report importAll(Set<Path> paths) throws InterruptedException, ExecutionException {
    SourceFile.Queue files = new SourceFile.Queue();
    SourceFiles.read(paths.stream().map(this::find).filter(Objects::nonNull).toList())
        .forEachRemaining(files::add);
    FutureTask<Report> slice = new FutureTask<>(() -> sources.importFiles(files, Mode.MERGE));
    worldThread.execute(slice);
    return slice.get();
  }
}
