package permafrost.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.StreamSupport;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.sims.ObjectFile;
import permafrost.source.FileProblems;
import permafrost.source.ParallelMap;
import permafrost.source.SourceFile;

/** Finds and reads source files. */
public final class SourceFiles {
  /**
   * A file that was found.
   *
   * @param path where it is in the folder that was searched, with {@code /} between the names
   */
  public record Found(Path folder, String path, long size) {
    public Path file() {
      return folder.resolve(path);
    }
  }

  /** Listing a folder counts as reading this much. */
  private static final long BYTES_PER_FOLDER = 8 << 10;

  private SourceFiles() {}

  /** The given files, and the source files in the given folders, each once. */
  public static List<Found> find(List<Path> filesAndFolders) throws IOException {
    List<Found> all = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path given : filesAndFolders) {
      for (Found found : find(given)) {
        if (filesAndFolders.size() == 1 || seen.add(found.file().toAbsolutePath().normalize())) {
          all.add(found);
        }
      }
    }
    return all;
  }

  /** The file itself, or the source files under a folder in order of path, less hidden ones. */
  public static List<Found> find(Path given) throws IOException {
    if (!Files.isDirectory(given)) {
      return List.of(under(given.resolveSibling(""), given.getFileName(), Files.size(given)));
    }
    List<Found> found = new ArrayList<>();
    List<Path> folders = List.of(Path.of(""));
    try {
      while (!folders.isEmpty()) {
        Iterator<Listing> listings =
            new ParallelMap<>(folders, folder -> BYTES_PER_FOLDER, folder -> list(given, folder));
        folders = new ArrayList<>();
        while (listings.hasNext()) {
          Listing listing = listings.next();
          found.addAll(listing.files());
          folders.addAll(listing.folders());
        }
      }
    } catch (UncheckedIOException | DirectoryIteratorException problem) {
      throw (IOException) Objects.requireNonNull(problem.getCause());
    }
    found.sort(Comparator.comparing(Found::path));
    return found;
  }

  private record Listing(List<Found> files, List<Path> folders) {}

  /** Lists one folder, given by its place under the root. Links to folders are not followed. */
  private static Listing list(Path root, Path folder) {
    Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(root.resolve(folder), entry -> !isHidden(entry))) {
      for (Path entry : entries) {
        var kind =
            Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        Path relative = folder.resolve(entry.getFileName());
        if (kind.isDirectory()) {
          listing.folders().add(relative);
        } else if (isSource(relative.toString()) && !kind.isOther()) {
          listing
              .files()
              .add(under(root, relative, kind.isRegularFile() ? kind.size() : Files.size(entry)));
        }
      }
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
    listing.files().sort(Comparator.comparing(Found::path));
    return listing;
  }

  /** Refuses a name that does not survive being read as text, since it would lead nowhere. */
  static Found under(Path folder, Path relative, long size) throws IOException {
    String path = relative.toString();
    try {
      if (relative.equals(relative.getFileSystem().getPath(path))) {
        return new Found(folder, path.replace(relative.getFileSystem().getSeparator(), "/"), size);
      }
    } catch (InvalidPathException notInThisLocale) {
      // Refused below.
    }
    throw FileProblems.unreadableName(folder.resolve(relative).toString());
  }

  /** Reads and parses on every core. A file that cannot be read has that as its error. */
  public static Iterator<SourceFile> read(Collection<Found> files) {
    PulledFolders pulled = new PulledFolders();
    Iterable<List<SourceFile>> read =
        () ->
            new ParallelMap<>(
                files, Found::size, each -> pulled.withOwner(each.file(), read(each)));
    return StreamSupport.stream(read.spliterator(), false).flatMap(List::stream).iterator();
  }

  /** One file, or for a file of an export that groups objects, one for each of them. */
  public static List<SourceFile> read(Found found) {
    try {
      return parse(found.path(), SourceFile.readText(found.file(), found.size()));
    } catch (IOException problem) {
      Diagnostics diagnostics = new Diagnostics(new SourceText(found.file().toString(), ""));
      diagnostics.error(new Span(0, 0), FileProblems.describe(problem));
      return List.of(new SourceFile(found.path(), diagnostics));
    }
  }

  /** The same for a text that is not on disk. */
  public static List<SourceFile> parse(String path, SourceText text) {
    if (GroupFile.isAt(path)) {
      List<SourceFile> objects =
          GroupFile.split(text).stream().map(object -> SourceFile.parse(path, object)).toList();
      // An error may come of the split itself, as when a comment has been put round two objects.
      if (objects.stream().noneMatch(object -> object.diagnostics().hasErrors())) {
        return objects;
      }
    }
    return List.of(SourceFile.parse(path, text));
  }

  /** Writes a file so that no reader, and no crash, finds half of it. It follows no link. */
  public static void replace(Path file, String text) throws IOException {
    Files.move(draftBeside(file, text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** The same for a person's own file, which keeps its line ends, byte-order mark and mode. */
  public static void rewrite(Path file, String text) throws IOException {
    String old = Files.readString(file);
    String mark = old.startsWith(SourceText.BYTE_ORDER_MARK) ? SourceText.BYTE_ORDER_MARK : "";
    Path draft =
        draftBeside(file, mark + (old.contains("\r\n") ? text.replace("\n", "\r\n") : text));
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path draftBeside(Path file, String text) throws IOException {
    Path draft = file.resolveSibling("." + file.getFileName() + ".new");
    Files.deleteIfExists(draft);
    return Files.write(draft, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
  }

  /** Such as {@code .git}, and what editors keep beside a file. */
  static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  public static boolean isSource(Path file) {
    return isSource(String.valueOf(file.getFileName())) && !isHidden(file);
  }

  static boolean isSource(String path) {
    return path.toLowerCase(Locale.ROOT).endsWith(".cool") || ObjectFile.isYaml(path);
  }
}
