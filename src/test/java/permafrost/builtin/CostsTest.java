package permafrost.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.embed.Engine;
import permafrost.embed.ScriptException;
import permafrost.source.Workshop;
import permafrost.value.Ticks;

/** Requests that would take hours, or all memory, if a built-in did not pay its way. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CostsTest {
  private final Engine engine = new Engine();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strsub(big, `a`, big)",
        "join(split(big, `a`), big)",
        "pad(``, -9223372036854775807 - 1)",
        "fit(``, 9223372036854775807)",
        "edit_distance(big, big)",
        "regex_replace(big, ``, big)",
        "regex_find_all(big, `a.*b|a`)",
        "regex_match(big, `(a?){400}b`)",
        "regex_match(big, `((a{100}){100}){100}`)",
        "regex_match(big, repeat(`a`, 1001))",
        "toupper(repeat(`ß`, 2000000))",
        "format_time(0, repeat(`%F`, 1000000))",
        "parse_time(repeat(`CET `, 20000), repeat(`%Z `, 20000))",
        "from_json(repeat(`[1]`, 1000000))"
      })
  void isStopped(String expression) {
    String code = "var big = repeat(`a`, 500000); return " + expression + ";";
    assertThatThrownBy(() -> engine.eval(code.replace('`', '"')))
        .isInstanceOf(ScriptException.class)
        .message()
        .matches("(?s)E_(QUOTA|TICKS).*");
  }

  /** Else code could catch the error and try again, for far longer than its budget. */
  @ParameterizedTest
  @ValueSource(strings = {"$`x{half}{half}`", "$`x{whole}`", "$`x{most}{1}{short}{short}`"})
  void textThatIsRefusedIsPaidFor(String expression) {
    String code =
        """
        var half = repeat(`a`, 2000000), whole = half + half, most = whole[100..];
        var short = repeat(`a`, 60), before = ticks_left();
        try %s; catch (E_QUOTA) return before - ticks_left(); endtry
        """;
    assertThat((Long) engine.eval(code.formatted(expression).replace('`', '"')))
        .isGreaterThan(3_000_000 / Ticks.CHARACTERS_PER_TICK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait_event(name, 1)", "wait_event(this, name)"})
  void theNameInAWaitThatIsRefusedIsPaidFor(String expression) {
    String code =
        """
        var name = repeat("ß", 3900000), before = ticks_left();
        try %s; catch (E_QUOTA) return before - ticks_left(); endtry
        """;
    Workshop shop = Workshop.withPlayers();
    shop.play("wiz", "set_quota($ann, \"bytes\", 1000000);");
    assertThat(Long.parseLong(shop.as("ann", code.formatted(expression))))
        .isGreaterThan(3_000_000 / Ticks.CHARACTERS_PER_TICK);
  }

  /**
   * Within a slice, a variable can hold far more than a quota, and its text is far longer still.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          list_members(o, "variable v")                    | raised E_TICKS
          save_source(o, "", "", {big})                    | raised E_ARGTYPE
          destroy(o)                                       | raised E_QUOTA
          line_diff(lines, lines)                          | raised E_TICKS
          """)
  void whatWouldFillTheHeapIsRefused(String call, String result) {
    Workshop shop = Workshop.withPlayers();
    String code =
        """
        var o = %s, big = {1.0 / 3}, lines = repeat("a\\n", 1900000);
        for i in [1..20] big = {big, big}; endfor
        setvar(o, "v", big);
        %s;
        """;
    String object = shop.as("ann", "create({})");

    assertThat(shop.as("ann", code.formatted(object, call))).isEqualTo(result);
  }

  @Test
  void anObjectThatIsOverALoweredQuotaCanStillBeDestroyed() {
    Workshop shop = Workshop.withPlayers();
    String object = shop.as("ann", "var o = create({}); o.v = repeat(\"a\", 900000); return o;");
    shop.play("wiz", "set_quota($ann, \"bytes\", 100000);");

    assertThat(shop.as("ann", "destroy(%s); return valid(%<s);".formatted(object))).isEqualTo("0");
  }

  /** Copying at each turn would take over a hundred times the budget. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "l = {@l, i}",
        "l = listappend(l, i)",
        "m[i] = i",
        "s += `x`",
        "s = $`{s}{i % 10}`"
      })
  void growthIsLinear(String step) {
    String code =
        "var l = {}, m = [], s = ``; for i in [1..100000] %s; endfor".formatted(step)
            + " return lengthof(l) + lengthof(m) + lengthof(s);";
    assertThat(engine.eval(code.replace('`', '"'))).isEqualTo(100_000L);
  }

  /** The two keys share a guess at their position, so that it is always wrong. */
  @Test
  void anEditCostsTheSameWhereverItsKeyIsGuessedToBe() {
    String code =
        """
        var m = ["a" => [1 => 0, %1$d => 0]], before = ticks_left();
        for i in [1..1000] m["a"][1] = i; m["a"][%1$d] = i; endfor
        return before - ticks_left();
        """;
    assertThat(engine.eval(code.formatted(16_385))).isEqualTo(engine.eval(code.formatted(2)));
  }

  /** Each is searched for through all the ancestors, which the running task pays for. */
  @Test
  void aVariableIsNotLookedUpUntilItIsUsed() {
    List<String> names = IntStream.range(0, 300).mapToObj(i -> "v" + i).toList();
    String source =
        """
        object #1
          num %s;
          method reset %s = 1; endmethod
          method main
            var child = this;
            for i in [1..70] child = create(child); endfor
            var before = ticks_left();
            child.reset();
            return before - ticks_left();
          endmethod
        endobject
        """
            .formatted(String.join(", ", names), String.join(" = 1; ", names));
    assertThat((Long) engine.load("many.cool", source).get(0).call("main")).isLessThan(500_000);
  }

  @Test
  void searchesAreLinear() {
    String code =
        """
        var part = repeat("a", 500000) + "b" + repeat("a", 500000), text = repeat("A", 2000000);
        return index(text, part) + rindex(text, part) + lengthof(explode(tolower(text), part));
        """;
    assertThat(engine.eval(code)).isEqualTo(1L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(?i)\u1C80", "(?si:[B-\\x{ffff}])", "(?i)[\\\\x{4e00}-\\x{9fff}]"})
  @Timeout(value = 60, threadMode = SEPARATE_THREAD)
  void oldCyrillicLettersCanIgnoreCase(String pattern) {
    assertThat(matchFailure(pattern)).isNull();
  }

  /** RE2/J once looped for ever on letters whose cases, by Java's tables, do not lead back. */
  @Test
  @Timeout(value = 60, threadMode = SEPARATE_THREAD)
  void everyLetterCanIgnoreCase() {
    assertThat(
            IntStream.range(0, 0x20000)
                .filter(c -> Character.toLowerCase(c) != c || Character.toUpperCase(c) != c)
                .filter(c -> matchFailure("(?i)" + Character.toString(c)) != null))
        .isEmpty();
  }

  @Test
  void everydayPatternsAreWithinTheLimits() {
    assertThat(matchFailure("(?i)^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")).isNull();
    assertThat(matchFailure("(?i)[一-龥]+|\\p{L}{2,20}|(\\d{1,3}\\.){3}\\d{1,3}")).isNull();
  }

  private Throwable matchFailure(String pattern) {
    if (!engine.object(1).exists()) {
      engine.load(
          "t", "object #1 method m return regex_match(\"a\", args[1]); endmethod endobject");
    }
    return catchThrowable(() -> engine.object(1).call("m", pattern));
  }
}
