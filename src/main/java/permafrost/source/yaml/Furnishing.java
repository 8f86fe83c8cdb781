package permafrost.source.yaml;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Names;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Type;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Puts objects where their files say. That is done once for each: after it, where things are is
 * part of the game, and loading a chest again does not bring back what was taken from it.
 */
final class Furnishing {
  private final World world;
  private final Set<WorldObject> packed = new HashSet<>();

  Furnishing(World world) {
    this.world = world;
  }

  /** Gives an imported object its {@code $name} if that is free, and a place or none. */
  void introduce(YamlFile file, WorldObject object) {
    String name = ObjectFile.key(file.content.id());
    if (Names.isWellFormed(name) && !Names.isReserved(name) && isFree(name)) {
      world.declarations().declare(world.system(), new Variable(name, Type.OBJ, false), object);
    }
    if (file.isPrototype()) {
      world.setStatus(object, object.status().withPublished(true));
    } else if (!packed.contains(object)) {
      world.move(object, place(file));
    }
  }

  /** A name stays taken after its object is destroyed, but then only a new object can want it. */
  private boolean isFree(String name) {
    Object held = world.system().get(name);
    return held == null || (Type.of(held) == Type.OBJ && world.find(held) == null);
  }

  private @Nullable WorldObject place(YamlFile file) {
    Reference location = file.content.location();
    WorldObject place = location == null ? null : world.named(location.text().substring(1));
    if (location != null && place == null) {
      String message = "there is no " + location.text() + ", so it goes to the start room";
      file.diagnostics().warning(location.span(), message);
    }
    return place != null ? place : world.named("start_room");
  }

  /** Moves a thing into a holder; or, if it is a prototype or is spoken for, a copy of it. */
  void pack(YamlFile file, WorldObject holder, Reference entry, WorldObject thing) {
    WorldObject owner = holder.owner();
    boolean isThing = thing.get("portable") != null && !thing.isPlayer();
    if (!isThing || !(thing.status().published() || owner.controls(thing))) {
      String message =
          "'" + entry.text() + "' is no thing of yours to put in it, so it is left out";
      file.diagnostics().warning(entry.span(), message);
      return;
    }
    WorldObject where = thing.location();
    boolean isLoose =
        thing.owner().equals(owner)
            && !thing.status().published()
            && (where == null
                || where.location() == null
                || where.equals(owner)
                || where.equals(holder))
            && packed.add(thing);
    try {
      world.move(isLoose ? thing : copy(thing, owner), holder);
      file.filled.add(entry.text());
    } catch (CoolError refusal) {
      String message = "'%s' cannot go in it: %s".formatted(entry.text(), refusal.getMessage());
      file.diagnostics().error(entry.span(), message);
    }
  }

  private WorldObject copy(WorldObject original, WorldObject owner) {
    WorldObject copy = world.create(List.of(original), owner);
    if (original.get("defaults") instanceof CoolMap defaults) {
      defaults.forEach((name, value) -> world.set(copy, name.toString(), value));
    }
    return copy;
  }
}
