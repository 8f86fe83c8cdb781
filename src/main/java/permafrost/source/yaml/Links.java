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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.sims.ObjectFile;
import permafrost.sims.ObjectFile.Reference;
import permafrost.source.FileProblems;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Finds what an {@code inherits} or {@code contains} entry names: a {@code $name}; a file, from the
 * naming file's folder or one above it; or else an id. A file that the import was not given is read
 * if it lies in the imported folder, and nothing outside that folder is ever looked at.
 */
final class Links {
  /** Exactly one of the two is there. */
  record Target(@Nullable YamlFile file, @Nullable WorldObject object) {}

  private final World world;
  private final Origins origins;
  private final YamlImport.Reader reader;
  private final Predicate<WorldObject> isOwn;
  private final Map<String, YamlFile> byLocation = new HashMap<>();
  private final Map<String, List<YamlFile>> byId = new HashMap<>();

  /** An id finds a published object or one of our own. Of several, our newest is meant. */
  Links(World world, Origins origins, YamlImport.Reader reader, Predicate<WorldObject> isOwn) {
    this.world = world;
    this.origins = origins;
    this.reader = reader;
    this.isOwn = isOwn;
  }

  void add(YamlFile file) {
    byLocation.put(file.location, file);
    byId.computeIfAbsent(ObjectFile.key(file.content.id()), id -> new ArrayList<>()).add(file);
  }

  /** Gives null, after a warning or an error, if it names nothing that can be used. */
  @Nullable Target find(YamlFile from, Reference reference, String field) {
    String text = reference.text().replace('\\', '/');
    Target target;
    try {
      target = text.matches("\\$\\w+|#\\d{1,16}") ? named(text) : inFolder(from, text);
    } catch (OutsideException outside) {
      String message = "'%s' is outside the imported folder".formatted(reference.text());
      from.diagnostics().error(reference.span(), message, "import a folder that holds both files");
      return null;
    } catch (IOException problem) {
      from.diagnostics().error(reference.span(), FileProblems.describe(problem));
      return null;
    } catch (InvalidPathException notAPath) {
      target = null;
    }
    if (target == null && !text.startsWith("#")) {
      target = withId(from, ObjectFile.stem(text));
    }
    if (target == null) {
      String message = "'%s' in '%s' is not there, so it is left out";
      from.diagnostics().warning(reference.span(), message.formatted(reference.text(), field));
    }
    return target;
  }

  private @Nullable Target named(String text) {
    WorldObject object =
        text.startsWith("$")
            ? world.named(text.substring(1))
            : world.find(new ObjId(Long.parseLong(text.substring(1))));
    return object == null ? null : new Target(null, object);
  }

  private static final class OutsideException extends IOException {}

  private @Nullable Target inFolder(YamlFile from, String text) throws IOException {
    Path relative = Path.of(ObjectFile.isYaml(text) ? text : text + ".yml");
    Path inside = Path.of(from.path).resolveSibling(relative).normalize();
    Path self = Path.of(from.location);
    YamlFile given = byLocation.get(self.resolveSibling(relative).normalize().toString());
    if (given != null && !from.location.isEmpty()) {
      return new Target(given, null);
    } else if (text.matches("(/|[A-Za-z]:/).*") || inside.startsWith("..")) {
      // What was exported has been loaded once, from a folder that did hold it.
      if (from.header == null) {
        throw new OutsideException();
      }
      return null;
    } else if (from.location.isEmpty()) {
      return null;
    }
    Path root = self.resolve("../".repeat(Path.of(from.path).getNameCount())).normalize();
    for (Path folder = self.getParent(); folder != null && folder.startsWith(root); ) {
      Path file = folder.resolve(relative).normalize();
      Target target = file.startsWith(root) ? at(file, root) : null;
      if (target != null) {
        return target;
      }
      folder = folder.getParent();
    }
    return null;
  }

  private @Nullable Target at(Path file, Path root) throws IOException {
    YamlFile given = byLocation.get(file.toString());
    WorldObject loaded = origins.readFrom(file.toString());
    if (given != null || loaded != null) {
      return new Target(given, given != null ? null : loaded);
    } else if (!Files.isRegularFile(file)) {
      return null;
    } else if (!file.toRealPath().startsWith(root.toRealPath())) {
      throw new OutsideException();
    }
    ObjectFile content = ObjectFile.read(new Diagnostics(reader.read(file)));
    if (content == null) {
      return null;
    }
    String path = root.relativize(file).toString().replace('\\', '/');
    YamlFile found = new YamlFile(path, file.toString(), content);
    found.isOnlyAParent = true;
    add(found);
    return new Target(found, null);
  }

  /** Of several files with one id, the one whose folder has most in common with ours is meant. */
  private @Nullable Target withId(YamlFile from, String id) {
    return byId.getOrDefault(ObjectFile.key(id), List.of()).stream()
        .filter(
            file ->
                !file.equals(from) || origins.withId(id).stream().noneMatch(o -> isOther(from, o)))
        .max(Comparator.comparingInt(file -> sharedLength(file.path, from.path)))
        .map(file -> new Target(file, null))
        .or(
            () ->
                origins.withId(id).stream()
                    .filter(object -> isOther(from, object))
                    .max(Comparator.comparing(isOwn::test).thenComparing(WorldObject::id))
                    .map(object -> new Target(null, object)))
        .orElse(null);
  }

  private boolean isOther(YamlFile from, WorldObject object) {
    return !object.equals(from.object) && (isOwn.test(object) || object.status().published());
  }

  private static int sharedLength(String a, String b) {
    int mismatch = Arrays.mismatch(a.toCharArray(), b.toCharArray());
    return mismatch < 0 ? 0 : mismatch;
  }
}
