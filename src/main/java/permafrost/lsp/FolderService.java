package permafrost.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.WorkspaceService;
import permafrost.editor.Outline.Entry;
import permafrost.lsp.Index.Document;
import permafrost.value.Strings;

/** The messages about whole folders. */
final class FolderService implements WorkspaceService {
  private static final int MAX_SYMBOLS = 500;

  private final Workspace workspace;
  private final Editor editor;

  FolderService(Workspace workspace, Editor editor) {
    this.workspace = workspace;
    this.editor = editor;
  }

  void change(List<WorkspaceFolder> added, List<WorkspaceFolder> removed) {
    workspace.changeFolders(paths(added), paths(removed));
  }

  private List<Path> paths(List<WorkspaceFolder> folders) {
    return folders.stream()
        .map(each -> editor.pathOf(each.getUri()))
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    change(params.getEvent().getAdded(), params.getEvent().getRemoved());
  }

  @Override
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    workspace.noteChangeOnDisk();
  }

  @Override
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  @Override
  public CompletableFuture<
          Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>>
      symbol(WorkspaceSymbolParams params) {
    return workspace.ask(index -> Either.forRight(symbols(index, params.getQuery())));
  }

  private List<WorkspaceSymbol> symbols(Index index, String query) {
    List<WorkspaceSymbol> found = new ArrayList<>();
    for (Document document : index.documents(text -> Strings.find(text.text(), query) >= 0)) {
      for (Entry object : document.outline().entries()) {
        found.add(symbol(document, object, ""));
        object.members().forEach(each -> found.add(symbol(document, each, Replies.title(object))));
      }
    }
    return found.stream()
        .filter(symbol -> Strings.find(symbol.getName(), query) >= 0)
        .limit(MAX_SYMBOLS)
        .toList();
  }

  private WorkspaceSymbol symbol(Document document, Entry entry, String container) {
    Location place =
        editor.location(document.file(), document.outline().source(), entry.name().span());
    return new WorkspaceSymbol(
        Replies.title(entry), Replies.kind(entry), Either.forLeft(place), container);
  }
}
