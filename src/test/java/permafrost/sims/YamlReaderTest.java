package permafrost.sims;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlReaderTest {
  static Stream<Arguments> faults() {
    StringBuilder bomb = new StringBuilder("name: x\na0: &a0 [boom, boom]\n");
    for (int i = 1; i < 40; i++) {
      bomb.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    return Stream.of(
        Arguments.of("name: x\ntags:\n  - \"a\" b\n", "3: invalid YAML: expected <block end>"),
        Arguments.of("name: x\nlore:\n\t- a\n", "3: invalid YAML: found character '\\t(TAB)'"),
        Arguments.of("name: x\nlore: \u0007\n", "2: invalid YAML: the character U+0007"),
        Arguments.of("", "1: no object here"),
        Arguments.of("# A card.\ncard:\n  name: Hall\n", "2: no object here"),
        Arguments.of("- name: x\n", "1: no object here"),
        Arguments.of("name: x\n---\nname: y\n", "3: a second YAML document"),
        Arguments.of("name: x\nloop: &a [*a]\n", "2: this alias has no finished anchor"),
        Arguments.of(bomb.toString(), "18: too large: the aliases here expand"),
        Arguments.of("name: x\nlore: " + "[".repeat(100_000), "2: nested more than 50 deep"),
        Arguments.of("name: " + "x".repeat(YamlReader.MAX_SIZE), "1: a YAML object may have"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource
  void faults(String yaml, String report) {
    Translated result = Translated.of(yaml);

    assertThat(result.translation()).isNull();
    assertThat(result.problems()).singleElement().asString().startsWith(report);
  }

  @Test
  void aFileMeansTheSameHoweverItWasSaved() {
    String yaml =
        "object:\n  name: Urn\n  examine: |\n    One.\n    Two.\n  state:\n    hot: true\n";
    String fromWindows =
        "\uFEFF---\r\n\r\n"
            + yaml.replace("\n", "\r\n")
                .replace("object", "Object")
                .replace("name", "NAME")
                .replace("true", "TRUE")
            + "---\r\n";

    assertThat(Translated.of(fromWindows).cool()).isEqualTo(Translated.of(yaml).cool());
  }

  @Test
  void textPastedFromAPageLoads() {
    assertThat(Translated.of("```yaml\nname:\u00A0Urn\n```\n").cool()).contains("name = \"Urn\";");
  }

  @Test
  void tagsMakeNothingAndEscapesCannotSteerATerminal() {
    String yaml = "name: \"\\e[2JUrn\"\nlore: !!java.io.File /etc\nsize: !!str 12\n";

    assertThat(Translated.of(yaml).cool())
        .contains("name = \"[2JUrn\";", "\"lore\" => \"/etc\"", "\"size\" => \"12\"");
  }

  @Test
  void aliasesAndMergeKeysAreFollowed() {
    String yaml = "name: Urn\ndefaults: &d {a: 1, b: 2}\nstate: {<<: *d, b: 3}\n";

    assertThat(Translated.of(yaml).translation().state().values()).containsExactly(1L, 3L);
  }
}
