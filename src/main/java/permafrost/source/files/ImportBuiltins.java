package permafrost.source.files;

import static permafrost.value.ErrorCode.E_FILE;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_QUOTA;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import permafrost.source.FileProblems;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.SourceBuiltins;
import permafrost.source.SourceFile;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;

/** The ways from world code to files, for wizards: the admin's import folder, and the kits. */
public final class ImportBuiltins {
  /** The service that a server provides if it has such a folder. */
  public record Folder(Sources sources, Path path) {}

  private ImportBuiltins() {}

  @Builtin(
      doc =
          """
          Merges a file or folder under the server's import folder into the world, all of it or none,
          and returns the lines of its report. With `force`, the files win each conflict. Costs a
          tick a byte, and raises E_QUOTA if the slice has too few left. Wizards only.
          """)
  public static CoolList importFiles(Frame frame, Folder folder, String path, boolean force) {
    frame.requireWizard();
    try {
      List<SourceFiles.Found> found = find(folder.path().toRealPath(), path);
      payFor(frame.slice(), found);
      Iterator<SourceFile> files = SourceFiles.read(found);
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

  @Builtin(
      doc =
          """
          Merges a kit that comes with the server, such as "adventure", into the world, keeping local
          edits, and returns the lines of its report. Raises E_FILE if it cannot. Wizards only.
          > install_kit("chess") raises E_RANGE
          """)
  public static CoolList installKit(Frame frame, Kits kits, String name) {
    frame.requireWizard();
    Report report = kits.merge(name);
    if (report.isRefused()) {
      throw new CoolError(E_FILE, String.join("\n", report.problems()));
    }
    return SourceBuiltins.lines(report.lines());
  }

  /** Play stops while the files are parsed and merged, so too many are refused unread. */
  private static void payFor(Slice slice, List<SourceFiles.Found> files) {
    if (files.isEmpty()) {
      throw new CoolError(E_FILE, "there are no .cool or .yml files there");
    }
    long ticks = 0;
    for (SourceFiles.Found each : files) {
      ticks += Ticks.IMPORT_FILE + each.size();
    }
    if (ticks > slice.ticksLeft()) {
      throw new CoolError(
          E_QUOTA,
          "that is too much for one command; import it in parts, or with the server stopped");
    }
    slice.charge(ticks);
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
