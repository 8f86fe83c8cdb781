package permafrost.source.files;

import java.util.List;
import permafrost.lang.Diagnostics;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.sims.ObjectFile;

/**
 * One file of an import, read and, if it is COOL, parsed. It serves for one import only, since its
 * diagnostics keep what that finds.
 *
 * @param path where it is in the imported folder, with {@code /} between the names
 */
public record SourceFile(String path, Diagnostics diagnostics, List<ObjectDeclaration> objects) {
  public static SourceFile parse(String path, SourceText text) {
    Diagnostics diagnostics = new Diagnostics(text);
    boolean isCool = !ObjectFile.isYaml(path);
    return new SourceFile(path, diagnostics, isCool ? Parser.objects(diagnostics) : List.of());
  }
}
