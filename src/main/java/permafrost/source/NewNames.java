package permafrost.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Type;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The names that an installation would give to one holder of names: {@code #0}, or a team. */
final class NewNames {
  private record NewName(String spelling, ObjId object, boolean replacesDestroyed) {}

  private final Map<String, NewName> names = new LinkedHashMap<>();

  void add(String name, ObjId object, boolean replacesDestroyed) {
    names.put(Strings.fold(name), new NewName(name, object, replacesDestroyed));
  }

  /** Gives the holder each name that is free, all at once so as to take linear time. */
  void giveTo(World world, WorldObject holder, WorldObject editor) {
    boolean isPublic = !holder.equals(world.system());
    List<Part.Field> fields = new ArrayList<>();
    names.forEach(
        (key, name) -> {
          Object held = holder.get(key);
          WorldObject object = world.reference(name.object().id());
          if (held == null) {
            Variable variable = new Variable(name.spelling(), Type.OBJ, isPublic);
            fields.add(new Part.Field(variable, object, ""));
          } else if (ObjId.NOTHING.equals(held) || name.replacesDestroyed()) {
            world.set(holder, key, object);
          }
        });
    names.clear();
    if (!fields.isEmpty()) {
      Definition.of(holder.state()).with(fields).install(world, holder, editor);
    }
  }
}
