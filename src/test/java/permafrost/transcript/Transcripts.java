package permafrost.transcript;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import permafrost.lang.SourceText;
import permafrost.server.ServerOptions;

/** Plays transcripts against the core, for tests in Java. */
public final class Transcripts {
  private static final Path ACTUAL = Path.of("target", "transcripts");
  private static final Runner RUNNER =
      new Runner(StartingWorld.core(), ServerOptions::new, 1, null);

  private Transcripts() {}

  public static CompletableFuture<Result> start(String name, String text) {
    return RUNNER.start(new SourceText(name, text));
  }

  /** Throws an {@link AssertionError} unless the transcript is true. */
  public static void check(String name, String text) throws IOException {
    requirePassed(start(name, text).join());
  }

  static void requirePassed(Result result) throws IOException {
    if (!result.isSuccess()) {
      Path actual = ACTUAL.resolve(result.name());
      Path setup = ACTUAL.resolve(result.name() + ".setup");
      Files.createDirectories(actual.getParent());
      Files.writeString(actual, result.actual());
      Files.writeString(setup, result.setup());
      throw new AssertionError(
          "(- expected, + seen)\n%sAs it really went: %s; what its setup printed: %s"
              .formatted(result.details(), actual, setup));
    }
  }
}
