package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StylesTest {
  @ParameterizedTest
  @CsvSource({
    "Bold red, 1;31, 1;31, 1;31",
    "bright_green on bright blue, 92;104, 92;104, 92;104",
    "196, 38;5;196, 38;5;196, 91",
    "on #0000f0, 48;2;0;0;240, 48;5;21, 44",
    "#767676, 38;2;118;118;118, 38;5;243, 90"
  })
  void aStyleIsDowngradedToWhatAClientHas(String style, String full, String indexed, String basic) {
    String text = Styles.apply("x", Styles.code(style));
    assertThat(Styles.render(text, Styles.Depth.FULL)).isEqualTo("\033[" + full + "mx\033[0m");
    assertThat(Styles.render(text, Styles.Depth.INDEXED))
        .isEqualTo("\033[" + indexed + "mx\033[0m");
    assertThat(Styles.render(text, Styles.Depth.BASIC)).isEqualTo("\033[" + basic + "mx\033[0m");
    assertThat(Styles.strip(text)).isEqualTo("x");
  }

  @Test
  void anOuterStyleResumesAfterAnInnerOne() {
    String inner = Styles.apply("b", Styles.code("bold"));
    assertThat(Styles.apply("a" + inner + "c", Styles.code("red")))
        .isEqualTo("\033[31ma\033[1mb\033[0m\033[31mc\033[0m");
  }

  @Test
  void forgedSequencesAreDisarmedAndOpenStylesClosed() {
    assertThat(Styles.render("\033[2J\033]0;t\007\033[8mhid\r\033[31m!", Styles.Depth.FULL))
        .isEqualTo("[2J]0;thid\033[31m!\033[0m");
  }

  @Property(seed = "8", tries = 500)
  void noEscapeButAStyleSurvives(
      @ForAll @Chars({27, '[', '3', '1', ';', 'm', 'J', 0x9b}) String text) {
    assertThat(Styles.render(text, Styles.Depth.FULL).replaceAll("\033\\[[0-9;]+m", ""))
        .isEqualTo(Styles.strip(text))
        .doesNotContain("\033", "\u009b");
  }

  @Test
  void anUnknownStyleIsNamed() {
    assertThatThrownBy(() -> Styles.code("bold rde"))
        .hasMessageStartingWith("\"rde\" is not a style");
    assertThatThrownBy(() -> Styles.code("red on")).hasMessageContaining("must follow");
  }
}
