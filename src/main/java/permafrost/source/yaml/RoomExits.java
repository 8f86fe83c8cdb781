package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import permafrost.sims.Exit;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.sims.Referent;
import permafrost.source.Mode;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Gives the rooms of an installation the exits that their files list. An exit has no text of its
 * own: it is known by its room and its key there, and keeps what the file last said of it.
 */
final class RoomExits {
  private static final String AS_WRITTEN = "as_written";

  private final YamlFrontend frontend;
  private final World world;
  private final List<WorldObject> installed = new ArrayList<>();

  RoomExits(YamlFrontend frontend) {
    this.frontend = frontend;
    world = frontend.world;
  }

  void install() {
    List<YamlObject> rooms =
        frontend.objects.stream()
            .filter(file -> file.isLoaded() && file.content.isRoom() && !file.content.isPrototype())
            .toList();
    rooms.forEach(this::writeExits);
    installed.forEach(this::pair);
    boolean isImported = !frontend.isPaste() && !frontend.installer.mode().isBundled();
    if (isImported && !rooms.isEmpty() && rooms.stream().allMatch(YamlObject::isNew)) {
      addEntrance(rooms);
    }
  }

  private List<WorldObject> exitsOf(WorldObject room) {
    List<WorldObject> exits = new ArrayList<>();
    for (Object listed : room.get("exits") instanceof CoolList list ? list.asList() : List.of()) {
      WorldObject way = world.find(listed);
      if (way != null && room.equals(way.get("source"))) {
        exits.add(way);
      }
    }
    return exits;
  }

  /** Exits that were dug in the world stay, and those that the file no longer lists go. */
  private void writeExits(YamlObject file) {
    WorldObject room = world.get(file.id());
    List<WorldObject> exits = exitsOf(room);
    Map<Object, WorldObject> unlisted = new LinkedHashMap<>();
    for (WorldObject way : exits) {
      if (way.get(AS_WRITTEN) != null && way.owner().equals(room.owner())) {
        unlisted.put(String.valueOf(way.get("id")), way);
      }
    }
    for (Exit exit : file.content.exits()) {
      WorldObject way = unlisted.remove(exit.id());
      WorldObject destination = destination(file, exit);
      if (destination != null && way == null) {
        way = newExit("yaml_exit", room);
        world.set(way, "id", exit.id());
        exits.add(way);
      }
      if (destination != null && way != null) {
        write(file, exit, way, destination);
      }
    }
    exits.removeAll(unlisted.values());
    unlisted.values().forEach(way -> world.destroy(way, frontend.installer.editor()));
    set(room, "exits", CoolList.copyOf(exits));
  }

  private WorldObject newExit(String parent, WorldObject room) {
    WorldObject way = world.create(List.of(YamlParents.fromCore(world, parent)), room.owner());
    world.set(way, "source", room);
    return way;
  }

  private @Nullable WorldObject destination(YamlObject file, Exit exit) {
    Reference to = exit.destination();
    WorldObject room = to == null ? null : world.find(frontend.references.room(file, to.text()));
    if (to != null && room != null && Referents.isRoom(room)) {
      if (isClosedTo(world.get(file.id()).owner(), room)) {
        String message = "'%s' is another's, so the exit works only once you are a guest there";
        file.diagnostics().warning(to.span(), message.formatted(to.text()));
      }
      return room;
    } else if (to == null) {
      file.diagnostics().warning(exit.span(), "this exit has no 'to', so it is left out");
    } else {
      String among = frontend.isPaste() ? "of yours" : "in the imported folder";
      String message = "'%s' is no room %s, so the exit is left out".formatted(to.text(), among);
      file.diagnostics().warning(to.span(), message, "load this room again when that one is there");
    }
    return null;
  }

  private static boolean isClosedTo(WorldObject builder, WorldObject room) {
    return !builder.controls(room)
        && Long.valueOf(0).equals(room.get("open_to_all"))
        && room.get("guests") instanceof CoolList guests
        && guests.asList().isEmpty();
  }

  private void write(YamlObject file, Exit exit, WorldObject way, WorldObject destination) {
    WorldObject kind = YamlParents.fromCore(world, exit.isDoor() ? "yaml_door" : "yaml_exit");
    WorldObject other = YamlParents.fromCore(world, exit.isDoor() ? "yaml_exit" : "yaml_door");
    boolean changesKind = way.parents().equals(List.of(other));
    if (changesKind) {
      world.setParents(way, List.of(kind));
    }
    Map<String, Object> given = new LinkedHashMap<>(exit.appearance());
    given.put("destination", destination);
    if (exit.isDoor()) {
      given.put("key", key(file, exit));
    }
    given.putAll(exit.state());

    CoolMap base = !changesKind && way.get(AS_WRITTEN) instanceof CoolMap map ? map : CoolMap.EMPTY;
    set(way, AS_WRITTEN, merge(file, exit, way, given, base));
    installed.add(way);
  }

  /**
   * Gives an exit the variables that its file gives, but keeps what only the world has changed
   * since the base, which is what the file last said. Returns the next base.
   */
  private CoolMap merge(
      YamlObject file, Exit exit, WorldObject way, Map<String, Object> given, CoolMap base) {
    Mode mode = frontend.installer.mode();
    var written = CoolMap.builder();
    for (var variable : given.entrySet()) {
      String name = variable.getKey();
      Object value = variable.getValue();
      Object last = base.get(name);
      boolean isState = exit.state().containsKey(name);
      boolean wasEdited =
          last != null && !last.equals(way.get(name)) && !value.equals(way.get(name));
      boolean textWins = mode == Mode.FORCE || mode.resets() || (frontend.isPaste() && !isState);
      if (!wasEdited || (textWins && !value.equals(last))) {
        set(way, name, value);
      } else if (last != null && !isState && !value.equals(last)) {
        String message =
            "the %s of this exit was changed in the world too, and stays as it is there";
        file.diagnostics()
            .warning(exit.span(), message.formatted(name), "--force takes the file's");
        value = last;
      }
      written.put(name, value);
    }
    return written.build();
  }

  private ObjId key(YamlObject file, Exit exit) {
    Reference key = exit.key();
    if (key == null) {
      return ObjId.NOTHING;
    }
    WorldObject named = world.find(frontend.references.byNameOrNumber(key.text()));
    if (named != null) {
      return named;
    }
    String noun = ObjectFile.key(ObjectFile.stem(key.text()));
    List<Referent> found =
        frontend.referents.finderFor(file).find(noun, Set.of(Referent.Kind.THING));
    if (found.size() == 1) {
      return world.reference(found.get(0).object().id());
    }
    String message = "no one thing is called '%s', so no key fits this lock".formatted(key.text());
    file.diagnostics().warning(key.span(), message);
    return ObjId.NOTHING;
  }

  /** Makes two exits the sides of one way, if neither room has another that leads to the other. */
  private void pair(WorldObject way) {
    WorldObject from = world.find(way.get("source"));
    WorldObject to = world.find(way.get("destination"));
    if (from == null || to == null || world.find(way.get("other_side")) != null) {
      return;
    }
    List<WorldObject> back = between(to, from);
    boolean areAlike = back.size() == 1 && back.get(0).parents().equals(way.parents());
    if (areAlike
        && between(from, to).size() == 1
        && frontend.installer.editor().controls(back.get(0))) {
      set(way, "other_side", back.get(0));
      set(back.get(0), "other_side", way);
    }
  }

  private List<WorldObject> between(WorldObject from, WorldObject to) {
    List<WorldObject> exits = exitsOf(from);
    frontend.charge(exits.size());
    return exits.stream().filter(way -> to.equals(way.get("destination"))).toList();
  }

  /** New rooms that nothing leads to get an exit from the start room, as new things go there. */
  private void addEntrance(List<YamlObject> rooms) {
    Set<Object> ids = rooms.stream().map(YamlObject::id).collect(Collectors.toSet());
    WorldObject start = world.named("start_room");
    if (start == null || ids.contains(start) || !Referents.isRoom(start) || isReachable(ids)) {
      return;
    }
    YamlObject first =
        rooms.stream()
            .min(
                Comparator.comparing((YamlObject room) -> !room.content.isStart())
                    .thenComparing(room -> !room.content.id().equalsIgnoreCase("start"))
                    .thenComparing(room -> room.path.split("/", -1).length))
            .orElseThrow();
    WorldObject way = newExit("exit", start);
    world.set(way, "name", first.content.name());
    world.set(way, "destination", world.get(first.id()));
    List<WorldObject> exits = exitsOf(start);
    exits.add(way);
    set(start, "exits", CoolList.copyOf(exits));
  }

  private boolean isReachable(Set<Object> rooms) {
    return !world
        .select(way -> rooms.contains(way.get("destination")) && !rooms.contains(way.get("source")))
        .isEmpty();
  }

  /** Loading an unchanged file writes nothing. */
  private void set(WorldObject object, String variable, Object value) {
    if (!value.equals(object.get(variable))) {
      world.set(object, variable, value);
    }
  }
}
