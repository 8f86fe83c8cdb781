package permafrost.lsp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.engine.DeepStack;
import permafrost.game.Assembly;
import permafrost.lang.Diagnostic;
import permafrost.lang.SourceText;

/**
 * Keeps a snapshot in step with the editor. A keystroke installs only its own file again, at once.
 * When the typing pauses, a second thread makes a new snapshot of everything, which shows what the
 * edit means for other files and what has changed on disk.
 *
 * <p>Any thread may call this. All its fields belong to the one thread of {@link #worker}.
 */
final class Workspace implements AutoCloseable {
  /** Where the findings go. */
  interface Listener {
    void problems(Path file, List<Diagnostic> problems);

    void failure(Throwable cause);
  }

  private static final long PAUSE_MILLIS = 300;

  private final Supplier<Assembly> emptyWorlds;
  private final Listener listener;
  private final ScheduledExecutorService worker =
      Executors.newSingleThreadScheduledExecutor(task -> DeepStack.daemon("workspace", task));
  private final ExecutorService builder =
      Executors.newSingleThreadExecutor(task -> DeepStack.daemon("snapshot", task));
  private final CoreCopy core = new CoreCopy();
  private final List<Path> folders = new ArrayList<>();
  private final Map<Path, SourceText> open = new HashMap<>();

  /** The open files whose latest text has not been reported on. */
  private final Set<Path> edited = new HashSet<>();

  private final Set<Path> withProblems = new HashSet<>();
  private @Nullable Snapshot snapshot;
  private @Nullable CompletableFuture<Snapshot> building;
  private @Nullable Future<?> nextBuild;

  Workspace(Supplier<Assembly> emptyWorlds, Listener listener) {
    this.emptyWorlds = emptyWorlds;
    this.listener = listener;
  }

  void changeFolders(List<Path> added, List<Path> removed) {
    later(
        () -> {
          folders.removeAll(removed);
          folders.addAll(added);
          build();
        });
  }

  void edit(Path file, SourceText text) {
    later(
        () -> {
          if (!core.holds(file)) {
            open.put(file, text);
            edited.add(file);
            // Behind any edits that are waiting, so that a burst of them is checked once.
            later(this::checkEdits);
          }
        });
  }

  void forget(Path file) {
    later(
        () -> {
          open.remove(file);
          edited.remove(file);
          buildAfterPause();
        });
  }

  void noteChangeOnDisk() {
    later(this::buildAfterPause);
  }

  /** Answers a question once every edit before it is installed. */
  <T> CompletableFuture<T> ask(Function<Index, T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          Snapshot current = snapshot != null ? snapshot : awaitBuild();
          checkEdits();
          return question.apply(new Index(current, open, core));
        },
        worker);
  }

  /** The same from a new snapshot, for a question whose answer will be used to change files. */
  <T> CompletableFuture<T> askAfresh(Function<Index, T> question) {
    return CompletableFuture.supplyAsync(
        () -> {
          building = null;
          return question.apply(new Index(awaitBuild(), open, core));
        },
        worker);
  }

  private void later(Runnable task) {
    worker.execute(() -> reportingFailure(task));
  }

  private void reportingFailure(Runnable task) {
    try {
      task.run();
    } catch (CompletionException failed) {
      listener.failure(failed.getCause() != null ? failed.getCause() : failed);
    } catch (RuntimeException failed) {
      listener.failure(failed);
    }
  }

  private void checkEdits() {
    Snapshot current = snapshot;
    if (current == null) {
      buildAfterPause(); // The first one may have failed. It takes up the edits when it is done.
      return;
    }
    List<Path> files = List.copyOf(edited);
    edited.clear();
    for (Path file : files) {
      SourceText text = open.get(file);
      if (text != null && current.update(file, text)) {
        buildAfterPause();
      }
      publish(file, current.problems().getOrDefault(file, List.of()));
    }
  }

  private void buildAfterPause() {
    if (nextBuild != null) {
      nextBuild.cancel(false);
    }
    nextBuild =
        worker.schedule(() -> reportingFailure(this::build), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void build() {
    if (building == null) {
      building = startBuild();
    } else {
      buildAfterPause();
    }
  }

  private CompletableFuture<Snapshot> startBuild() {
    List<Path> roots = List.copyOf(folders);
    Map<Path, SourceText> drafts = Map.copyOf(open);
    CompletableFuture<Snapshot> started =
        CompletableFuture.supplyAsync(() -> newSnapshot(roots, drafts), builder);
    var unused = started.whenComplete((built, failure) -> later(() -> adoptIfAwaited(started)));
    return started;
  }

  private Snapshot newSnapshot(List<Path> roots, Map<Path, SourceText> drafts) {
    try {
      return new Snapshot(emptyWorlds.get(), roots, drafts);
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  private void adoptIfAwaited(CompletableFuture<Snapshot> finished) {
    if (finished == building) {
      awaitBuild();
    }
  }

  /** Takes up the snapshot that is being made, or a new one, and reports all that it found. */
  private Snapshot awaitBuild() {
    CompletableFuture<Snapshot> awaited = building != null ? building : startBuild();
    building = null;
    Snapshot built = awaited.join();
    snapshot = built;
    Set<Path> others = new HashSet<>(withProblems);
    others.addAll(built.problems().keySet());
    others.removeAll(open.keySet());
    edited.addAll(open.keySet());
    checkEdits();
    others.forEach(file -> publish(file, built.problems().getOrDefault(file, List.of())));
    return built;
  }

  private void publish(Path file, List<Diagnostic> problems) {
    if (problems.isEmpty()) {
      withProblems.remove(file);
    } else {
      withProblems.add(file);
    }
    listener.problems(file, problems);
  }

  @Override
  public void close() throws IOException {
    worker.shutdownNow();
    builder.shutdownNow();
    core.close();
  }
}
