package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextLayoutTest {
  @Test
  void width() {
    assertThat(TextLayout.width(Styles.apply("abc", Styles.code("red")))).isEqualTo(3);
    assertThat(TextLayout.width("日本😀⭐e\u0301")).isEqualTo(9);
    assertThat(TextLayout.width("a\tb\nc")).isEqualTo(9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "👍🏽",
        "👩‍👩‍👧",
        "🇳🇴",
        "❤️",
        "1️⃣",
        "☝🏽",
        "🏳️‍🌈",
        "🫠",
        "\u1112\u1161\u11ab",
        "ｶﾞ"
      })
  void aWideGraphemeTakesTwoColumnsAndIsNeverSplit(String one) {
    assertThat(TextLayout.width(one)).isEqualTo(2);
    assertThat(TextLayout.length(one.repeat(3))).isEqualTo(3);
    assertThat(TextLayout.wrap(one.repeat(3), 5)).containsExactly(one + one, one);
    assertThat(TextLayout.truncate(one + one, 3)).isEqualTo(one);
    assertThat(TextLayout.first(one + one, 1)).isEqualTo(one);
    assertThat(TextLayout.before(one + one, 2 * one.length() - 1)).isEqualTo(one);
  }

  @ParameterizedTest
  @ValueSource(strings = {"e\u0301\u0323", "❤", "©", "ж", "ที่", "a\ufe0f"})
  void aNarrowGraphemeTakesOneColumn(String one) {
    assertThat(TextLayout.width(one)).isEqualTo(1);
    assertThat(TextLayout.wrap(one + one, 1)).containsExactly(one, one);
  }

  @Test
  void aCutEndsItsStyle() {
    String red = Styles.code("red");
    assertThat(TextLayout.first(Styles.apply("ruby", red), 2)).isEqualTo(Styles.apply("ru", red));
    assertThat(TextLayout.before("a" + Styles.apply("ruby", red), 3)).isEqualTo("a");
  }

  @Test
  void wrapsAtBlanksAndKeepsIndentsAndEmptyLines() {
    assertThat(TextLayout.wrap("  one two  three\n\nfour five   \n", 9))
        .containsExactly("  one two", "three", "", "four five", "");
    assertThat(TextLayout.wrap("", 9)).containsExactly("");
  }

  @Test
  void breaksALongWordButNotACodeOrACharacter() {
    assertThat(TextLayout.wrap("ab\033[31mcd\033[0me日本", 2))
        .containsExactly("ab\033[31m", "cd\033[0m", "e", "日", "本");
  }

  @Property(seed = "9", tries = 300)
  void linesFitAndLoseOnlyBlanks(
      @ForAll @Chars({'a', 'b', 'c', ' ', '\n', '日'}) String text,
      @ForAll @IntRange(min = 2, max = 12) int columns) {
    List<String> lines = TextLayout.wrap(text, columns);
    assertThat(lines).allMatch(line -> TextLayout.width(line) <= columns);
    assertThat(String.join("", lines).replace(" ", "")).isEqualTo(text.replaceAll("[ \n]", ""));
  }
}
