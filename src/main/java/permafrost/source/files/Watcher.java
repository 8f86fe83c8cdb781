package permafrost.source.files;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.FileProblems;

/**
 * Imports a folder, and then each file in it as it is saved. Files are read and parsed on a thread
 * of their own, and only merged on the world's.
 */
public final class Watcher implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Watcher.class);

  /** An editor's save or a git checkout is many events, which should make one import. */
  private static final long QUIET_MILLIS = 50;

  private final Path root;
  private final Sources sources;
  private final Executor worldThread;
  private final WatchService service;
  private final Thread thread = new Thread(this::watch, "watch");

  /** The files of imports that failed. The next file to be saved may be the one they need. */
  private final Set<Path> waiting = new TreeSet<>();

  private Watcher(Path root, Sources sources, Executor worldThread) throws IOException {
    this.root = root;
    this.sources = sources;
    this.worldThread = worldThread;
    this.service = root.getFileSystem().newWatchService();
  }

  public static Watcher start(Path folder, Sources sources, Executor worldThread)
      throws IOException {
    if (!Files.isDirectory(folder.toRealPath())) {
      throw new NotDirectoryException(folder.toString());
    }
    Watcher watcher = new Watcher(folder, sources, worldThread);
    watcher.thread.setDaemon(true);
    watcher.thread.start();
    return watcher;
  }

  @Override
  public void close() throws IOException {
    service.close();
    thread.interrupt();
  }

  private void watch() {
    try {
      Set<Path> saved = new TreeSet<>();
      enter(root, saved);
      while (true) {
        apply(saved);
        saved = awaitSaves();
      }
    } catch (InterruptedException | ClosedWatchServiceException | RejectedExecutionException stop) {
      LOG.debug("No longer watching {}", root);
    }
  }

  private Set<Path> awaitSaves() throws InterruptedException {
    Set<Path> saved = new TreeSet<>();
    WatchKey key = service.take();
    while (key != null) {
      Path folder = (Path) key.watchable();
      for (WatchEvent<?> event : key.pollEvents()) {
        if (!(event.context() instanceof Path name)) {
          enter(root, saved); // Events were lost.
        } else if (event.kind() == ENTRY_CREATE || !Files.isDirectory(folder.resolve(name))) {
          notice(folder.resolve(name), saved);
        }
      }
      key.reset();
      key = service.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS);
    }
    return saved;
  }

  private void notice(Path path, Set<Path> saved) {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      if (SourceFiles.isSource(path)) {
        saved.add(path);
      }
    } else if (!SourceFiles.isHidden(path)) {
      enter(path, saved);
    }
  }

  /** Watches a folder before it lists it, so that no file falls between the two. */
  private void enter(Path folder, Set<Path> saved) {
    try {
      folder.register(service, ENTRY_CREATE, ENTRY_MODIFY);
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        entries.forEach(entry -> notice(entry, saved));
      }
    } catch (IOException problem) {
      LOG.warn("Cannot watch {}", FileProblems.describe(problem));
    }
  }

  /** A broken file must hold up only the files that need it, so the saved ones also go alone. */
  private void apply(Set<Path> saved) throws InterruptedException {
    saved.removeIf(file -> !Files.isRegularFile(file));
    waiting.removeIf(file -> !Files.isRegularFile(file));
    if (saved.isEmpty()) {
      return;
    }
    waiting.addAll(saved);
    Report report = importAll(waiting);
    if (report.errors() == 0) {
      waiting.clear();
    } else if (waiting.size() > saved.size()) {
      report = importAll(saved);
      if (report.errors() == 0) {
        waiting.removeAll(saved);
      }
    }
    report.problems().forEach(line -> LOG.warn("{}", line));
    String what = saved.size() == 1 ? saved.iterator().next().toString() : root.toString();
    LOG.info("{}: {}", what, report.summary());
  }

  private Report importAll(Set<Path> paths) throws InterruptedException {
    List<SourceFile> files =
        SourceFiles.read(
            paths.stream().map(path -> SourceFiles.under(root, root.relativize(path))).toList());
    try {
      return CompletableFuture.supplyAsync(
              () -> sources.importFiles(files, Mode.MERGE), worldThread)
          .get();
    } catch (ExecutionException fault) {
      LOG.error("A fault in the server stopped an import", fault.getCause());
      return new Report(List.of(), 1, 0, 0, 0, List.of(), List.of());
    }
  }
}
