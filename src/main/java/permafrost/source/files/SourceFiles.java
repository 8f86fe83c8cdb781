package permafrost.source.files;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import permafrost.lang.Diagnostics;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.sims.ObjectFile;
import permafrost.source.FileProblems;

/** Finds and reads source files. */
public final class SourceFiles {
  /** A char takes up to three bytes of UTF-8. */
  private static final long MAX_BYTES = 3L * Parser.MAX_LENGTH;

  /**
   * A file that was found.
   *
   * @param path where it is in the folder that was searched, with {@code /} between the names
   */
  public record Found(Path file, String path) {}

  private SourceFiles() {}

  /** Reads the given files, and the source files in the given folders. */
  public static List<SourceFile> readAll(List<Path> filesAndFolders) throws IOException {
    List<Found> all = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path given : filesAndFolders) {
      for (Found found : find(given)) {
        if (filesAndFolders.size() == 1 || seen.add(found.file().toAbsolutePath().normalize())) {
          all.add(found);
        }
      }
    }
    return read(all);
  }

  /** Reads and parses on every core. A file that cannot be read has that as its error. */
  public static List<SourceFile> read(Collection<Found> files) {
    return files.parallelStream().map(SourceFiles::read).toList();
  }

  private static SourceFile read(Found found) {
    try {
      return SourceFile.parse(found.path(), text(found.file()));
    } catch (IOException problem) {
      Diagnostics diagnostics = new Diagnostics(new SourceText(found.file().toString(), ""));
      diagnostics.error(new Span(0, 0), FileProblems.describe(problem));
      return new SourceFile(found.path(), diagnostics, List.of());
    }
  }

  public static SourceText text(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder, not a file");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + " is too big; split it into several files");
    }
    try {
      String text = Files.readString(file);
      // With only CRs for line ends, the first comment would swallow the whole file.
      return new SourceText(file.toString(), text.contains("\n") ? text : text.replace('\r', '\n'));
    } catch (CharacterCodingException notText) {
      throw new IOException(file + " is not UTF-8 text; save it in that encoding", notText);
    }
  }

  /** The file itself, or the source files under a folder in order of path, but none that hide. */
  public static List<Found> find(Path given) throws IOException {
    if (!Files.readAttributes(given, BasicFileAttributes.class).isDirectory()) {
      return List.of(new Found(given, String.valueOf(given.getFileName())));
    }
    Path root = given.toRealPath();
    List<Found> found = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean skipped = !folder.equals(root) && isHidden(folder);
            return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isSource(file) && !attributes.isOther()) {
              found.add(under(given, root.relativize(file)));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    found.sort(Comparator.comparing(Found::path));
    return found;
  }

  static Found under(Path folder, Path relative) {
    String separator = relative.getFileSystem().getSeparator();
    return new Found(folder.resolve(relative), relative.toString().replace(separator, "/"));
  }

  /** Such as {@code .git}, and what editors keep beside a file. */
  static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  static boolean isSource(Path file) {
    return isSource(file.toString()) && !isHidden(file);
  }

  static boolean isSource(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".cool") || ObjectFile.isYaml(path);
  }
}
