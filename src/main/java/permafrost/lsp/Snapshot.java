package permafrost.lsp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.game.Assembly;
import permafrost.lang.Diagnostic;
import permafrost.lang.SourceText;
import permafrost.source.ParallelMap;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.files.PulledFolders;
import permafrost.source.files.SourceChecker;
import permafrost.source.files.SourceFiles;
import permafrost.source.files.SourceFiles.Found;
import permafrost.vm.Vm;
import permafrost.world.WorldObject;

/**
 * A world that holds the core and some folders, installed as {@code check} does it, and the
 * problems that were found. One thread uses it at a time.
 */
final class Snapshot {
  private final SourceChecker checker;
  private final Vm vm;
  private final List<Path> folders;
  private final PulledFolders pulledFolders = new PulledFolders();
  private final Map<Path, Found> files = new TreeMap<>();
  private final Map<Path, List<Diagnostic>> problems = new HashMap<>();

  /** The editor's texts that went in, in place of what the files hold. */
  private final Map<Path, SourceText> drafts;

  Snapshot(Assembly empty, List<Path> folders, Map<Path, SourceText> drafts) throws IOException {
    this.checker = empty.sources().checker();
    this.vm = empty.machine().vm();
    this.folders = folders;
    this.drafts = new HashMap<>(drafts);
    for (Found found : SourceFiles.find(folders.stream().filter(Files::isDirectory).toList())) {
      files.put(found.file(), found);
    }
    drafts.keySet().forEach(file -> files.computeIfAbsent(file, this::place));
    Iterable<List<SourceFile>> read =
        () -> new ParallelMap<>(files.values(), Found::size, this::read);
    Iterator<SourceFile> all =
        StreamSupport.stream(read.spliterator(), false).flatMap(List::stream).iterator();
    checker.inspect(all).forEach(report -> problems.putAll(problemsIn(report)));
  }

  /** A file that is open but was not found, as one that is new or in another folder. */
  private Found place(Path file) {
    Path folder =
        folders.stream().filter(file::startsWith).findFirst().orElse(file.resolveSibling(""));
    return new Found(folder, folder.relativize(file).toString().replace('\\', '/'), 0);
  }

  private List<SourceFile> read(Found found) {
    SourceText draft = drafts.get(found.file());
    return pulledFolders.withOwner(
        found.file(),
        draft == null ? SourceFiles.read(found) : SourceFiles.parse(found.path(), draft));
  }

  private Map<Path, List<Diagnostic>> problemsIn(Report report) {
    Map<Path, List<Diagnostic>> found = new HashMap<>();
    for (var text : report.texts()) {
      Path file = Path.of(text.source().name());
      if (files.containsKey(file)) {
        found.computeIfAbsent(file, first -> new ArrayList<>()).addAll(text.all());
      }
    }
    return found;
  }

  /**
   * Installs one text over the rest, unless it is there already, and says whether it did. That is
   * quick, but what the text means for other files shows only in the next snapshot.
   */
  boolean update(Path file, SourceText draft) {
    SourceText installed = drafts.put(file, draft);
    if (installed != null && installed.text().equals(draft.text())) {
      return false;
    }
    Report report = checker.inspectAgain(read(files.computeIfAbsent(file, this::place)).iterator());
    problems.put(file, problemsIn(report).getOrDefault(file, List.of()));
    return true;
  }

  Set<Path> files() {
    return files.keySet();
  }

  Map<Path, List<Diagnostic>> problems() {
    return problems;
  }

  /** False for folders that hold a whole world, such as an export. */
  boolean restsOnCore() {
    return checker.wasCheckedOnCore();
  }

  /** Whoever has the files may read all of them. */
  Analysis newAnalysis() {
    return new Analysis(vm, vm.world().system());
  }

  @Nullable WorldObject yamlObject(Path file) {
    return checker.yamlObjectFrom(file);
  }
}
