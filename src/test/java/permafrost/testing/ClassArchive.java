package permafrost.testing;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The jar's classes as the JVM archives them, made once for each build. Tests start the jar over a
 * hundred times, and this saves a third of each start.
 */
final class ClassArchive {
  private static final Path FOLDER = Path.of("target").toAbsolutePath();
  private static final Path ARCHIVE = FOLDER.resolve("permafrost.jsa");
  private static final Path JAR = FOLDER.resolve("permafrost.jar");

  private ClassArchive() {}

  /** The options of a JVM that uses it. One that cannot starts as usual, and says nothing. */
  static synchronized List<String> javaOptions() {
    try (FileChannel lock =
        FileChannel.open(FOLDER.resolve("permafrost.jsa.lock"), CREATE, WRITE)) {
      lock.lock(); // Against the other JVMs that run tests. Closing the file lets go.
      if (ARCHIVE.toFile().lastModified() <= JAR.toFile().lastModified()) {
        make();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of("-XX:SharedArchiveFile=" + ARCHIVE, "-Xlog:cds*=off");
  }

  private static void make() throws IOException {
    Path data = Files.createTempDirectory(FOLDER, "archived-world");
    List<String> options = List.of("-XX:ArchiveClassesAtExit=" + ARCHIVE);
    try (ServerProcess server = ServerProcess.serve(options, data, "--web-port=0");
        TelnetClient wizard = server.connect("wizard")) {
      wizard.eval("1 + 1");
      server.terminate();
    }
  }
}
