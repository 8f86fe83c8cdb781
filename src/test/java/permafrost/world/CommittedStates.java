package permafrost.world;

import static org.assertj.core.api.Assertions.assertThat;

import permafrost.value.Container;

/** Looks at stored values directly, since reading one in the usual way would freeze it. */
public final class CommittedStates {
  private CommittedStates() {}

  /** Fails if any variable can still be changed in place, where other threads may be reading it. */
  public static void assertFrozen(World world) {
    world.forEach(
        object ->
            assertThat(object.state.values)
                .as("the committed variables of %s", object)
                .allMatch(value -> Container.isFrozen(value) && Cells.unwrap(value) == value));
  }
}
