package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.WorldObject;

/** The names of players, which their accounts hold so that no variable can change them. */
public interface AccountNames {
  @Nullable String nameOf(WorldObject player);
}
