package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Property(seed = "5", tries = 300)
  void numsAndFloatsCompareExactly(
      @ForAll long number, @ForAll @IntRange(min = 0, max = 2) int off) {
    double real = (double) (number - off);
    int expected = BigDecimal.valueOf(number).compareTo(new BigDecimal(real));
    assertThat(Integer.signum(Values.compare(number, real))).isEqualTo(expected);
    assertThat(Integer.signum(Values.compare(real, number))).isEqualTo(-expected);
    assertThat(Values.equal(number, real)).isEqualTo(expected == 0);
  }

  @Property(seed = "6", tries = 500)
  void aPrintedFloatReadsBack(@ForAll long bits) {
    double real = Double.longBitsToDouble(bits);
    Assume.that(Double.isFinite(real));
    assertThat(Double.valueOf(Literals.print(real))).isEqualTo(real);
  }

  @Test
  void floatsPrintAlikeOnEveryJava() {
    assertThat(
            Stream.of(Double.parseDouble("2e23"), 1.5, 1e7, 1700000000.25, 0.0001, 1e-7, -0.0)
                .map(Literals::print))
        .containsExactly(
            "2.0e23", "1.5", "10000000.0", "1700000000.25", "0.0001", "1.0e-7", "-0.0");
  }

  @Test
  void literalsAndText() {
    Object value =
        CoolList.of(
            "a\"\\\n\t", new ObjId(-1), CoolMap.EMPTY.with(ErrorCode.E_DIV, CoolList.EMPTY));
    assertThat(Literals.text(value)).isEqualTo("{\"a\\\"\\\\\\n\\t\", #-1, [E_DIV => {}]}");
    assertThat(Literals.text(ErrorCode.E_DIV)).isEqualTo("Division by zero");
    assertThat(Literals.abbreviate("a😀b", 3)).isEqualTo("\"a...");
  }

  @Test
  void equalsIgnoresCaseAndOrderButSameDoesNot() {
    CoolMap ab = CoolMap.EMPTY.with("a", CoolList.of("É")).with("b", 1L);
    CoolMap ba = CoolMap.EMPTY.with("B", 1.0).with("A", CoolList.of("é"));
    assertThat(Values.equal(ab, ba)).isTrue();
    assertThat(Values.same(ab, ba)).isFalse();
    assertThat(Values.equal(ab, ba.with("b", 2L))).isFalse();
    assertThat(Values.equal(CoolList.EMPTY, CoolMap.EMPTY)).isFalse();
    assertThat(Values.equal(0L, "")).isFalse();
  }

  @Test
  void stringsOrderInLowerCaseByCodePoint() {
    assertThat(Values.compare("_", "A")).isNegative();
    assertThat(Values.compare("ab", "A")).isPositive();
    assertThat(Values.compare("Ａ", "😀")).isNegative();
    assertThatThrownBy(() -> Values.compare(1L, "a"))
        .hasMessage("cannot compare the num 1 with the str \"a\"");
  }

  @Test
  void truth() {
    assertThat(Stream.of(1L, 0.5, "0", new ObjId(0), CoolList.of(0L), Samples.squares(1)))
        .allMatch(Values::isTrue);
    assertThat(Stream.of(Type.values()).map(Type::initialValue)).noneMatch(Values::isTrue);
  }
}
