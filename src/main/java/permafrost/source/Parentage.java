package permafrost.source;

import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Which objects can be parents, whoever asks. */
public final class Parentage {
  private Parentage() {}

  /** Why an object cannot have this parent, or null if it can. */
  public static @Nullable String refusal(World world, WorldObject object, ObjId id) {
    WorldObject parent = world.find(id);
    if (parent == null) {
      return "there is no object " + id + " to be a parent";
    }
    boolean isCycle = parent.equals(object) || parent.inheritsFrom(object);
    return isCycle ? "this object would be its own ancestor" : null;
  }
}
