package permafrost.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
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
    List<DynamicTest> tests = new ArrayList<>();
    for (Path name : names) {
      CompletableFuture<Result> played =
          Transcripts.start(name.toString(), Files.readString(FOLDER.resolve(name)));
      tests.add(dynamicTest(name.toString(), () -> Transcripts.requirePassed(played.join())));
    }
    return tests;
  }
}
