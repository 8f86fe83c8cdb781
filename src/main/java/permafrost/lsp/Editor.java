package permafrost.lsp;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostic;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.source.FileProblems;

/** The editor at the other end: what it calls each file, and what it is told unasked. */
final class Editor implements Workspace.Listener {
  /** Editors spell one file's address in many ways, and some know only their own. */
  private final Map<Path, String> spellings = new ConcurrentHashMap<>();

  private volatile @Nullable LanguageClient client;

  void connect(LanguageClient newClient) {
    client = newClient;
  }

  LanguageClient client() {
    return Objects.requireNonNull(client);
  }

  /**
   * The file or folder at an address, by one path whatever links lead to it; or null if none is.
   */
  @Nullable Path pathOf(String address) {
    if (!address.startsWith("file:")) {
      return null;
    }
    Path path = real(Path.of(URI.create(escapeBrackets(address))).normalize());
    spellings.put(path, address);
    return path;
  }

  /** Some editors leave these as they are, though only a host may hold them. */
  private static String escapeBrackets(String address) {
    return address.replace("[", "%5B").replace("]", "%5D");
  }

  /** A file keeps its own name, as it has in a listing of its folder, and need not exist yet. */
  private static Path real(Path path) {
    Path parent = path.getParent();
    try {
      return Files.isDirectory(path) || parent == null
          ? path.toRealPath()
          : real(parent).resolve(path.getFileName());
    } catch (IOException unreachable) {
      return path;
    }
  }

  /** A file that the editor has not named is spelt from the nearest folder that it has. */
  String addressOf(Path file) {
    for (Path known = file; known != null; known = known.getParent()) {
      String spelling = spellings.get(known);
      if (spelling != null) {
        Path there = Path.of(URI.create(escapeBrackets(spelling))).resolve(known.relativize(file));
        return known.equals(file) ? spelling : there.toUri().toString();
      }
    }
    return file.toUri().toString();
  }

  Location location(Path file, SourceText source, Span span) {
    return new Location(addressOf(file), Positions.range(source, span));
  }

  @Override
  public void problems(Path file, List<Diagnostic> problems) {
    client()
        .publishDiagnostics(
            new PublishDiagnosticsParams(
                addressOf(file), problems.stream().map(Replies::diagnostic).toList()));
  }

  @Override
  public void failure(Throwable cause) {
    String reason =
        cause instanceof UncheckedIOException unread && unread.getCause() != null
            ? FileProblems.describe(unread.getCause())
            : cause.toString();
    client()
        .showMessage(new MessageParams(MessageType.Error, "Permafrost cannot check: " + reason));
  }

  void warn(String message) {
    client().showMessage(new MessageParams(MessageType.Warning, message));
  }
}
