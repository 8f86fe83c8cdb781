package permafrost.transcript;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.engine.DeepStack;
import permafrost.game.GameSettings;
import permafrost.lang.SourceText;
import permafrost.server.ServerOptions;
import permafrost.source.FileProblems;
import permafrost.source.SourceFile;
import permafrost.source.files.SourceFiles;
import permafrost.store.WorldImage;
import permafrost.transcript.Result.Verdict;
import permafrost.vm.RoutineCompiler;
import permafrost.vm.compiler.SharingCompiler;
import permafrost.world.World;

/** Plays transcripts side by side, each in a copy of one starting world. */
public final class Runner implements AutoCloseable {

  /** A generous guess at the heap that a world takes for each byte of its snapshot. */
  private static final long HEAP_PER_STORED_BYTE = 16;

  /** Rewriting can change who is mentioned first, and so what the next playing shows. */
  private static final int MOST_REWRITES = 3;

  private final StartingWorld world;
  private final TestOptions options;
  private final long seed;
  private final @Nullable Coverage coverage;
  private final RoutineCompiler compiler = new SharingCompiler();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          Runtime.getRuntime().availableProcessors(), work -> DeepStack.daemon("test", work));

  /** In mebibytes. It keeps the copies of a big world from all being in memory at once. */
  private final int heapSize = mebibytes(Runtime.getRuntime().maxMemory());

  private final Semaphore freeHeap = new Semaphore(heapSize);

  /**
   * Makes a runner.
   *
   * @param defaults gives new options, to which a transcript may add its own
   * @param coverage is told what the tests reach, if anyone asks
   */
  public Runner(
      StartingWorld world,
      Supplier<ServerOptions> defaults,
      long seed,
      @Nullable Coverage coverage) {
    this.world = world;
    this.options = new TestOptions(defaults);
    this.seed = seed;
    this.coverage = coverage;
  }

  public CompletableFuture<Result> start(SourceText text) {
    return CompletableFuture.supplyAsync(() -> play(text), threads);
  }

  /** Starts a file. With {@code rewrites}, one that fails is changed to expect what was seen. */
  public CompletableFuture<Result> start(Path file, boolean rewrites) {
    return CompletableFuture.supplyAsync(() -> play(file, rewrites), threads);
  }

  private Result play(Path file, boolean rewrites) {
    try {
      Result result = play(SourceFile.readText(file));
      return rewrites && result.verdict() == Verdict.FAILED ? rewrite(file, result) : result;
    } catch (IOException problem) {
      String mistake = FileProblems.describe(problem);
      return Result.broken(file.toString(), new TranscriptException(mistake));
    }
  }

  private Result play(SourceText text) {
    try {
      return play(TranscriptParser.parse(text));
    } catch (TranscriptException mistake) {
      return Result.broken(text.name(), mistake);
    }
  }

  private Result play(Transcript transcript) {
    GameSettings settings = options.settingsOf(transcript);
    WorldImage image = world.image(transcript.has(Directive.DEMO));
    List<String> names = transcript.worlds();
    long bytes = Math.max(1, names.size()) * image.bytes() * HEAP_PER_STORED_BYTE;
    int heap = Math.min(heapSize, mebibytes(bytes));
    freeHeap.acquireUninterruptibly(heap);
    Coverage.Watch watch = coverage == null ? null : coverage.watch();
    try (watch;
        WorldCopies copies = new WorldCopies(image, transcript.has(Directive.RESTART))) {
      Function<String, World> open =
          watch == null ? copies::open : name -> watch.add(copies.open(name));
      var worlds = new StagedWorlds(names, open, settings, image.time(), seed, compiler);
      return new Playback(transcript).play(new Stage(worlds));
    } finally {
      freeHeap.release(heap);
    }
  }

  private Result rewrite(Path file, Result failure) throws IOException {
    Result latest = failure;
    for (int i = 0; i < MOST_REWRITES && latest.verdict() == Verdict.FAILED; i++) {
      latest = play(new SourceText(failure.name(), latest.actual()));
    }
    if (latest.verdict() != Verdict.PASSED) {
      return failure.with(Verdict.FAILED, "  not rewritten: it goes differently each time\n");
    }
    SourceFiles.rewrite(file.toRealPath(), latest.actual());
    return failure.with(Verdict.REWRITTEN, "");
  }

  private static int mebibytes(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, bytes >> 20);
  }

  /** Drops the transcripts that have not begun. */
  @Override
  public void close() {
    threads.shutdownNow();
  }
}
