package permafrost.source.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.sims.Exit;
import permafrost.sims.ObjectFile;
import permafrost.sims.Referent;
import permafrost.sims.Referent.Kind;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Finds the object that a noun of a phrase means. The first of these that has one counts: the files
 * of the import, the nearest folder first; what is around a builder who pastes; what the noun meant
 * at the last loading; a {@code $name}; and all that the builder controls.
 */
final class Referents {
  /** The variable in which an object keeps what its nouns mean. */
  private static final String VARIABLE = "referents";

  private final YamlFrontend frontend;
  private @Nullable NounIndex files;
  private @Nullable NounIndex aroundBuilder;
  private @Nullable NounIndex controlled;

  Referents(YamlFrontend frontend) {
    this.frontend = frontend;
  }

  static boolean isRoom(WorldObject object) {
    return object.get("exits") instanceof CoolList && object.get("free_entry") != null;
  }

  /** Keeps on an object what the nouns of its phrases mean. */
  static void bind(World world, WorldObject object, Map<String, ObjId> meanings) {
    var builder = CoolMap.builder();
    meanings.forEach((noun, id) -> builder.put(noun, world.reference(id.id())));
    CoolMap map = builder.build();
    if (!meanings.isEmpty() && !map.equals(object.get(VARIABLE))) {
      world.set(object, VARIABLE, map);
    }
  }

  /** Finds only what an object's nouns meant when it was last loaded. */
  static Referent.Finder boundOn(@Nullable WorldObject object, World world) {
    CoolMap bound =
        object != null && object.get(VARIABLE) instanceof CoolMap map ? map : CoolMap.EMPTY;
    return (noun, kinds) -> {
      for (Kind kind : Kind.values()) {
        WorldObject meant = world.find(bound.get(Referent.keyFor(noun, kind)));
        if (kinds.contains(kind) && meant != null && isRoom(meant) == (kind != Kind.THING)) {
          return List.of(kind == Kind.EXIT ? exitOf(meant) : living(meant));
        }
      }
      return List.of();
    };
  }

  Referent.Finder finderFor(YamlObject file) {
    Referent.Finder bound = boundOn(frontend.world.find(file.id()), frontend.world);
    return (noun, kinds) ->
        Stream.<Supplier<List<Referent>>>of(
                () -> files().best(noun, kinds, file.path),
                () -> aroundBuilder().best(noun, kinds, ""),
                () -> bound.find(noun, kinds),
                () -> named(noun, kinds),
                () -> controlled().best(noun, kinds, ""))
            .map(Supplier::get)
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
  }

  private NounIndex files() {
    if (files == null) {
      files = new NounIndex();
      for (YamlObject file : frontend.objects) {
        ObjectFile content = file.content;
        Kind kind = content.isRoom() ? Kind.ROOM : Kind.THING;
        files.add(new Referent(kind, file.id(), variablesOf(content)), file.path, content.titles());
        for (Exit exit : content.exits()) {
          files.add(exitOf(file.id()), file.path, exit.names());
        }
      }
    }
    return files;
  }

  private static Predicate<String> variablesOf(ObjectFile content) {
    String fromCore = content.isRoom() ? "dark" : content.isContainer() ? "open|locked" : "lit";
    return name ->
        content.defines(name)
            || name.matches("lit|hidden|" + fromCore)
            || !content.inherits().isEmpty();
  }

  private static Referent exitOf(ObjId room) {
    return new Referent(Kind.EXIT, room, name -> name.matches("open|locked|hidden"));
  }

  private static Referent living(WorldObject object) {
    return new Referent(
        isRoom(object) ? Kind.ROOM : Kind.THING,
        object,
        name -> object.get(name) != null || object.get("own_" + name) != null);
  }

  private NounIndex aroundBuilder() {
    if (aroundBuilder == null) {
      WorldObject builder = frontend.installer.editor();
      WorldObject room = frontend.isPaste() ? builder.location() : null;
      List<Object> near = new ArrayList<>();
      if (room != null) {
        near.addAll(builder.contents().asList());
        near.addAll(room.contents().asList());
        near.addAll(room.get("exits") instanceof CoolList exits ? exits.asList() : List.of());
      }
      aroundBuilder =
          indexOf(near.stream().flatMap(id -> Stream.ofNullable(frontend.world.find(id))));
    }
    return aroundBuilder;
  }

  /**
   * An object that a COOL file of this import declares may not be there yet, and can be anything.
   */
  private List<Referent> named(String noun, Set<Kind> kinds) {
    if (!(frontend.installer.names().lookUp(noun) instanceof ObjId id)) {
      return List.of();
    }
    WorldObject object = frontend.world.find(id);
    if (object == null && !frontend.installer.pendingFor(id).isEmpty()) {
      return List.of(
          new Referent(kinds.contains(Kind.THING) ? Kind.THING : Kind.ROOM, id, name -> true));
    }
    boolean fits =
        object != null
            && !frontend.isPaste()
            && mayBeMeant(object)
            && kinds.contains(living(object).kind());
    return object != null && fits ? List.of(living(object)) : List.of();
  }

  private NounIndex controlled() {
    if (controlled == null) {
      WorldObject editor = frontend.installer.editor();
      Predicate<WorldObject> isHers =
          object ->
              object.owner().equals(frontend.maker)
                  || (!editor.isWizard() && editor.controls(object));
      controlled = indexOf(frontend.world.select(isHers).stream());
    }
    return controlled;
  }

  private NounIndex indexOf(Stream<WorldObject> objects) {
    NounIndex index = new NounIndex();
    for (WorldObject object : objects.toList()) {
      frontend.charge(Ticks.YAML_NEIGHBOUR);
      WorldObject source = frontend.world.find(object.get("source"));
      if (source != null && object.get("destination") != null) {
        index.add(exitOf(source), "", titles(object));
      } else if (mayBeMeant(object)) {
        index.add(living(object), "", titles(object));
      }
    }
    return index;
  }

  /** Not a player, a generic such as the core's door, or a copy, which its original stands for. */
  private boolean mayBeMeant(WorldObject object) {
    boolean isGeneric = object.status().published() && frontend.origins.of(object) == null;
    Object name = object.get("name");
    boolean isCopy =
        name == null
            || object.parents().stream().anyMatch(parent -> name.equals(parent.get("name")));
    return !object.isPlayer()
        && !isGeneric
        && !isCopy
        && (isRoom(object) || object.get("portable") != null);
  }

  private List<String> titles(WorldObject object) {
    List<Object> titles = new ArrayList<>();
    Stream.of("id", "name")
        .flatMap(name -> Stream.ofNullable(object.get(name)))
        .forEach(titles::add);
    if (object.get("aliases") instanceof CoolList aliases) {
      titles.addAll(aliases.asList());
    }
    frontend.charge((long) Ticks.YAML_NEIGHBOUR * titles.size());
    List<String> texts =
        titles.stream().filter(String.class::isInstance).map(String.class::cast).toList();
    // The index keeps an ending of a title for each gap between its words.
    long gaps =
        texts.stream()
            .flatMapToInt(String::chars)
            .filter(c -> !Character.isLetterOrDigit(c))
            .count();
    frontend.charge(Ticks.YAML_NEIGHBOUR * gaps);
    return texts;
  }
}
