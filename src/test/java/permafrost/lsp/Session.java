package permafrost.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.services.TextDocumentService;
import permafrost.engine.Budgets;
import permafrost.game.Assembly;
import permafrost.source.Workshop;
import permafrost.world.World;

/** A language server in this process, on a folder, and a client of it. */
final class Session implements AutoCloseable {
  final Client client;
  final TextDocumentService documents;
  private final Path folder;
  private final CompletableFuture<Boolean> served = new CompletableFuture<>();
  private final Pipe requests = Pipe.open();
  private final Pipe replies = Pipe.open();

  Session(Path folder) throws IOException {
    this.folder = folder;
    new Thread(this::serve).start();
    client =
        new Client(
            Channels.newInputStream(replies.source()),
            Channels.newOutputStream(requests.sink()),
            folder);
    documents = client.server.getTextDocumentService();
  }

  private void serve() {
    Workshop terminal = Workshop.bare();
    Budgets budgets = Budgets.STANDARD.withUnlimitedTicks();
    try (var out = Channels.newOutputStream(replies.sink())) {
      served.complete(
          CoolLanguageServer.serve(
              Channels.newInputStream(requests.source()),
              out,
              () -> Assembly.offline(new World(), budgets, () -> 0, terminal)));
    } catch (IOException problem) {
      served.completeExceptionally(problem);
    }
  }

  /** Aims a request at the "^" in a piece of a file's text. */
  <P extends TextDocumentPositionParams> P at(P params, String file, String piece) {
    return at(params, file, read(folder.resolve(file)), piece);
  }

  <P extends TextDocumentPositionParams> P at(P params, String file, String text, String piece) {
    int start = text.indexOf(piece.replace("^", ""));
    assertThat(start).as(piece).isNotNegative();
    String[] lines = text.substring(0, start + piece.indexOf('^')).split("\n", -1);
    params.setTextDocument(new TextDocumentIdentifier(Client.address(folder.resolve(file))));
    params.setPosition(new Position(lines.length - 1, lines[lines.length - 1].length()));
    return params;
  }

  /** As in "bell.cool:3 ring", with the text that the range covers. */
  static String describe(Location place) {
    Path file = Path.of(URI.create(place.getUri()));
    Range range = place.getRange();
    String line = read(file).lines().toList().get(range.getStart().getLine());
    String text = line.substring(range.getStart().getCharacter(), range.getEnd().getCharacter());
    return file.getFileName() + ":" + (range.getStart().getLine() + 1) + " " + text;
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  @Override
  public void close() throws IOException {
    client.close();
    requests.sink().close();
    assertThat(Client.await(served)).isTrue();
  }
}
