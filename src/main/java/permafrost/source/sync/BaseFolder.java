package permafrost.source.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import permafrost.source.FolderOwner;
import permafrost.source.SyncBase;
import permafrost.source.files.SourceFiles;

/**
 * The merge bases of a working copy, a file for each declaration under {@code .permafrost}. They
 * are meant to be committed, so that any checkout has the bases of its own texts. Git is told to
 * keep both sides' lines where two clones have changed one, so it never reports a conflict there.
 */
final class BaseFolder {
  static final String NAME = ".permafrost";

  private final Path root;
  private final Path folder;
  private final Path ownerFile;
  private final FolderOwner owner;

  BaseFolder(Path workingCopy, Remote remote) {
    root = workingCopy.resolve(NAME);
    folder = root.resolve(remote.tag);
    ownerFile = workingCopy.resolve(FolderOwner.PATH);
    owner = remote.owner;
  }

  /** Records whose objects the working copy holds, for the tools that read it with no server. */
  void noteOwner() throws IOException {
    Files.createDirectories(root);
    SourceFiles.replace(ownerFile, owner.line() + "\n");
  }

  /** None if the declaration is new; several if git has merged it since it last went either way. */
  List<SyncBase> of(String key) throws IOException {
    if (!SyncBase.isKey(key) || !Files.isRegularFile(fileOf(key))) {
      return List.of();
    }
    return new String(Files.readAllBytes(fileOf(key)), UTF_8)
        .lines()
        .map(SyncBase::parse)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  void put(SyncBase base) throws IOException {
    if (of(base.key()).equals(List.of(base))) {
      return;
    }
    Files.createDirectories(folder);
    Path attributes = root.resolve(".gitattributes");
    if (!Files.exists(attributes)) {
      SourceFiles.replace(attributes, "*.base merge=union\n");
    }
    SourceFiles.replace(fileOf(base.key()), base.line() + "\n");
  }

  void remove(String key) throws IOException {
    if (SyncBase.isKey(key)) {
      Files.deleteIfExists(fileOf(key));
    }
  }

  /** A key has no separator in it, and a name never starts with a digit as a number does. */
  private Path fileOf(String key) {
    return folder.resolve(key.substring(1) + ".base");
  }
}
