package permafrost.transcript;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds and rewrites the files of transcripts. */
public final class TranscriptFiles {

  private TranscriptFiles() {}

  /** The given files, and those under the given folders in order of path, each once. */
  public static List<Path> find(List<Path> filesAndFolders) throws IOException {
    List<Path> found = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path given : filesAndFolders) {
      List<Path> files = Files.isDirectory(given) ? under(given) : List.of(given);
      if (files.isEmpty()) {
        throw new IOException("there are no transcripts (.txt files) in " + given);
      }
      for (Path file : files) {
        if (seen.add(file.toRealPath())) {
          found.add(file);
        }
      }
    }
    return found;
  }

  /** Hidden files and folders are left out, and links to folders are not followed. */
  private static List<Path> under(Path folder) throws IOException {
    Path root = folder.toRealPath();
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(root::relativize)
          .filter(TranscriptFiles::isTranscript)
          .sorted()
          .map(folder::resolve)
          .toList();
    } catch (UncheckedIOException problem) {
      throw Objects.requireNonNull(problem.getCause());
    }
  }

  private static boolean isTranscript(Path relative) {
    for (Path name : relative) {
      if (name.toString().startsWith(".")) {
        return false;
      }
    }
    return relative.toString().toLowerCase(Locale.ROOT).endsWith(".txt");
  }
}
