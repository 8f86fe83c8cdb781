package permafrost.source.yaml;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.sims.Referent;
import permafrost.source.FileProblems;
import permafrost.source.SourceFile;
import permafrost.source.yaml.YamlObject.Link;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.WorldObject;

/**
 * Finds what an {@code inherits} or {@code contains} entry names: a {@code $name}; a file, from the
 * naming file's folder or one above it; or else an id. A file that the import was not given is read
 * if it lies in the imported folder, and nothing outside that folder is ever looked at.
 */
final class YamlReferences {
  private static final class OutsideException extends IOException {}

  private static final List<String> ROOM_FILES =
      List.of("ROOM.yml", "room.yml", "ROOM.yaml", "room.yaml");

  private final YamlFrontend frontend;
  private final Map<String, ObjId> roomsByPlace = new HashMap<>();
  private final Map<String, YamlObject> byFile = new HashMap<>();
  private final Map<String, List<YamlObject>> byId = new HashMap<>();

  YamlReferences(YamlFrontend frontend) {
    this.frontend = frontend;
  }

  void add(YamlObject object) {
    byFile.put(object.file, object);
    byId.computeIfAbsent(ObjectFile.key(object.content.id()), id -> new ArrayList<>()).add(object);
  }

  /** Adds a link for an entry of a field, or reports that it names nothing that can be used. */
  void follow(YamlObject from, Reference entry, String field, List<Link> links) {
    try {
      ObjId object = find(from, entry.text().replace('\\', '/'));
      if (object != null) {
        links.add(new Link(entry, object));
      } else if (field.equals("contains") && isPlainName(entry.text())) {
        links.add(new Link(entry));
      } else {
        warnOfMissing(from, entry, field);
      }
    } catch (OutsideException outside) {
      String message = "'%s' is outside the imported folder".formatted(entry.text());
      from.diagnostics().error(entry.span(), message, "import a folder that holds both files");
    } catch (IOException problem) {
      from.diagnostics().error(entry.span(), FileProblems.describe(problem));
    }
  }

  /** Whether a text could be what a thing is called, and is no path, number or {@code $name}. */
  private static boolean isPlainName(String text) {
    return text.length() <= ObjectFile.MAX_NAME_LENGTH
        && !ObjectFile.isYaml(text)
        && text.matches("[\\p{L}\\p{N}][^/\\\\]*");
  }

  /**
   * The room that a text names: by its {@code $name} or number, its folder or file, or its id. No
   * file is read for it, so it must be in this import or an earlier one.
   */
  @Nullable ObjId room(YamlObject from, String text) {
    ObjId named = byNameOrNumber(text);
    if (named != null) {
      return named;
    }
    String path = text.replace('\\', '/');
    try {
      ObjId inFolder =
          frontend.isPaste() ? null : roomAt(placeOf(from).resolveSibling(path).normalize());
      if (inFolder != null || (path.contains("/") && !frontend.isPaste())) {
        return inFolder;
      }
    } catch (InvalidPathException notAPath) {
      // It may still be an id.
    }
    String id = ObjectFile.key(ObjectFile.stem(path.replaceFirst("/$", "")));
    List<Referent> rooms = frontend.referents.finderFor(from).find(id, Set.of(Referent.Kind.ROOM));
    return rooms.size() == 1 ? rooms.get(0).object() : null;
  }

  /** The room of the file's own folder, or else of the nearest above it in the imported one. */
  @Nullable ObjId roomAround(YamlObject file) {
    Path folder = placeOf(file);
    for (int up = Path.of(file.path).getNameCount(); up > 0; up--) {
      folder = folder.resolveSibling("");
      ObjId room = roomAt(folder);
      if (room != null) {
        return room;
      }
    }
    return null;
  }

  private static Path placeOf(YamlObject object) {
    return Path.of(object.file.isEmpty() ? object.path : object.file);
  }

  private @Nullable ObjId roomAt(Path place) {
    ObjId given = roomsByPlace.get(Strings.fold(place.toString()));
    if (given != null) {
      return given;
    }
    return Stream.concat(Stream.of(place), ROOM_FILES.stream().map(place::resolve))
        .filter(Path::isAbsolute)
        .flatMap(file -> Stream.ofNullable(frontend.origins.readFrom(file.toString())))
        .findFirst()
        .orElse(null);
  }

  /** Notes where the rooms are, once they have their numbers. An export folds the case of paths. */
  void noteRooms(List<YamlObject> objects) {
    for (YamlObject room : objects) {
      if (room.content.isRoom()) {
        Path file = placeOf(room);
        roomsByPlace.put(Strings.fold(file.toString()), room.id());
        if (ObjectFile.isRoomOfFolder(room.path)) {
          roomsByPlace.put(Strings.fold(file.resolveSibling("").toString()), room.id());
        }
      }
    }
  }

  @Nullable ObjId byNameOrNumber(String text) {
    if (text.matches("#\\d{1,16}")) {
      return new ObjId(Long.parseLong(text.substring(1)));
    }
    return text.matches("\\$\\w+(\\.\\w+)?")
            && frontend.installer.names().lookUp(Strings.fold(text.substring(1)))
                instanceof ObjId id
        ? id
        : null;
  }

  static void warnOfMissing(YamlObject from, Reference entry, String field) {
    String message = "'%s' in '%s' is not there, so it is left out";
    from.diagnostics().warning(entry.span(), message.formatted(entry.text(), field));
  }

  private @Nullable ObjId find(YamlObject from, String text) throws IOException {
    ObjId found = text.matches("[#$].*") ? byNameOrNumber(text) : inFolder(from, text);
    return found != null ? found : withId(from, ObjectFile.stem(text));
  }

  private @Nullable ObjId inFolder(YamlObject from, String text) throws IOException {
    Path relative;
    Path inside;
    try {
      relative = Path.of(ObjectFile.isYaml(text) ? text : text + ".yml");
      inside = Path.of(from.path).resolveSibling(relative).normalize();
    } catch (InvalidPathException notAPath) {
      if (!from.file.isEmpty() && from.header == null && ObjectFile.isYaml(text)) {
        throw FileProblems.unreadableName(text);
      }
      return null;
    }
    Path self = Path.of(from.file);
    YamlObject given = byFile.get(self.resolveSibling(relative).normalize().toString());
    if (given != null && !from.file.isEmpty()) {
      return given.id();
    } else if (text.matches("(/|[A-Za-z]:/).*") || inside.startsWith("..")) {
      // What was exported has been loaded once, from a folder that did hold it.
      if (from.header == null) {
        throw new OutsideException();
      }
      return null;
    }
    Path root = self.resolve("../".repeat(Path.of(from.path).getNameCount())).normalize();
    ObjId found = null;
    for (Path folder = self.getParent();
        found == null && folder != null && folder.startsWith(root);
        folder = folder.getParent()) {
      Path file = folder.resolve(relative).normalize();
      found = file.startsWith(root) ? at(file, root) : null;
    }
    return found;
  }

  private @Nullable ObjId at(Path file, Path root) throws IOException {
    YamlObject given = byFile.get(file.toString());
    ObjId known = given != null ? given.id() : frontend.origins.readFrom(file.toString());
    if (known != null || !Files.isRegularFile(file)) {
      return known;
    } else if (!file.toRealPath().startsWith(root.toRealPath())) {
      throw new OutsideException();
    }
    ObjectFile content = ObjectFile.read(new Diagnostics(SourceFile.readText(file)));
    String path = root.relativize(file).toString().replace('\\', '/');
    return content == null ? null : frontend.fetch(path, file.toString(), content).id();
  }

  /**
   * Of several files with one id, the one whose folder has most in common with ours is meant.
   * Failing a file, it is our own newest object of that id, or else a published one.
   */
  private @Nullable ObjId withId(YamlObject from, String id) {
    WorldObject maker = frontend.maker;
    Optional<ObjId> loaded =
        frontend.paidFor(frontend.origins.withId(id)).stream()
            .map(origin -> frontend.world.find(origin.object()))
            .filter(object -> object != null && !object.equals(from.id()))
            .filter(object -> object.owner().equals(maker) || object.status().published())
            .max(
                Comparator.comparing((WorldObject object) -> object.owner().equals(maker))
                    .thenComparing(WorldObject::id))
            .map(ObjId.class::cast);
    return byId.getOrDefault(ObjectFile.key(id), List.of()).stream()
        .filter(file -> !file.equals(from) || loaded.isEmpty())
        .max(Comparator.comparingInt(file -> sharedLength(file.path, from.path)))
        .map(YamlObject::id)
        .or(() -> loaded)
        .orElse(null);
  }

  private static int sharedLength(String a, String b) {
    return Math.max(0, Arrays.mismatch(a.toCharArray(), b.toCharArray()));
  }
}
