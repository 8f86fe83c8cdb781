package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;

/** Values for tests, and their totals worked out the slow way. */
final class Samples {
  private static final String[] LETTERS = {
    "a", "A", "b", " ", "é", "É", "İ", "😀", "𐐀", "𐐨", "\""
  };

  private Samples() {}

  static CoolList numbers(int count) {
    return CoolList.of(LongStream.range(0, count).boxed().toArray());
  }

  static CoolMap squares(int count) {
    CoolMap.Builder map = CoolMap.builder();
    LongStream.range(0, count).forEach(n -> map.put("key" + n, n * n));
    return map.build();
  }

  static String text(Random random, int length) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) {
      text.append(LETTERS[random.nextInt(LETTERS.length)]);
    }
    return text.toString();
  }

  static Object value(Random random) {
    return switch (random.nextInt(12)) {
      case 0 -> CoolList.of(value(random), value(random));
      case 1 -> CoolMap.EMPTY.with(value(random), value(random));
      case 2 -> new ObjId(random.nextInt(20));
      case 3 -> random.nextInt(40) / 2.0;
      case 4 -> random.nextBoolean() ? ErrorCode.E_NONE : ErrorCode.E_DIV;
      case 5, 6, 7 -> Strings.of(text(random, random.nextInt(40) == 0 ? 300 : random.nextInt(3)));
      default -> (long) random.nextInt(200);
    };
  }

  static Object nested(int depth) {
    Object value = 0L;
    for (int i = 0; i < depth; i++) {
      value = CoolList.of(value);
    }
    return value;
  }

  /** Checks a container's cached totals against those of what it holds. */
  static void assertTotals(Container container, Iterable<Object> contents) {
    long size = container.size();
    long footprint = 48;
    int depth = 0;
    for (Object value : contents) {
      size += Values.size(value);
      footprint += 16 + Values.footprint(value);
      depth = Math.max(depth, Values.depth(value));
    }
    assertThat(
            new Totals(
                Values.size(container), Values.footprint(container), Values.depth(container)))
        .isEqualTo(new Totals(size, footprint, depth + 1));
  }
}
