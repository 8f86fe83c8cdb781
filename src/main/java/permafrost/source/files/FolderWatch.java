package permafrost.source.files;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.FileProblems;

/** Tells of the source files in a folder, and then of each as it is saved. One thread uses it. */
public final class FolderWatch implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(FolderWatch.class);

  /** An editor's save or a git checkout is many events, which should make one import. */
  private static final long QUIET_MILLIS = 50;

  /** No event tells of a new folder at the watched path itself, so that is looked for. */
  private static final long ROOT_CHECK_MILLIS = 250;

  private final Path root;
  private final WatchService service;

  /** Where each watched folder is now. A key follows a folder that is moved, but keeps its path. */
  private final Map<WatchKey, Path> folders = new HashMap<>();

  private boolean rootIsGone;
  private final Set<Path> saved = new TreeSet<>();

  public FolderWatch(Path root) throws IOException {
    if (!Files.isDirectory(root.toRealPath())) {
      throw new NotDirectoryException(root.toString());
    }
    this.root = root;
    this.service = root.getFileSystem().newWatchService();
  }

  /** Waits for files to be saved, and gives them. The first call gives those that are there. */
  public Set<Path> awaitSaves() throws InterruptedException {
    saved.clear();
    while (saved.isEmpty()) {
      followRoot();
      takeEvents(saved.isEmpty() ? ROOT_CHECK_MILLIS : QUIET_MILLIS);
    }
    return new TreeSet<>(saved);
  }

  /** Any thread may call this. */
  @Override
  public void close() throws IOException {
    service.close();
  }

  /** Starts afresh if the watched path leads to another folder than before, or to none. */
  private void followRoot() {
    try {
      if (!root.equals(folders.get(register(root)))) {
        forgetFolders();
        enter(root);
      }
      rootIsGone = false;
    } catch (IOException gone) {
      if (!rootIsGone) {
        LOG.warn("Waiting to watch {}", FileProblems.describe(gone));
      }
      rootIsGone = true;
      forgetFolders();
    }
  }

  private void forgetFolders() {
    folders.keySet().forEach(WatchKey::cancel);
    folders.clear();
  }

  /** Gives the same key again for a folder that is being watched. */
  private WatchKey register(Path folder) throws IOException {
    return folder.register(service, ENTRY_CREATE, ENTRY_MODIFY);
  }

  private void takeEvents(long patienceMillis) throws InterruptedException {
    WatchKey key = service.poll(patienceMillis, TimeUnit.MILLISECONDS);
    while (key != null) {
      Path folder = folders.get(key);
      for (WatchEvent<?> event : key.pollEvents()) {
        if (folder == null || !(event.context() instanceof Path name)) {
          forgetFolders(); // Events were lost, so the root is entered anew.
        } else if (event.kind() == ENTRY_CREATE || !Files.isDirectory(folder.resolve(name))) {
          notice(folder.resolve(name));
        }
      }
      if (!key.reset()) {
        folders.remove(key);
      }
      key = service.poll(QUIET_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private void notice(Path path) {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      if (SourceFiles.isSource(path)) {
        saved.add(path);
      }
    } else if (!SourceFiles.isHidden(path)) {
      enter(path);
    }
  }

  /** Watches a folder before it lists it, so that no file falls between the two. */
  private void enter(Path folder) {
    try {
      folders.put(register(folder), folder);
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        entries.forEach(this::notice);
      }
    } catch (IOException problem) {
      LOG.warn("Cannot watch {}", FileProblems.describe(problem));
    } catch (DirectoryIteratorException problem) {
      LOG.warn("Cannot watch {}", problem.getMessage());
    }
  }
}
