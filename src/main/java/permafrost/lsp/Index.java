package permafrost.lsp;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.Mention;
import permafrost.editor.CoolOutliner;
import permafrost.editor.Outline;
import permafrost.editor.YamlOutliner;
import permafrost.lang.Names;
import permafrost.lang.SourceText;
import permafrost.sims.ObjectFile;
import permafrost.source.SourceFile;
import permafrost.world.WorldObject;

/**
 * The outlines of a snapshot's files and of the core, for one request. Each is made only if it is
 * wanted, and from the text as it is now, so that its positions are never out of date.
 */
final class Index {
  /** A file and its outline. */
  record Document(Path file, Outline outline) {}

  /** A mention in a file. */
  record Occurrence(Path file, Outline outline, Mention mention) {}

  final Analysis analysis;
  private final Snapshot snapshot;
  private final Map<Path, SourceText> open;
  private final CoreCopy core;
  private final Map<Path, Outline> outlines = new HashMap<>();

  Index(Snapshot snapshot, Map<Path, SourceText> open, CoreCopy core) {
    this.snapshot = snapshot;
    this.analysis = snapshot.newAnalysis();
    this.open = open;
    this.core = core;
  }

  boolean isCore(Path file) {
    return core.holds(file);
  }

  Outline outline(Path file) {
    return outline(file, text(file));
  }

  private Outline outline(Path file, SourceText text) {
    return outlines.computeIfAbsent(
        file,
        key ->
            ObjectFile.isYaml(file.toString())
                ? YamlOutliner.of(analysis, text, yamlObject(file))
                : CoolOutliner.ofFile(analysis, text));
  }

  private @Nullable WorldObject yamlObject(Path file) {
    return isCore(file)
        ? analysis.vm().world().named(ObjectFile.key(ObjectFile.stem(file.toString())))
        : snapshot.yamlObject(file);
  }

  /** A file that cannot be read has that for its diagnostic, and nothing to find. */
  private SourceText text(Path file) {
    SourceText draft = open.get(file);
    try {
      return draft != null ? draft : SourceFile.readText(file);
    } catch (IOException unreadable) {
      return new SourceText(file.toString(), "");
    }
  }

  /** The files whose text passes a test: those of the folders, and then the core's. */
  List<Document> documents(Predicate<SourceText> test) {
    List<Path> files = new ArrayList<>(snapshot.files());
    files.addAll(snapshot.restsOnCore() ? core.files() : List.of());
    List<Document> documents = new ArrayList<>();
    for (Path file : files) {
      SourceText text = text(file);
      if (test.test(text)) {
        documents.add(new Document(file, outline(file, text)));
      }
    }
    return documents;
  }

  /** The files that may mention a name. YAML can spell it in other ways, so all of that may. */
  List<Document> documentsNaming(String key) {
    return documents(
        text -> ObjectFile.isYaml(text.name()) || !Names.occurrences(text.text(), key).isEmpty());
  }

  /** Every mention of a name, whatever it stands for. */
  List<Occurrence> occurrences(String key) {
    List<Occurrence> found = new ArrayList<>();
    for (Document document : documentsNaming(key)) {
      for (Mention mention : document.outline().mentions()) {
        if (mention.key().equals(key)) {
          found.add(new Occurrence(document.file(), document.outline(), mention));
        }
      }
    }
    return found;
  }

  /** Every mention of the same name that could stand for the same thing as this one. */
  List<Occurrence> namesakes(Occurrence of) {
    Mention name = of.mention();
    if (name.kind() != Mention.Kind.LOCAL) {
      return occurrences(name.key());
    }
    return of.outline().mentions().stream()
        .filter(mention -> mention.key().equals(name.key()))
        .map(mention -> new Occurrence(of.file(), of.outline(), mention))
        .toList();
  }
}
