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
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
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

  private final YamlFrontend frontend;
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
      if (object == null) {
        warnOfMissing(from, entry, field);
        return;
      }
      links.add(new Link(entry, object));
    } catch (OutsideException outside) {
      String message = "'%s' is outside the imported folder".formatted(entry.text());
      from.diagnostics().error(entry.span(), message, "import a folder that holds both files");
    } catch (IOException problem) {
      from.diagnostics().error(entry.span(), FileProblems.describe(problem));
    }
  }

  static void warnOfMissing(YamlObject from, Reference entry, String field) {
    String message = "'%s' in '%s' is not there, so it is left out";
    from.diagnostics().warning(entry.span(), message.formatted(entry.text(), field));
  }

  private @Nullable ObjId find(YamlObject from, String text) throws IOException {
    if (text.matches("#\\d{1,16}")) {
      return new ObjId(Long.parseLong(text.substring(1)));
    }
    Object found =
        text.matches("\\$\\w+(\\.\\w+)?")
            ? frontend.installer.names().lookUp(Strings.fold(text.substring(1)))
            : inFolder(from, text);
    return found instanceof ObjId object ? object : withId(from, ObjectFile.stem(text));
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
    WorldObject maker = frontend.installer.maker();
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
