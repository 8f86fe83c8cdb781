package permafrost.lsp;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor's end of a session with the language server. */
public final class Client implements LanguageClient, AutoCloseable {
  private static final long PATIENCE_SECONDS = 30;

  final LanguageServer server;
  final List<String> messages = new CopyOnWriteArrayList<>();

  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private final Map<String, List<Diagnostic>> diagnostics = new HashMap<>();
  private int version;

  public Client(InputStream in, OutputStream out, Path folder) {
    var launcher = LSPLauncher.createClientLauncher(this, in, out, reader, null);
    var unused = launcher.startListening();
    server = launcher.getRemoteProxy();
    InitializeParams params = new InitializeParams();
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(address(folder), "world")));
    await(server.initialize(params));
  }

  static String address(Path file) {
    return file.toUri().toString();
  }

  static <T> T await(CompletableFuture<T> answer) {
    return answer.orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  public void open(Path file, String text) {
    var item = new TextDocumentItem(address(file), "cool", ++version, text);
    server.getTextDocumentService().didOpen(new DidOpenTextDocumentParams(item));
  }

  public void change(Path file, String text) {
    var document = new VersionedTextDocumentIdentifier(address(file), ++version);
    var whole = List.of(new TextDocumentContentChangeEvent(text));
    server.getTextDocumentService().didChange(new DidChangeTextDocumentParams(document, whole));
  }

  /** Waits until a file has one diagnostic, with these words in it, and gives that. */
  public Diagnostic awaitOne(Path file, String words) throws InterruptedException {
    return awaitDiagnostics(file, all -> all.size() == 1 && all.get(0).getMessage().contains(words))
        .get(0);
  }

  /** Waits until the latest diagnostics of a file pass a test, and gives them. */
  synchronized List<Diagnostic> awaitDiagnostics(Path file, Predicate<List<Diagnostic>> test)
      throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
    List<Diagnostic> latest = diagnostics.get(address(file));
    while (latest == null || !test.test(latest)) {
      assertThat(deadline - System.nanoTime())
          .as("waiting, with %s and %s", latest, messages)
          .isPositive();
      wait(SECONDS.toMillis(1));
      latest = diagnostics.get(address(file));
    }
    return latest;
  }

  @Override
  public synchronized void publishDiagnostics(PublishDiagnosticsParams params) {
    diagnostics.put(params.getUri(), params.getDiagnostics());
    notifyAll();
  }

  @Override
  public void showMessage(MessageParams params) {
    messages.add(params.getMessage());
  }

  @Override
  public void logMessage(MessageParams params) {}

  @Override
  public void telemetryEvent(Object event) {}

  @Override
  public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void close() {
    await(server.shutdown());
    server.exit();
    reader.shutdown();
  }
}
