package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @Test
  void printsWhatJsonLacksAsStrings() {
    CoolList values =
        CoolList.of(1L, 2e30, "a\"😀", new ObjId(3), ErrorCode.E_DIV, ErrorCode.E_NONE);
    assertThat(Json.print(CoolMap.EMPTY.with(7L, values)))
        .isEqualTo("{\"7\":[1,2.0e30,\"a\\\"😀\",\"#3\",\"E_DIV\",null]}");
  }

  /** The whole text would take over two thousand million characters. */
  @Test
  void aTextThatIsTooLongIsRefusedBeforeItIsMade() {
    CoolList huge = CoolList.of(Math.PI);
    for (int i = 0; i < 27; i++) {
      huge = CoolList.of(huge, huge);
    }
    Object value = huge;
    Supplier<CoolError> tooLong = () -> new CoolError(ErrorCode.E_QUOTA, "too long");

    assertThatThrownBy(() -> Json.print(value, 100_000, tooLong)).hasMessage("too long");
    assertThat(Json.print(CoolList.of(1L, 2L), 5, tooLong)).isEqualTo("[1,2]");
  }

  @Test
  void parsesEveryKindOfValue() {
    assertThat(
            Json.parse(" {\"a\": [true, false, null, -1, 1e2, 99999999999999999999], \"b\": {}} "))
        .hasToString("[\"a\" => {1, 0, E_NONE, -1, 100.0, 1.0e20}, \"b\" => []]");
  }

  @Test
  void escapesCannotMakeControlCharactersOrHalfAPair() {
    assertThat(Json.parse("{\"\\u0007k\": \"\\u001b[31ma\\r\\n\\u009b\\ud800\"}"))
        .hasToString("[\"k\" => \"a\\n\uFFFD\"]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[1,", "[1] 2", "{\"a\"}", "{\"a\":", "nul", "NaN", "'a'"})
  void badTextIsRefusedWithItsPlace(String text) {
    assertThatThrownBy(() -> Json.parse(text)).hasMessageStartingWith("not valid JSON near line 1");
  }

  @Test
  void limits() {
    assertThat(Values.depth(Json.parse("[".repeat(100) + "]".repeat(100)))).isEqualTo(100);
    assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).hasMessageContaining("100 deep");
    assertThatThrownBy(() -> Json.parse("1e999")).hasMessageContaining("too big");
    assertThatThrownBy(() -> Json.parse("9".repeat(100_000))).hasMessageContaining("too long");
  }
}
