package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.WorldObject;

/** The names of players, which their accounts hold so that no variable can change them. */
public interface AccountNames {
  @Nullable String nameOf(WorldObject player);

  /** Whether this is the body of another world's player. Only those have an @ in their names. */
  default boolean isVisitor(WorldObject player) {
    String name = nameOf(player);
    return name != null && name.contains("@");
  }
}
