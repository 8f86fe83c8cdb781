package permafrost.sims;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import permafrost.value.Json;

/**
 * Runs the tables of phrases in {@code sims/}. Each row is a phrase and its COOL, or why it has
 * none.
 */
class PhraseTest {
  private static final String STOVE =
      """
      id: pot-stove
      name: Old Iron Stove
      soot: 3
      defaults: {durability: 100}
      state: {fuel: 5, max_fuel: 9, broken: false, open: true, mood: calm,
        remaining: 2, uses_left: 1, pages: [a]}
      buffs: {warm glow: {duration: 3}}
      methods: {stoke: increase fuel by amount, put_out: set lit to false}
      """;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/sims/conditions.txt", delimiterString = " => ", quoteCharacter = '`')
  void condition(String phrase, String expected) {
    check("advertisements: {POKE: {guard: " + Json.print(phrase) + "}}", expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(
      resources = "/sims/instructions.txt",
      delimiterString = " => ",
      quoteCharacter = '`')
  void instruction(String phrase, String expected) {
    check("simulate: " + Json.print(phrase.replace(" / ", "\n")), expected);
  }

  private static void check(String field, String expected) {
    Translated stove = Translated.of(STOVE + field);
    stove.parsed();
    if (expected.startsWith("refused: ")) {
      assertThat(stove.problems())
          .singleElement()
          .asString()
          .contains("is disabled", expected.substring(9));
      assertThat(stove.cool()).doesNotContain("method simulate", "poke_guard");
      return;
    }
    assertThat(stove.problems()).isEmpty();
    String cool =
        stove.translation().explain().stream()
            .dropWhile(line -> !line.startsWith("thing.yml:9:"))
            .filter(line -> line.startsWith("  "))
            .map(line -> line.substring(5).strip())
            .collect(joining(" "));
    assertThat(cool).isEqualTo(expected);
  }
}
