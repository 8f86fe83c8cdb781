package permafrost.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.analysis.Symbol;
import permafrost.editor.Outline;
import permafrost.lsp.Index.Document;
import permafrost.lsp.Index.Occurrence;

/** Finds the declarations and the uses of a name, across files. */
final class Navigation {
  private Navigation() {}

  static @Nullable Occurrence nameAt(Index index, Path file, Position position) {
    Outline outline = index.outline(file);
    Mention mention = outline.mentionAt(Positions.offset(outline.source(), position));
    return mention == null ? null : new Occurrence(file, outline, mention);
  }

  static List<Occurrence> declarations(Index index, Occurrence name) {
    Mention mention = name.mention();
    List<Symbol> symbols = index.analysis.definitionsOf(mention);
    if (symbols.isEmpty() || mention.kind() == Mention.Kind.FUNCTION) {
      return List.of();
    }
    List<Document> documents =
        mention.kind() == Mention.Kind.LOCAL
            ? List.of(new Document(name.file(), name.outline()))
            : index.documentsNaming(mention.key());
    return symbols.stream()
        .flatMap(symbol -> declarations(index, documents, symbol).stream())
        .toList();
  }

  /** A file can replace a member of the core, but it only adds to an object of the core. */
  private static List<Occurrence> declarations(Index index, List<Document> all, Symbol symbol) {
    List<Occurrence> found = new ArrayList<>();
    for (Document document : all) {
      for (Mention declaration : document.outline().declarationsOf(index.analysis, symbol)) {
        if (found.isEmpty() || !index.isCore(document.file()) || isObject(declaration)) {
          found.add(new Occurrence(document.file(), document.outline(), declaration));
        }
      }
    }
    return found;
  }

  private static boolean isObject(Mention declaration) {
    return declaration.kind() == Mention.Kind.SYSTEM_NAME;
  }

  /** Includes the messages whose receiver is unknown, since they may be uses too. */
  static List<Occurrence> references(Index index, Occurrence name, boolean withDeclarations) {
    Analysis analysis = index.analysis;
    List<Symbol> sought = analysis.definitionsOf(name.mention());
    return index.namesakes(name).stream()
        .filter(other -> withDeclarations || !other.mention().isDeclaration())
        .filter(
            other -> !Collections.disjoint(analysis.meaningOf(other.mention()).symbols(), sought))
        .toList();
  }
}
