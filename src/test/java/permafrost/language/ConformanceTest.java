package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import permafrost.value.CoolMap;
import permafrost.value.Json;

/** Programs whose results were recorded from the CoolMUD 2.2 server. */
class ConformanceTest {
  private static final Path CASES = Path.of("src/test/resources/conformance/cases.jsonl");

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> givesWhatCoolMudGave() throws IOException {
    return Files.readAllLines(CASES).stream()
        .map(line -> (CoolMap) Json.parse(line))
        .map(recorded -> dynamicTest(field(recorded, "name"), () -> check(recorded)));
  }

  private void check(CoolMap recorded) throws IOException {
    Run run = Run.of(folder, "case.cool", field(recorded, "source"));

    assertThat(run.result())
        .as("%s%n%s", field(recorded, "source"), String.join("\n", run.err()))
        .isEqualTo(field(recorded, "result"));
  }

  private static String field(CoolMap recorded, String name) {
    return recorded.get(name).toString();
  }
}
