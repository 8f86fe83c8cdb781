package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StringsTest {
  private record Version(Object string, String model) {}

  @Property(seed = "3", tries = 50)
  void everyVersionKeepsMatchingAPlainString(@ForAll long seed) {
    Random random = new Random(seed);
    List<Version> versions = new ArrayList<>(List.of(new Version("", "")));
    for (int step = 0; step < 60; step++) {
      int from = random.nextInt(5) == 0 ? random.nextInt(versions.size()) : versions.size() - 1;
      int length = random.nextInt(90);
      String more = random.nextInt(30) > step ? "x".repeat(length) : Samples.text(random, length);
      Version base = versions.get(from);
      versions.add(new Version(Strings.concat(base.string, more), base.model + more));
    }
    for (Version version : versions) {
      int[] points = version.model.codePoints().toArray();
      assertThat(Strings.length(version.string)).isEqualTo(points.length);
      assertThat(
              IntStream.range(0, points.length)
                  .map(i -> Strings.at(version.string, i).codePointAt(0))
                  .toArray())
          .isEqualTo(points);
      int from = random.nextInt(points.length + 1);
      int count = random.nextInt(points.length - from + 1);
      assertThat(Strings.slice(version.string, from, from + count))
          .hasToString(new String(points, from, count));
      assertThat(Values.same(version.model, version.string)).isTrue();
    }
  }

  @Property(seed = "4", tries = 300)
  void searchAgreesWithIndexOf(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    random.ints(300, 0, 12).forEach(n -> text.append(n == 0 ? 'b' : 'a'));
    int start = random.nextInt(250);
    String part = text.substring(start, start + random.nextInt(50));
    int from = random.nextInt(300);
    assertThat(Strings.search(text.toString(), part, from)).isEqualTo(text.indexOf(part, from));
  }

  /** Comparing at each offset would take a million million steps. */
  @Test
  void aPatternThatNearlyMatchesEverywhereIsFoundInLinearTime() {
    String part = "a".repeat(1_000_000) + "b";
    assertThat(Strings.find("😀" + "A".repeat(1_000_000) + part, part)).isEqualTo(1_000_001);
  }

  @Test
  void aMillionAppendsCopyALinearAmount() {
    Object text = "";
    long copied = 0;
    for (int i = 0; i < 1_000_000; i++) {
      copied += Strings.concatCost(text, "😀");
      text = Strings.concat(text, "😀");
      Strings.at(text, Strings.length(text) / 2);
    }
    assertThat(Strings.length(text)).isEqualTo(1_000_000);
    assertThat(copied).isLessThan(12_000_000);
  }

  @Test
  void appendingToAnOlderVersionOwnsUpToItsCopy() {
    Object older = Strings.concat(Strings.of("x".repeat(1000)), "y");
    assertThat(Strings.concatCost(older, "z")).isEqualTo(1);
    Strings.concat(older, "z");
    assertThat(Strings.concatCost(older, "z")).isGreaterThan(1000);
  }

  @Test
  void foldingKeepsEveryCharactersLengthAndIsStable() {
    IntStream odd =
        IntStream.rangeClosed(0, 0x1FFFF)
            .filter(
                point -> {
                  String folded = Strings.fold(Character.toString(point));
                  return folded.length() != Character.charCount(point)
                      || !Strings.fold(folded).equals(folded);
                });
    assertThat(odd).isEmpty();
  }
}
