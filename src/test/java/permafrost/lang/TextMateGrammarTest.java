package permafrost.lang;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextMateGrammarTest {
  private static final Path GRAMMAR = Path.of("editors/vscode/cool.tmLanguage.json");

  @Test
  void itHasTheKeywordsOfTheLexer() throws IOException {
    JsonObject rules =
        JsonParser.parseString(Files.readString(GRAMMAR))
            .getAsJsonObject()
            .getAsJsonObject("repository");

    Stream<String> words =
        Stream.of("keywords", "types", "modifiers")
            .map(rule -> rules.getAsJsonObject(rule).get("match").getAsString())
            .map(pattern -> pattern.substring(pattern.indexOf(':') + 1, pattern.lastIndexOf(')')))
            .flatMap(alternatives -> Stream.of(alternatives.split("\\|", -1)));

    assertThat(words).containsExactlyInAnyOrderElementsOf(Names.keywords());
  }
}
