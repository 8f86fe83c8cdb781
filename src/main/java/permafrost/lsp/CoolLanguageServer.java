package permafrost.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import permafrost.game.Assembly;

/** The life of one session with an editor. */
public final class CoolLanguageServer implements LanguageServer {
  private final Editor editor;
  private final DocumentService documents;
  private final FolderService folders;
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
  private volatile boolean canWatchFiles;
  private volatile boolean isShutDown;

  private CoolLanguageServer(Workspace workspace, Editor editor) {
    this.editor = editor;
    this.documents = new DocumentService(workspace, editor);
    this.folders = new FolderService(workspace, editor);
  }

  /**
   * Serves until the editor says to exit or hangs up, and gives whether it asked for a shutdown.
   *
   * @param emptyWorlds gives a new bare world each time
   */
  public static boolean serve(InputStream in, OutputStream out, Supplier<Assembly> emptyWorlds)
      throws IOException {
    Editor editor = new Editor();
    ExecutorService reader = Executors.newSingleThreadExecutor();
    try (Workspace workspace = new Workspace(emptyWorlds, editor)) {
      CoolLanguageServer server = new CoolLanguageServer(workspace, editor);
      Launcher<LanguageClient> launcher =
          LSPLauncher.createServerLauncher(server, in, out, reader, null);
      editor.connect(launcher.getRemoteProxy());
      var unused = launcher.startListening();
      reader.execute(server::exit); // Its turn comes when the input has ended.
      server.ended.join();
      return server.isShutDown;
    } finally {
      reader.shutdown();
    }
  }

  @Override
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    folders.change(foldersOf(params), List.of());
    canWatchFiles =
        Optional.ofNullable(params.getCapabilities())
            .map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
            .orElse(false);
    return completedFuture(new InitializeResult(capabilities(), new ServerInfo("Permafrost")));
  }

  @SuppressWarnings("deprecation") // An editor that knows no workspace folders sends only a root.
  private static List<WorkspaceFolder> foldersOf(InitializeParams params) {
    List<WorkspaceFolder> given = params.getWorkspaceFolders();
    if (given != null && !given.isEmpty()) {
      return given;
    }
    String root = params.getRootUri();
    return root == null ? List.of() : List.of(new WorkspaceFolder(root, ""));
  }

  private static ServerCapabilities capabilities() {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Full);
    sync.setSave(true);
    WorkspaceFoldersOptions manyFolders = new WorkspaceFoldersOptions();
    manyFolders.setSupported(true);
    manyFolders.setChangeNotifications(true);

    ServerCapabilities offered = new ServerCapabilities();
    offered.setTextDocumentSync(sync);
    offered.setWorkspace(new WorkspaceServerCapabilities(manyFolders));
    offered.setCompletionProvider(new CompletionOptions(false, List.of(".", "$")));
    offered.setHoverProvider(true);
    offered.setDefinitionProvider(true);
    offered.setReferencesProvider(true);
    offered.setRenameProvider(true);
    offered.setDocumentSymbolProvider(true);
    offered.setWorkspaceSymbolProvider(true);
    return offered;
  }

  @Override
  public void initialized(InitializedParams params) {
    if (canWatchFiles) {
      var watcher = new FileSystemWatcher(Either.forLeft("**/*.{cool,yml,yaml}"));
      var options = new DidChangeWatchedFilesRegistrationOptions(List.of(watcher));
      var watching = new Registration("sources", "workspace/didChangeWatchedFiles", options);
      var unused = editor.client().registerCapability(new RegistrationParams(List.of(watching)));
    }
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public CompletableFuture<@Nullable Object> shutdown() {
    isShutDown = true;
    return completedFuture(null);
  }

  @Override
  public void exit() {
    ended.complete(null);
  }

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return folders;
  }
}
