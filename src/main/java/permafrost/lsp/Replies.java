package permafrost.lsp;

import java.util.List;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import permafrost.editor.Description;
import permafrost.editor.Outline;
import permafrost.lang.Diagnostic;
import permafrost.lang.SourceText;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Puts findings in the protocol's terms. */
final class Replies {
  private Replies() {}

  static org.eclipse.lsp4j.Diagnostic diagnostic(Diagnostic found) {
    boolean isError = found.severity() == Diagnostic.Severity.ERROR;
    return new org.eclipse.lsp4j.Diagnostic(
        Positions.range(found.source(), found.span()),
        found.hint() == null ? found.message() : found.message() + "; " + found.hint(),
        isError ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
        "permafrost");
  }

  static CompletionItem completion(Description description) {
    CompletionItem item = new CompletionItem(description.name());
    item.setDetail(description.heading().lines().findFirst().orElse(""));
    if (!description.doc().isEmpty()) {
      item.setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, markdown(description.doc())));
    }
    item.setKind(
        switch (description.sort()) {
          case OBJECT -> CompletionItemKind.Class;
          case METHOD -> CompletionItemKind.Method;
          case STATE -> CompletionItemKind.Event;
          case VARIABLE -> CompletionItemKind.Field;
          case LOCAL -> CompletionItemKind.Variable;
          case FUNCTION -> CompletionItemKind.Function;
          case KEYWORD -> CompletionItemKind.Keyword;
          case FIELD -> CompletionItemKind.Property;
        });
    return item;
  }

  static String hover(World world, Description description) {
    WorldObject object = description.object();
    boolean isMember = object != null && description.sort() != Description.Sort.OBJECT;
    String home = object != null && isMember ? "  // " + world.nameOf(object) : "";
    return ("```cool\n" + description.heading() + home + "\n```\n" + markdown(description.doc()))
        .strip();
  }

  /**
   * A doc is prose with `code` in it. Its {@code <words>} are no tags, and its examples no quotes.
   */
  private static String markdown(String doc) {
    List<String> lines =
        doc.lines()
            .map(line -> line.startsWith("> ") ? "\n    " + line.substring(2) : escapeTags(line))
            .toList();
    return String.join("\n", lines);
  }

  private static String escapeTags(String line) {
    String[] stretches = line.split("`", -1);
    for (int i = 0; i < stretches.length; i += 2) {
      stretches[i] = stretches[i].replace("<", "\\<");
    }
    return String.join("`", stretches);
  }

  static DocumentSymbol symbol(SourceText source, Outline.Entry entry) {
    Range name = Positions.range(source, entry.name().span());
    DocumentSymbol symbol =
        new DocumentSymbol(title(entry), kind(entry), Positions.range(source, entry.span()), name);
    symbol.setChildren(entry.members().stream().map(member -> symbol(source, member)).toList());
    return symbol;
  }

  /** Editors refuse a symbol with no name, which a key of YAML can be. */
  static String title(Outline.Entry entry) {
    return entry.name().text().isBlank() ? "?" : entry.name().text();
  }

  static SymbolKind kind(Outline.Entry entry) {
    return switch (entry.sort()) {
      case OBJECT -> SymbolKind.Class;
      case VARIABLE -> SymbolKind.Field;
      case VERB -> SymbolKind.Key;
      case METHOD -> SymbolKind.Method;
      case STATE -> SymbolKind.Event;
    };
  }
}
