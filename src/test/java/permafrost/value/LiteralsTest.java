package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;

class LiteralsTest {
  @Provide
  Arbitrary<Object> values() {
    Arbitrary<String> awkward =
        Arbitraries.of("\"", "\\", "\n", "\r", "\t", "\0", "\033", "{", "//", "😀", "\uFEFF", "n")
            .list()
            .ofMaxSize(6)
            .map(pieces -> String.join("", pieces));
    Arbitrary<Object> plain =
        Arbitraries.oneOf(
            Arbitraries.longs(),
            Arbitraries.randomValue(random -> Double.longBitsToDouble(random.nextLong()))
                .filter(Double::isFinite),
            Arbitraries.doubles(),
            Arbitraries.oneOf(awkward, Arbitraries.strings()).map(Strings::of),
            Arbitraries.longs().map(ObjId::new),
            Arbitraries.of(ErrorCode.class));
    return Arbitraries.recursive(() -> plain, LiteralsTest::containersOf, 0, 3);
  }

  private static Arbitrary<Object> containersOf(Arbitrary<Object> parts) {
    Arbitrary<List<Object>> lists = parts.list().ofMaxSize(4);
    return Arbitraries.oneOf(parts, lists.map(CoolList::copyOf), lists.map(LiteralsTest::paired));
  }

  private static CoolMap paired(List<Object> parts) {
    CoolMap.Builder map = CoolMap.builder();
    for (int i = 1; i < parts.size(); i += 2) {
      map.put(parts.get(i - 1), parts.get(i));
    }
    return map.build();
  }

  @Property(seed = "1", tries = 2000)
  void aValuePrintedAndParsedIsTheSame(@ForAll("values") Object value) {
    Diagnostics diagnostics = new Diagnostics(new SourceText("literal", Literals.print(value)));

    Object parsed = Parser.literal(diagnostics);

    assertThat(diagnostics.render()).isEmpty();
    assertThat(parsed).matches(back -> Values.same(back, value));
  }
}
