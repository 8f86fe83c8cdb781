package permafrost.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Plays every file under {@code transcripts}, or those that {@code -Dtranscripts=GLOB} picks. */
class TranscriptTest {
  private static final Path FOLDER = Path.of("src", "test", "resources", "transcripts");

  @TestFactory
  Stream<DynamicTest> transcripts() throws IOException {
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
    return names.stream().map(name -> dynamicTest(name.toString(), () -> play(name)));
  }

  private static void play(Path name) throws IOException {
    Transcripts.check(name.toString(), Files.readString(FOLDER.resolve(name)));
  }

  @Test
  void aWrongLineAndABystandersUnexpectedOneBothFail() {
    String untrue =
        """
        ! role bob player
        alice> say hello
        alice: Silence.
        """;
    assertThatThrownBy(() -> Transcripts.check("untrue.txt", untrue))
        .hasMessageContainingAll(
            "untrue.txt:2", "- alice: Silence.", "+ alice: You", "+ bob: Alice");
  }
}
