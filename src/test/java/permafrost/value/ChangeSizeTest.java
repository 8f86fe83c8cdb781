package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChangeSizeTest {
  private static final CoolList LIST =
      CoolList.copyOf(IntStream.range(1000, 9000).mapToObj(n -> (long) n).toList());

  private static long between(Object before, Object after) {
    return ChangeSize.between(before, after, ticks -> {});
  }

  @Test
  void aSmallEditOfABigValueIsSmall() {
    CoolMap map = CoolMap.EMPTY.with("big", LIST).with("n", 1L);
    Object text = Strings.concat(Strings.of("x".repeat(9000)), "y");

    assertThat(between(LIST, LIST.append(1L).with(40, 2L).remove(0))).isBetween(1L, 30L);
    assertThat(between(map, map.with("big", LIST.append(1L)).without("n").with("m", 2L)))
        .isBetween(1L, 80L);
    assertThat(between(text, Strings.concat(text, "abc"))).isEqualTo(3);
  }

  @Test
  void eachChangeCountsTheKeysThatLeadToIt() {
    Object key = Strings.of("k".repeat(50_000));
    CoolMap flat = CoolMap.EMPTY.with(key, 0L);
    CoolMap nested = CoolMap.EMPTY.with(key, LIST);

    assertThat(between(flat, flat.with(key, 1L))).isGreaterThan(50_000);
    assertThat(between(nested, nested.with(key, LIST.remove(0)))).isGreaterThan(50_000);
    assertThat(between(nested, nested.with(key, LIST.with(1, 0L).with(900, 0L))))
        .isGreaterThan(100_000);
  }

  @Test
  void anyOtherChangeOfAStringCountsItAllAndReadsNone() {
    List<Long> work = new ArrayList<>();
    String middle = "x".repeat(9000);

    assertThat(ChangeSize.between(Strings.of("a" + middle), Strings.of("b" + middle), work::add))
        .isEqualTo(9001);
    assertThat(work).isEmpty();
  }

  @Property(seed = "1", tries = 100)
  void twoChangesTogetherCountNoMoreThanApart(@ForAll long seed) {
    Random random = new Random(seed);
    CoolList first = edited(LIST, random);
    CoolList second = edited(first, random);

    assertThat(between(LIST, second))
        .isLessThanOrEqualTo(between(LIST, first) + between(first, second));
  }

  private static CoolList edited(CoolList list, Random random) {
    int index = random.nextBoolean() ? random.nextInt(list.size()) : list.size() - 1;
    return switch (random.nextInt(4)) {
      case 0 -> list.insert(index, "new");
      case 1 -> list.remove(index);
      case 2 -> list.remove(0);
      default -> list.with(index, "other");
    };
  }
}
