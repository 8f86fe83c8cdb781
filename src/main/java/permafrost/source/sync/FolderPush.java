package permafrost.source.sync;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import permafrost.sims.ObjectFile;
import permafrost.source.Mode;
import permafrost.source.SyncBase;
import permafrost.source.files.SourceFiles;
import permafrost.value.Styles;

/** Sends a server the edited files of a folder, and keeps their new bases. It writes no source. */
public final class FolderPush {
  private final Remote remote;
  private final Path folder;
  private final BaseFolder bases;

  public FolderPush(Remote remote, Path folder) {
    this.remote = remote;
    this.folder = folder;
    this.bases = new BaseFolder(folder, remote);
  }

  /**
   * Pushes once, as one transaction.
   *
   * @param only the files and folders to keep to, or none for all
   * @param policy {@link Mode#MERGE}, {@link Mode#FORCE} or {@link Mode#RESET}
   */
  public SyncReport run(List<Path> only, Mode policy) throws IOException {
    List<LocalFile> files = LocalFile.under(folder, bases);
    Map<String, Declaration> byKey = declarationsOf(files);
    List<String> problems = new ArrayList<>(yamlWarnings());
    List<Row> rows = new ArrayList<>();
    for (LocalFile file : files) {
      if ((policy.resets() || file.isEdited()) && isAmong(file.path(), only)) {
        List<SyncBase> known =
            file.declarations().stream().flatMap(Declaration::basesToSend).toList();
        rows.add(Row.of(file.path(), file.text()).with(known));
      }
    }
    if (rows.isEmpty()) {
      return new SyncReport(problems, List.of("Nothing to push."), true);
    }
    List<Row> reply = remote.ask(Operation.PUSH, policy, rows);
    bases.noteOwner();
    for (SyncBase base : Row.at(reply, 2).basesFrom(0)) {
      Declaration sent = byKey.get(base.key());
      if (sent != null) {
        SyncBase unedited = sent.uneditedBase();
        boolean isPulled = unedited != null && unedited.wasPulled();
        bases.put(base.forText(Declaration.digestOf(sent.text()), isPulled));
      }
    }
    for (SyncBase base : Row.at(reply, 3).basesFrom(0)) {
      bases.put(base.forText("", /* isPulled= */ false));
    }
    Row.at(reply, 1).cells().forEach(line -> problems.add(Styles.strip(line)));
    return report(reply.get(0), problems);
  }

  private static SyncReport report(Row outcome, List<String> problems) {
    List<String> summary = new ArrayList<>(List.of(Styles.strip(outcome.text(0))));
    boolean isRefused = outcome.isTrue(1);
    boolean hasConflicts = outcome.number(2) > 0;
    if (hasConflicts && !isRefused) {
      summary.add(
          "To take the files' side, push again with --force. To take the world's, move the file out"
              + " of the folder and pull.");
    }
    return new SyncReport(problems, summary, !isRefused && !hasConflicts);
  }

  /** The server sees only the edited files, so it could miss that a copy has kept its header. */
  private static Map<String, Declaration> declarationsOf(List<LocalFile> files) {
    Map<String, Declaration> declarations = new HashMap<>();
    Map<String, Path> places = new HashMap<>();
    for (LocalFile file : files) {
      for (Declaration declaration : file.soundDeclarations()) {
        declarations.put(declaration.key(), declaration);
        Path first = places.putIfAbsent(declaration.key(), file.path());
        if (first != null) {
          throw new SyncFailure(
              "%s is declared twice, in %s and in %s. Nothing was pushed."
                  .formatted(declaration.key(), first, file.path()));
        }
      }
    }
    return declarations;
  }

  private List<String> yamlWarnings() throws IOException {
    return SourceFiles.find(folder).stream()
        .filter(found -> ObjectFile.isYaml(found.path()))
        .map(found -> found.file() + ": warning: a push takes only COOL; paste YAML with @yaml")
        .toList();
  }

  private static boolean isAmong(Path file, List<Path> only) {
    Path whole = file.toAbsolutePath().normalize();
    return only.isEmpty()
        || only.stream().anyMatch(path -> whole.startsWith(path.toAbsolutePath().normalize()));
  }
}
