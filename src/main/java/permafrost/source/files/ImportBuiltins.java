package permafrost.source.files;

import static permafrost.value.ErrorCode.E_FILE;
import static permafrost.value.ErrorCode.E_PERM;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import permafrost.source.FileProblems;
import permafrost.source.SourceBuiltins;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;

/** The one way from world code to files: a wizard's import, from a folder that the admin names. */
public final class ImportBuiltins {
  /** The service that a server provides if it has such a folder. */
  public record Folder(Sources sources, Path path) {}

  private ImportBuiltins() {}

  @Builtin(
      doc =
          """
          Merges a file or folder under the server's import folder into the world, all of it or none,
          and returns the lines of its report. With `force`, the files win each conflict. Wizards
          only.
          """)
  public static CoolList importFiles(Frame frame, Folder folder, String path, boolean force) {
    frame.requireWizard();
    try {
      List<SourceFile> files = SourceFiles.read(find(folder.path().toRealPath(), path));
      Mode mode = force ? Mode.FORCE : Mode.MERGE;
      return SourceBuiltins.lines(folder.sources().run(mode, frame.authority(), files).lines());
    } catch (IOException problem) {
      throw new CoolError(E_FILE, FileProblems.describe(problem));
    } catch (InvalidPathException notAPath) {
      throw new CoolError(E_FILE, "that cannot be the name of a file");
    }
  }

  @Builtin
  public static CoolList importFiles(Frame frame, Folder folder, String path) {
    return importFiles(frame, folder, path, false);
  }

  /** Checks the name first, so that no answer tells what exists outside, and then every link. */
  private static List<SourceFiles.Found> find(Path root, String path) throws IOException {
    Path wanted = root.resolve(path).normalize();
    requireInside(root, wanted);
    requireInside(root, wanted.toRealPath());
    List<SourceFiles.Found> found = SourceFiles.find(wanted);
    for (SourceFiles.Found each : found) {
      requireInside(root, each.file().toRealPath());
      if (!SourceFiles.isSource(each.file())) {
        throw new CoolError(E_FILE, "only .cool and .yml files can be imported");
      }
    }
    return found;
  }

  private static void requireInside(Path root, Path path) {
    if (!path.startsWith(root)) {
      throw new CoolError(E_PERM, "only what is under " + root + " can be imported");
    }
  }
}
