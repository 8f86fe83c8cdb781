package permafrost.source;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.value.ObjId;
import permafrost.world.ObjectState;
import permafrost.world.Variable;
import permafrost.world.World;

/** What source calls each object: the first variable of {@code #0} that holds it, or its number. */
public final class SystemNames {
  private final Map<ObjId, String> names = new HashMap<>();

  public SystemNames(World world) {
    ObjectState system = world.system().state();
    for (int i = 0; i < system.shape().size(); i++) {
      Variable variable = system.shape().variable(i);
      if (system.value(i) instanceof ObjId object && object.id() > 0) {
        names.putIfAbsent(object, "$" + variable.name());
      }
    }
  }

  /** The objects that have a name, in order of id. */
  public List<ObjId> objects() {
    return names.keySet().stream().sorted(Comparator.comparingLong(ObjId::id)).toList();
  }

  /** {@code $name}, or empty if the object has none. */
  public String nameOf(ObjId object) {
    return names.getOrDefault(object, "");
  }

  /** {@code $name} or {@code #12}. */
  public String spell(ObjId object) {
    String name = names.get(object);
    return name == null ? object.toString() : name;
  }
}
