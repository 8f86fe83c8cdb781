package permafrost.lsp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.source.files.Bundle;

/** The core as read-only files in a temporary folder, since an editor cannot open the jar's. */
final class CoreCopy implements AutoCloseable {
  private final List<Path> files = new ArrayList<>();
  private @Nullable Path folder;

  /** They are written when first asked for. */
  List<Path> files() {
    if (folder == null) {
      try {
        write(Files.createTempDirectory("permafrost-core").toRealPath());
      } catch (IOException problem) {
        throw new UncheckedIOException(problem);
      }
    }
    return files;
  }

  private void write(Path into) throws IOException {
    folder = into;
    for (Map.Entry<String, String> text : Bundle.core().texts().entrySet()) {
      Path file = into.resolve(text.getKey());
      Files.createDirectories(file.getParent());
      Files.writeString(file, text.getValue()).toFile().setReadOnly();
      files.add(file);
    }
  }

  boolean holds(Path file) {
    return folder != null && file.startsWith(folder);
  }

  @Override
  public void close() throws IOException {
    if (folder != null && Files.exists(folder)) {
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
          each.toFile().setWritable(true); // Windows deletes no file that is read-only.
          Files.delete(each);
        }
      }
    }
  }
}
