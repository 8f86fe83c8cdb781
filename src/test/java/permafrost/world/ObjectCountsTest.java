package permafrost.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ObjectCountsTest {
  @Test
  void agreesWithAMapAsItGrows() {
    World world = new World();
    ObjectCounts counts = new ObjectCounts();
    Map<WorldObject, Long> expected = new HashMap<>();
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      WorldObject object =
          i % 100 == 0 ? world.nobody() : world.reference(16L * random.nextInt(999));
      assertThat(counts.of(object)).isEqualTo(expected.getOrDefault(object, 0L));
      counts.add(object, i);
      expected.merge(object, (long) i, Long::sum);
    }
  }
}
