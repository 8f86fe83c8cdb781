package permafrost.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WeightTest {
  private static final String LONG_NAME = "n".repeat(50_000);

  private final World world = new World();
  private final WorldObject object = world.create(List.of(), world.system());

  private long weightOf(Runnable change) {
    world.transaction().commit();
    ObjectState before = object.state();
    world.transaction().atomically(change);
    return Weight.ofObject(before, object.state(), ticks -> {});
  }

  @Test
  void aVariablesNameCountsEachTimeThatItIsWritten() {
    world.set(object, LONG_NAME, 1L);
    world.set(object, "other", 1L);

    assertThat(weightOf(() -> world.set(object, LONG_NAME, 2L))).isGreaterThan(50_000);
    assertThat(weightOf(() -> world.set(object, "other", 2L))).isLessThan(1_000);
  }
}
