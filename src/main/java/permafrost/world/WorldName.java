package permafrost.world;

import java.util.Objects;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;

/**
 * What other worlds call this one. It is stored, so that {@code #13@west} is {@code #13} on west
 * for the commands that run without a server too.
 */
public final class WorldName {
  private static final String KEY = "name";
  private static final String STANDARD = "permafrost";

  private final Table<String, String> table;

  WorldName(World world) {
    table = world.open("world_name", Codec.of(String.class));
  }

  public String get() {
    return Objects.requireNonNullElse(table.get(KEY), STANDARD);
  }

  /** Call it before any code is compiled, since compiled code has its ids {@link #localized}. */
  public void set(String name) {
    if (!name.equals(get())) {
      table.put(KEY, name);
    }
  }

  /** The plain id for one that names this world, and any other as it is. */
  public ObjId localized(ObjId id) {
    RemoteId remote = id.remote();
    return remote != null && remote.world().equals(get()) ? new ObjId(remote.number()) : id;
  }
}
