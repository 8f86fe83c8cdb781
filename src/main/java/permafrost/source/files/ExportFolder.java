package permafrost.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.SourceText;
import permafrost.source.ExportRecord;
import permafrost.source.ExportSeal;
import permafrost.source.MergeBases;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.yaml.YamlExport;
import permafrost.source.yaml.YamlHeader;
import permafrost.value.ObjId;

/**
 * The folder that an export writes to, which is also somebody's working copy. A file is the
 * export's to replace or remove only if its {@link ExportSeal} says that an export wrote it there.
 */
public final class ExportFolder {
  /** How many objects there were, and how many files that took writing and removing. */
  public record Counts(int objects, int written, int removed) {}

  private static final Pattern EXPORTED_PATH =
      Pattern.compile("(?:\\d+/)?(\\d{1,16})(?:-[\\w-]+)?\\.cool");

  private static final Pattern HEADER = Pattern.compile("(?m)^object #(\\d{1,16})\\b");

  private final Path root;

  /** The digest of each exported file that is there, until it has been written again. */
  private final Map<String, String> exported = new HashMap<>();

  /** Exported files with edits that the world lacks. */
  private final List<String> edited = new ArrayList<>();

  /** Files that are only named like exported ones. */
  private final Set<String> others = new HashSet<>();

  private final Set<Path> folders = new HashSet<>();
  private int written;

  ExportFolder(Path root, MergeBases bases, YamlExport yaml) throws IOException {
    this.root = root;
    Files.createDirectories(Files.isDirectory(root) ? root.toRealPath() : root);
    for (SourceFiles.Found found : SourceFiles.find(root)) {
      Matcher name = EXPORTED_PATH.matcher(found.path());
      if (name.matches()) {
        survey(found, text -> wasImported(bases, name.group(1), text));
      } else if (GroupFile.isAt(found.path())) {
        survey(found, text -> wasImported(bases, numberInHeader(text), text));
      } else if (found.path().startsWith(YamlExport.FOLDER)) {
        survey(found, yaml::holdsEdits);
      }
    }
  }

  private static @Nullable String numberInHeader(String text) {
    Matcher header = HEADER.matcher(text);
    return header.find() ? header.group(1) : null;
  }

  private static boolean wasImported(MergeBases bases, @Nullable String number, String text) {
    if (number == null) {
      return false;
    }
    ExportRecord last = ExportRecord.of(bases, new ObjId(Long.parseLong(number)));
    return last.fileDigest().equals(ExportSeal.digest(text));
  }

  private void survey(SourceFiles.Found found, Predicate<String> wasImported) throws IOException {
    String path = found.path();
    SourceText file = SourceFile.readText(found.file(), found.size());
    String text = YamlHeader.upgraded(file.text());
    List<String> objects =
        GroupFile.isAt(path)
            ? GroupFile.split(file).stream().map(SourceText::text).toList()
            : List.of(text);
    if (objects.stream().allMatch(object -> ExportSeal.digestAsExported(object, path) == null)) {
      others.add(path);
      return;
    }
    exported.put(path, ExportSeal.digest(text));
    if (objects.stream().anyMatch(object -> isEdited(object, path) && !wasImported.test(object))) {
      edited.add(path);
    }
  }

  private static boolean isEdited(String text, String path) {
    return !ExportSeal.digest(text).equals(ExportSeal.digestAsExported(text, path));
  }

  /** Refuses, before anything is written, if writing these paths would lose somebody's work. */
  void requireNothingLost(Stream<String> paths) throws IOException {
    List<String> lost = new ArrayList<>(edited);
    paths.filter(others::contains).forEach(lost::add);
    if (!lost.isEmpty()) {
      throw new IOException(
          "%s has edits that the world lacks, in %s; import them first, or overwrite them with --force"
              .formatted(root, Report.firstOf(lost)));
    }
  }

  /** Leaves a file alone if it has this text already, with whatever line ends. */
  void write(String path, String text) throws IOException {
    String present = exported.remove(path);
    if (present != null && present.equals(ExportSeal.digest(text))) {
      return;
    }
    written++;
    Path file = root.resolve(path);
    Path folder = file.resolveSibling("");
    if (path.contains("/") && folders.add(folder)) {
      Files.createDirectories(folder);
    }
    if (present == null && !others.contains(path)) {
      Files.write(file, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
    } else {
      SourceFiles.replace(file, text);
    }
  }

  /** Removes the exported files that were not written again, and the folders that this empties. */
  Counts finish(int objects) throws IOException {
    Set<Path> thinned = new HashSet<>();
    for (String path : exported.keySet()) {
      Files.delete(root.resolve(path));
      if (path.contains("/")) {
        thinned.add(root.resolve(path).resolveSibling(""));
      }
    }
    for (Path folder : thinned) {
      try (Stream<Path> left = Files.list(folder)) {
        if (left.findAny().isEmpty()) {
          Files.delete(folder);
        }
      }
    }
    return new Counts(objects, written, exported.size());
  }
}
