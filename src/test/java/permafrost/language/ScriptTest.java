package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each {@link Script} in src/test/resources/scripts. Adding one takes no Java. */
class ScriptTest {
  private static final Path SCRIPTS = Path.of("src/test/resources/scripts");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> scripts() throws IOException {
    try (Stream<Path> files = Files.walk(SCRIPTS)) {
      return files
          .filter(Files::isRegularFile)
          .sorted()
          .map(file -> dynamicTest(SCRIPTS.relativize(file).toString(), () -> check(file)))
          .toList();
    }
  }

  private void check(Path file) throws IOException {
    Script script = Script.parse(Files.readString(file));
    assertThat(script.expectedEchoes().size() + script.expectedErrors().size())
        .as("expectations in %s", file)
        .isPositive();

    Run run = Run.of(folder, file.getFileName().toString(), script.program());

    assertThat(run.err()).as("%s: errors", file).isEqualTo(script.expectedErrors());
    assertThat(run.echoed()).as("%s: output", file).isEqualTo(script.expectedEchoes());
    if (run.err().isEmpty()) {
      assertThat(run.result()).startsWith("=> ");
    }
  }
}
