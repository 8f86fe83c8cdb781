package permafrost.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.files.SourceFiles;
import permafrost.source.files.Sources;

/** Makes the world that a server starts with in an empty data folder. */
final class FirstWorld {
  private FirstWorld() {}

  /** Takes the watched files if they are a whole world, and else the core and perhaps the demo. */
  static void create(Sources sources, ServerOptions options) throws IOException {
    Path watched = options.watch;
    if (watched == null || !new SourceFile.Queue().takeUntilWholeWorld(filesIn(watched))) {
      sources.installBundled(!options.noDemo);
      return;
    }
    sources.open();
    Report report = sources.createFrom(filesIn(watched), Mode.MERGE, /* withDemo= */ false);
    if (report.isRefused()) {
      String problems = String.join("\n", report.problems());
      throw new ServerException("No world can be made from " + watched + ".\n" + problems);
    }
  }

  private static Iterator<SourceFile> filesIn(Path folder) throws IOException {
    return SourceFiles.read(SourceFiles.find(folder));
  }
}
