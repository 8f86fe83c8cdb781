package permafrost.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Plays every file under {@code transcripts}, or those that {@code -Dtranscripts=GLOB} picks. */
class TranscriptTest {
  private static final Path FOLDER = Path.of("src", "test", "resources", "transcripts");

  @TestFactory
  List<DynamicTest> transcripts() throws IOException {
    String glob = System.getProperty("transcripts", "**");
    PathMatcher wanted = FOLDER.getFileSystem().getPathMatcher("glob:" + glob + "{,.txt,/**}");
    List<Path> names;
    try (Stream<Path> files = Files.walk(FOLDER)) {
      names =
          files
              .map(FOLDER::relativize)
              .filter(name -> name.toString().endsWith(".txt") && wanted.matches(name))
              .sorted()
              .toList();
    }
    assertThat(names).as("the transcripts that match " + glob).isNotEmpty();
    // Each has a world of its own, so they can all be started now and share the cores.
    ExecutorService cores =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<DynamicTest> tests = names.stream().map(name -> start(name, cores)).toList();
    cores.shutdown();
    return tests;
  }

  private static DynamicTest start(Path name, ExecutorService cores) {
    Future<?> played =
        cores.submit(
            () -> {
              Playback.check(name.toString(), Files.readString(FOLDER.resolve(name)));
              return null;
            });
    return dynamicTest(
        name.toString(),
        () -> {
          try {
            played.get();
          } catch (ExecutionException e) {
            throw e.getCause();
          }
        });
  }

  @Test
  void aWrongLineAndABystandersUnexpectedOneBothFail() {
    String untrue =
        """
        ! role bob player
        alice> say hello
        alice: Silence.
        """;
    assertThatThrownBy(() -> Playback.check("untrue.txt", untrue))
        .hasMessageContainingAll(
            "untrue.txt:2", "- alice: Silence.", "+ alice: You", "+ bob: Alice");
  }
}
