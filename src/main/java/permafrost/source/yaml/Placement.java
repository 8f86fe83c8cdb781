package permafrost.source.yaml;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Puts objects where their files say. That is done once for each: after it, where things are is
 * part of the game, and loading a chest again does not bring back what was taken from it.
 */
final class Placement {
  private final World world;
  private final YamlReferences references;
  private final Set<ObjId> contained;
  private final Set<WorldObject> packed = new HashSet<>();

  /** The contained objects are those that some file is about to have put in its own. */
  Placement(World world, YamlReferences references, Set<ObjId> contained) {
    this.references = references;
    this.world = world;
    this.contained = contained;
  }

  /** Gives a new object its place; a prototype gets none, and is published instead. */
  void place(YamlObject file, WorldObject object) {
    if (file.content.isPrototype() || (file.isOnlyAParent && !contained.contains(object))) {
      world.setStatus(object, object.status().withPublished(true));
    } else if (!packed.contains(object) && !file.content.isRoom()) {
      world.move(object, placeFor(file));
    }
  }

  /** A room is nowhere, even if its file was once taken for a thing. */
  void keepNowhere(WorldObject room) {
    if (room.location() != null) {
      world.move(room, null);
    }
  }

  private @Nullable WorldObject placeFor(YamlObject file) {
    Reference location = file.content.location();
    WorldObject place =
        location == null ? null : world.find(references.room(file, location.text()));
    if (location != null
        && place != null
        && (location.text().startsWith("$") || Referents.isRoom(place))) {
      return place;
    }
    WorldObject around = world.find(references.roomAround(file));
    if (location != null && location.text().startsWith("$")) {
      String where = around == null ? "the start room" : "the room of its folder";
      String message = "there is no " + location.text() + ", so it goes to " + where;
      file.diagnostics().warning(location.span(), message);
    }
    return around != null ? around : world.named("start_room");
  }

  /**
   * Moves a thing into a holder; or a copy, if it is a prototype or is in use elsewhere. Says
   * whether it could.
   */
  boolean pack(YamlObject file, WorldObject holder, YamlObject.Link link) {
    Reference entry = link.entry();
    if (link.object().equals(ObjId.NOTHING)) {
      world.move(plainThing(entry.text(), holder.owner()), holder);
      return true;
    }
    WorldObject thing = world.find(link.object());
    if (thing == null) {
      YamlReferences.warnOfMissing(file, entry, "contains");
      return false;
    }
    WorldObject owner = holder.owner();
    boolean isThing =
        thing.get("portable") != null && !thing.isPlayer() && !Referents.isRoom(thing);
    if (!isThing || !(thing.status().published() || owner.controls(thing))) {
      String message =
          "'" + entry.text() + "' is no thing of yours to put in it, so it is left out";
      file.diagnostics().warning(entry.span(), message);
      return false;
    }
    WorldObject where = thing.location();
    boolean isLoose =
        thing.owner().equals(owner)
            && !thing.status().published()
            && (where == null || where.equals(holder) || Referents.isRoom(where))
            && packed.add(thing);
    try {
      world.move(isLoose ? thing : copy(thing, owner), holder);
      return true;
    } catch (CoolError refusal) {
      String message = "'%s' cannot go in it: %s".formatted(entry.text(), refusal.getMessage());
      file.diagnostics().error(entry.span(), message);
      return false;
    }
  }

  private WorldObject plainThing(String id, WorldObject owner) {
    WorldObject thing = world.create(List.of(YamlParents.fromCore(world, "yaml_thing")), owner);
    String name = id.contains(" ") ? id : id.replaceAll("[-_]", " ");
    world.set(thing, "id", id);
    world.set(thing, "name", name);
    world.set(thing, "article", ObjectFile.articleFor(name));
    return thing;
  }

  private WorldObject copy(WorldObject original, WorldObject owner) {
    WorldObject copy = world.create(List.of(original), owner);
    if (original.get("defaults") instanceof CoolMap defaults) {
      defaults.forEach(
          (name, value) -> {
            if (Strings.is(name)) {
              world.set(copy, name.toString(), value);
            }
          });
    }
    return copy;
  }
}
