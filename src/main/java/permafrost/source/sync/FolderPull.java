package permafrost.source.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.source.Report;
import permafrost.source.SyncBase;
import permafrost.value.ObjId;

/**
 * Brings a folder up to date with a server, declaration by declaration. One that has an edit which
 * the world lacks is never touched. Nothing is written until the server has said all. Use it once.
 */
public final class FolderPull {

  private final Remote remote;
  private final Path folder;
  private final BaseFolder bases;
  private final boolean takesValues;
  private final Map<ObjId, ListedObject> listed = new LinkedHashMap<>();

  /** The objects that some file declares. */
  private final Set<ObjId> declared = new HashSet<>();

  private final List<String> problems = new ArrayList<>();
  private boolean isClean = true;
  private int written;
  private int removed;
  private int withOtherValues;

  /**
   * @param takesValues whether the values that play has changed are wanted too
   */
  public FolderPull(Remote remote, Path folder, boolean takesValues) {
    this.remote = remote;
    this.folder = folder;
    this.bases = new BaseFolder(folder, remote);
    this.takesValues = takesValues;
  }

  public SyncReport run() throws IOException {
    Files.createDirectories(Files.isDirectory(folder) ? folder.toRealPath() : folder);
    List<LocalFile> files = LocalFile.under(folder, bases);
    for (ListedObject object : remote.list()) {
      listed.put(object.id(), object);
      if (object.isTooBig()) {
        leftUndone(object.id() + " is too big to pull");
      }
    }
    Map<Declaration, ReadAnswer> updates = askAbout(files);
    List<ListedObject> missing = missing(files);
    List<Row> questions = missing.stream().map(object -> Row.of(object.id().id(), "")).toList();
    List<ReadAnswer> additions = remote.read(questions, takesValues);
    for (LocalFile file : files) {
      update(file, updates);
    }
    for (int i = 0; i < missing.size(); i++) {
      add(missing.get(i), additions.get(i));
    }
    bases.noteOwner();
    return new SyncReport(problems, summary(), isClean);
  }

  /** The server's answer for each declaration that is out of date, or may have been edited. */
  private Map<Declaration, ReadAnswer> askAbout(List<LocalFile> files) throws IOException {
    List<Declaration> asked = new ArrayList<>();
    List<Row> questions = new ArrayList<>();
    for (LocalFile file : files) {
      for (Declaration declaration : file.soundDeclarations()) {
        SyncBase base = declaration.uneditedBase();
        if (base != null) {
          declared.add(base.object());
        }
        if (base == null || isOutOfDate(base)) {
          asked.add(declaration);
          Object id = base == null ? "" : base.object().id();
          questions.add(Row.of(id, declaration.text()).with(declaration.bases()));
        }
      }
    }
    List<ReadAnswer> answers = remote.read(questions, takesValues);
    Map<Declaration, ReadAnswer> updates = new HashMap<>();
    for (int i = 0; i < asked.size(); i++) {
      ReadAnswer answer = answers.get(i);
      updates.put(asked.get(i), answer);
      if (answer.object() != null) {
        declared.add(answer.object());
      }
    }
    return updates;
  }

  private boolean isOutOfDate(SyncBase base) {
    ListedObject object = listed.get(base.object());
    if (object == null || object.isTooBig()) {
      return false;
    }
    boolean hasOtherValues = !object.values().equals(base.values());
    boolean hasOtherDesign =
        !object.design().equals(base.design()) || !object.key().equals(base.key());
    if (hasOtherValues && !hasOtherDesign && !takesValues) {
      withOtherValues++;
    }
    // No digest covers where an object is, so only the server can say whether that has changed.
    return hasOtherDesign || takesValues;
  }

  /** The objects that need a file. One that has been here may be in a file that does not parse. */
  private List<ListedObject> missing(List<LocalFile> files) throws IOException {
    List<LocalFile> broken = files.stream().filter(LocalFile::isBroken).toList();
    Set<String> inBrokenFiles = new HashSet<>();
    broken.forEach(file -> file.declarations().forEach(each -> inBrokenFiles.add(each.key())));
    List<ListedObject> missing = new ArrayList<>();
    for (ListedObject object : listed.values()) {
      String key = object.key();
      boolean mayBeHere =
          inBrokenFiles.contains(key) || (!broken.isEmpty() && !bases.of(key).isEmpty());
      if (object.deservesFile() && !declared.contains(object.id()) && !mayBeHere) {
        missing.add(object);
      }
    }
    return missing;
  }

  private void update(LocalFile file, Map<Declaration, ReadAnswer> updates) throws IOException {
    if (file.isBroken()) {
      leftUndone(file.path() + " has syntax errors, so it is left as it is");
      return;
    }
    Map<Declaration, String> newTexts = new HashMap<>();
    Map<Declaration, SyncBase> newBases = new HashMap<>();
    for (Declaration declaration : file.declarations()) {
      ReadAnswer answer = updates.get(declaration);
      SyncBase base = declaration.uneditedBase();
      if (answer != null && answer.newBase() != null) {
        String text = answer.newText().isEmpty() ? declaration.text() : answer.newText();
        boolean isPulled = base != null && base.wasPulled();
        newBases.put(declaration, answer.newBase().forText(Declaration.digestOf(text), isPulled));
        if (!answer.newText().isEmpty()) {
          newTexts.put(declaration, text);
        }
      } else if (answer != null) {
        noteEdit(file, declaration, answer);
      } else if (base != null && !listed.containsKey(base.object())) {
        if (base.wasPulled()) {
          newTexts.put(declaration, "");
        } else {
          warnOfLoss(file, declaration);
        }
      }
    }
    if (newTexts.isEmpty() || file.rewrite(newTexts)) {
      noteRewritten(newTexts, newBases);
    } else {
      leftUndone(file.path() + " was saved during the pull, so it is left as it is");
    }
  }

  /** What a person wrote stays, since it may be the only copy. */
  private void warnOfLoss(LocalFile file, Declaration declaration) {
    String warning = "%s: warning: %s is gone from the world; delete it, or push it with --reset";
    problems.add(warning.formatted(file.path(), declaration.key()));
  }

  private void noteRewritten(Map<Declaration, String> newTexts, Map<Declaration, SyncBase> newBases)
      throws IOException {
    for (Map.Entry<Declaration, String> entry : newTexts.entrySet()) {
      bases.remove(entry.getKey().key());
      if (entry.getValue().isEmpty()) {
        removed++;
      } else {
        written++;
      }
    }
    for (SyncBase base : newBases.values()) {
      bases.put(base);
    }
  }

  /** An unpushed edit is in the way only if the world has something new for that object too. */
  private void noteEdit(LocalFile file, Declaration declaration, ReadAnswer answer) {
    ListedObject object = answer.object() == null ? null : listed.get(answer.object());
    String edit = "%s: %s has edits that were not pushed".formatted(file.path(), declaration.key());
    if (object == null
        || declaration.bases().stream().anyMatch(base -> base.design().equals(object.design()))) {
      problems.add(edit);
    } else {
      leftUndone(edit + ", so it is left as it is; push, and then pull again");
    }
  }

  private void add(ListedObject object, ReadAnswer answer) throws IOException {
    if (answer.newBase() == null) {
      return; // It has gone since it was listed.
    }
    Path file = folder.resolve(object.fileName());
    String text = answer.newText();
    SyncBase base = answer.newBase().forText(Declaration.digestOf(text), /* isPulled= */ true);
    try {
      Files.write(file, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
      bases.put(base);
      written++;
    } catch (FileAlreadyExistsException taken) {
      String problem = "%s is in the way of the file of %s; rename it, and pull again";
      leftUndone(problem.formatted(file, object.id()));
    }
  }

  private void leftUndone(String problem) {
    problems.add(problem);
    isClean = false;
  }

  private List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add("%s written, %d removed.".formatted(Report.count(written, "object"), removed));
    if (withOtherValues > 0) {
      lines.add(
          "Play has changed variables of %s; --values takes those too."
              .formatted(Report.count(withOtherValues, "object")));
    }
    if (declared.isEmpty()) {
      lines.add("To make an object, push a file that says: object " + remote.ownerName + ".NAME");
    }
    return lines;
  }
}
