package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example on these pages compiles, and gives the result that its {@code // =>} shows. */
class LanguagePageTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```cool\n(.*?)```");
  private static final Pattern RESULT = Pattern.compile("// (=> .*)");
  private static final String NO_MAIN = "raised E_METHODNF";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"docs/language.md", "docs/security.md"})
  void examplesAreTrue(String page) throws IOException {
    String text = Files.readString(Path.of(page));
    List<String> examples = EXAMPLE.matcher(text).results().map(found -> found.group(1)).toList();

    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      Matcher result = RESULT.matcher(example);
      assertThat(Run.of(folder, "example.cool", example).result())
          .as(example)
          .isEqualTo(result.find() ? result.group(1) : NO_MAIN);
    }
  }
}
