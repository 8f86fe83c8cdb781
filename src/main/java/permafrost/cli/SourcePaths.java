package permafrost.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import permafrost.source.files.SourceFile;
import permafrost.source.files.SourceFiles;
import picocli.CommandLine.Parameters;

/** The source files that a command works on. */
final class SourcePaths {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A source file, or a folder of them.")
  List<Path> paths = List.of();

  /** Fails if there are none, so that a wrong folder never passes for a sound one. */
  List<SourceFile> read() throws IOException {
    List<SourceFile> files = SourceFiles.readAll(paths);
    if (files.isEmpty()) {
      throw new CommandFailure("There are no .cool or .yml files there.");
    }
    return files;
  }
}
