package permafrost.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import permafrost.editor.Completions;
import permafrost.editor.Description;
import permafrost.editor.Outline;
import permafrost.lang.SourceText;
import permafrost.lsp.Index.Occurrence;
import permafrost.source.Report;
import permafrost.source.files.SourceFiles;

/** The messages about one file. A file that is neither COOL nor YAML gets empty answers. */
final class DocumentService implements TextDocumentService {
  /** A message to an unknown receiver may have many candidates. */
  private static final int MAX_IN_HOVER = 5;

  private final Workspace workspace;
  private final Editor editor;

  DocumentService(Workspace workspace, Editor editor) {
    this.workspace = workspace;
    this.editor = editor;
  }

  private @Nullable Path sourceFile(String address) {
    Path file = editor.pathOf(address);
    return file != null && SourceFiles.isSource(file) ? file : null;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    edit(params.getTextDocument().getUri(), params.getTextDocument().getText());
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    params
        .getContentChanges()
        .forEach(all -> edit(params.getTextDocument().getUri(), all.getText()));
  }

  private void edit(String address, String text) {
    Path file = sourceFile(address);
    if (file != null) {
      // In the protocol, a CR by itself ends a line too.
      workspace.edit(file, new SourceText(file.toString(), text.replaceAll("\r\n?", "\n")));
    }
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    Path file = sourceFile(params.getTextDocument().getUri());
    if (file != null) {
      workspace.forget(file);
    }
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    workspace.noteChangeOnDisk();
  }

  private <T> CompletableFuture<List<T>> askOfFile(
      TextDocumentIdentifier document, BiFunction<Index, Path, List<T>> question) {
    Path file = sourceFile(document.getUri());
    return file == null
        ? completedFuture(List.of())
        : workspace.ask(index -> question.apply(index, file));
  }

  private <T> CompletableFuture<List<T>> askOfName(
      TextDocumentPositionParams at, BiFunction<Index, Occurrence, List<T>> question) {
    return askOfFile(
        at.getTextDocument(),
        (index, file) -> {
          Occurrence name = Navigation.nameAt(index, file, at.getPosition());
          return name == null ? List.of() : question.apply(index, name);
        });
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return askOfFile(
            params.getTextDocument(),
            (index, file) -> {
              Outline outline = index.outline(file);
              int offset = Positions.offset(outline.source(), params.getPosition());
              return Completions.at(index.analysis, outline, offset).stream()
                  .map(Replies::completion)
                  .toList();
            })
        .thenApply(items -> Either.forRight(new CompletionList(/* isIncomplete= */ true, items)));
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    return askOfName(params, DocumentService::hoverTexts)
        .thenApply(
            texts ->
                texts.isEmpty()
                    ? null
                    : new Hover(
                        new MarkupContent(MarkupKind.MARKDOWN, String.join("\n\n", texts))));
  }

  private static List<String> hoverTexts(Index index, Occurrence name) {
    return index.analysis.definitionsOf(name.mention()).stream()
        .limit(MAX_IN_HOVER)
        .map(symbol -> Description.of(index.analysis, symbol))
        .map(description -> Replies.hover(index.analysis.vm().world(), description))
        .toList();
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return askOfName(params, (index, name) -> locations(Navigation.declarations(index, name)))
        .thenApply(Either::forLeft);
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean withDeclarations = params.getContext().isIncludeDeclaration();
    return askOfName(
            params,
            (index, name) -> locations(Navigation.references(index, name, withDeclarations)))
        .thenApply(List::copyOf);
  }

  private List<Location> locations(List<Occurrence> occurrences) {
    return occurrences.stream().map(this::location).toList();
  }

  private Location location(Occurrence name) {
    return editor.location(name.file(), name.outline().source(), name.mention().name().span());
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    Path file = sourceFile(params.getTextDocument().getUri());
    // The cursor may be on $bell, and she may well type the dollar sign again.
    String newName = params.getNewName().replaceFirst("^\\$", "");
    return workspace.askAfresh(
        index -> {
          Occurrence name =
              file == null ? null : Navigation.nameAt(index, file, params.getPosition());
          if (name == null) {
            throw Rename.refusal("There is no name here to change.");
          }
          return edits(new Rename(index, name, newName), newName);
        });
  }

  private WorkspaceEdit edits(Rename rename, String newName) {
    Map<String, List<TextEdit>> edits = new TreeMap<>();
    for (Location place : locations(rename.changed())) {
      edits
          .computeIfAbsent(place.getUri(), address -> new ArrayList<>())
          .add(new TextEdit(place.getRange(), newName));
    }
    if (!rename.doubts().isEmpty()) {
      editor.warn(
          "The old name was left where it may mean another thing: "
              + Report.firstOf(rename.doubts()));
    }
    return new WorkspaceEdit(edits);
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return askOfFile(
        params.getTextDocument(),
        (index, file) -> {
          Outline outline = index.outline(file);
          return outline.entries().stream()
              .map(entry -> Replies.symbol(outline.source(), entry))
              .map(Either::<SymbolInformation, DocumentSymbol>forRight)
              .toList();
        });
  }
}
