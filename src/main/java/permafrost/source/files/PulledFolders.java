package permafrost.source.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import permafrost.lang.Span;
import permafrost.source.FileProblems;
import permafrost.source.FolderOwner;
import permafrost.source.SourceFile;

/** Finds which files lie in a folder that is pulled and pushed. Any thread may use it. */
public final class PulledFolders {
  private final Map<Path, Optional<FolderOwner>> owners = new ConcurrentHashMap<>();

  /** Tells the texts of one file whose they are, if it lies in such a folder, and gives them. */
  public List<SourceFile> withOwner(Path file, List<SourceFile> texts) {
    try {
      Path folder = file.toAbsolutePath().normalize().resolveSibling("");
      ownerOf(folder).ifPresent(owner -> texts.forEach(text -> text.setOwner(owner)));
    } catch (IOException problem) {
      texts.forEach(
          text -> text.diagnostics().error(new Span(0, 0), FileProblems.describe(problem)));
    }
    return texts;
  }

  private Optional<FolderOwner> ownerOf(Path folder) throws IOException {
    Optional<FolderOwner> known = owners.get(folder);
    if (known != null) {
      return known;
    }
    Path note = folder.resolve(FolderOwner.PATH);
    Path parent = folder.getParent();
    Optional<FolderOwner> found = Optional.empty();
    if (Files.isRegularFile(note)) {
      found = Optional.ofNullable(FolderOwner.parse(SourceFile.readText(note).text()));
    } else if (parent != null) {
      found = ownerOf(parent);
    }
    owners.put(folder, found);
    return found;
  }
}
