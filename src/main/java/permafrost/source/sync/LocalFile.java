package permafrost.source.sync;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.sims.ObjectFile;
import permafrost.source.SourceFile;
import permafrost.source.SyncBase;
import permafrost.source.files.SourceFiles;

/**
 * A COOL file of a working copy, as it was when it was read.
 *
 * @param isBroken whether it has syntax errors, so that some declarations may be missing
 */
record LocalFile(Path path, String text, List<Declaration> declarations, boolean isBroken) {
  /** Reads the COOL files under a folder, or the one file. */
  static List<LocalFile> under(Path path, BaseFolder bases) throws IOException {
    List<LocalFile> files = new ArrayList<>();
    for (SourceFiles.Found found : SourceFiles.find(path)) {
      if (!ObjectFile.isYaml(found.path())) {
        files.add(read(found.file(), bases));
      }
    }
    return files;
  }

  private static LocalFile read(Path path, BaseFolder bases) throws IOException {
    SourceText source = SourceFile.readText(path);
    Diagnostics diagnostics = new Diagnostics(source);
    List<Declaration> declarations = new ArrayList<>();
    for (int start = 0; start < source.text().length(); ) {
      Parser.Section section = Parser.section(diagnostics, start);
      String text = source.text(new Span(start, section.end()));
      int first = section.end() - text.stripLeading().length();
      for (ObjectDeclaration tree : section.objects()) {
        String key = SyncBase.keyOf(tree.name());
        Span span = new Span(first, first + text.strip().length());
        declarations.add(new Declaration(key, text.strip(), span, bases.of(key)));
      }
      start = section.end();
    }
    return new LocalFile(path, source.text(), declarations, diagnostics.hasErrors());
  }

  /** The declarations, or none if syntax errors make them unreliable. */
  List<Declaration> soundDeclarations() {
    return isBroken ? List.of() : declarations;
  }

  boolean isEdited() {
    return isBroken || declarations.stream().anyMatch(each -> each.uneditedBase() == null);
  }

  /**
   * Gives some declarations new texts, and deletes the file if that leaves it blank. Does nothing,
   * and says so, if the file has been saved since it was read.
   */
  boolean rewrite(Map<Declaration, String> newTexts) throws IOException {
    if (!SourceFile.readText(path).text().equals(text)) {
      return false;
    }
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Declaration declaration : declarations) {
      result.append(text, copied, declaration.span().start());
      result.append(newTexts.getOrDefault(declaration, declaration.text()).strip());
      copied = declaration.span().end();
    }
    String whole = result.append(text, copied, text.length()).toString();
    if (whole.isBlank()) {
      Files.delete(path);
    } else {
      SourceFiles.rewrite(path, whole);
    }
    return true;
  }
}
