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
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import permafrost.source.Report;
import permafrost.source.SyncBase;
import permafrost.value.ObjId;

/**
 * Brings a folder up to date with a server, declaration by declaration. One that has an edit which
 * the world lacks is never touched. Nothing is written until the server has said all. Use it once.
 */
public final class FolderPull {
  /** With no separator and no leading dot, the name of a new file leads nowhere else. */
  private static final Pattern FILE_NAME = Pattern.compile("\\d[\\w-]{0,100}\\.cool");

  /** An object of the server's list. See {@link Operation#LIST}. */
  private record Listed(String key, String design, String values, String fileName) {}

  private final Remote remote;
  private final Path folder;
  private final BaseFolder bases;
  private final boolean takesValues;
  private final Map<ObjId, Listed> listed = new LinkedHashMap<>();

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
    readList();
    Map<Declaration, Row> updates = askAbout(files);
    List<ObjId> missing = missing(files);
    List<Row> additions = read(missing.stream().map(id -> Row.of(id.id(), "")).toList());
    for (LocalFile file : files) {
      update(file, updates);
    }
    for (int i = 0; i < missing.size(); i++) {
      add(missing.get(i), additions.get(i));
    }
    bases.noteOwner();
    return new SyncReport(problems, summary(), isClean);
  }

  private void readList() throws IOException {
    for (long after = 0; ; ) {
      List<Row> rows = remote.ask(Operation.LIST, after, List.of());
      Row next = Row.at(rows, 0);
      for (Row row : rows.subList(1, rows.size())) {
        Listed object = new Listed(row.text(1), row.text(2), row.text(3), row.text(4));
        if (!object.fileName().isEmpty() && !FILE_NAME.matcher(object.fileName()).matches()) {
          throw SyncFailure.malformed();
        } else if (object.design().isEmpty()) {
          leftUndone(row.id(0) + " is too big to pull");
        }
        listed.put(row.id(0), object);
      }
      if (next.text(0).isEmpty()) {
        return;
      } else if (next.number(0) <= after) {
        throw SyncFailure.malformed();
      }
      after = next.number(0);
    }
  }

  /** The server's answer for each declaration that is out of date, or may have been edited. */
  private Map<Declaration, Row> askAbout(List<LocalFile> files) throws IOException {
    List<Declaration> asked = new ArrayList<>();
    List<Row> questions = new ArrayList<>();
    for (LocalFile file : files) {
      for (Declaration declaration :
          file.isBroken() ? List.<Declaration>of() : file.declarations()) {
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
    List<Row> answers = read(questions);
    Map<Declaration, Row> updates = new HashMap<>();
    for (int i = 0; i < asked.size(); i++) {
      Row answer = answers.get(i);
      updates.put(asked.get(i), answer);
      if (!answer.text(0).isEmpty()) {
        declared.add(answer.id(0));
      }
    }
    return updates;
  }

  private boolean isOutOfDate(SyncBase base) {
    Listed object = listed.get(base.object());
    if (object == null || object.design().isEmpty()) {
      return false;
    }
    boolean hasOtherValues = !object.values().equals(base.values());
    boolean hasOtherDesign =
        !object.design().equals(base.design()) || !object.key().equals(base.key());
    withOtherValues += hasOtherValues && !hasOtherDesign && !takesValues ? 1 : 0;
    // No digest covers where an object is, so only the server can say whether that has changed.
    return hasOtherDesign || takesValues;
  }

  /** The objects that need a file. One that has been here may be in a file that does not parse. */
  private List<ObjId> missing(List<LocalFile> files) throws IOException {
    Set<String> doubtful = new HashSet<>();
    boolean isAnyBroken = false;
    for (LocalFile file : files.stream().filter(LocalFile::isBroken).toList()) {
      file.declarations().forEach(declaration -> doubtful.add(declaration.key()));
      isAnyBroken = true;
    }
    List<ObjId> missing = new ArrayList<>();
    for (Map.Entry<ObjId, Listed> entry : listed.entrySet()) {
      String key = entry.getValue().key();
      boolean mayBeHere = doubtful.contains(key) || (isAnyBroken && !bases.of(key).isEmpty());
      if (!declared.contains(entry.getKey())
          && !mayBeHere
          && !entry.getValue().fileName().isEmpty()) {
        missing.add(entry.getKey());
      }
    }
    return missing;
  }

  /** Asks in as many requests as it takes, and gives an answer for each question. */
  private List<Row> read(List<Row> questions) throws IOException {
    List<Row> answers = new ArrayList<>();
    while (answers.size() < questions.size()) {
      List<Row> batch = remote.batchOf(questions.subList(answers.size(), questions.size()));
      List<Row> reply = remote.ask(Operation.READ, takesValues, batch);
      if (reply.isEmpty() || reply.size() > batch.size()) {
        throw SyncFailure.malformed();
      }
      answers.addAll(reply);
    }
    return answers;
  }

  private void update(LocalFile file, Map<Declaration, Row> updates) throws IOException {
    if (file.isBroken()) {
      leftUndone(file.path() + " has syntax errors, so it is left as it is");
      return;
    }
    Map<Declaration, String> newTexts = new HashMap<>();
    Map<Declaration, SyncBase> newBases = new HashMap<>();
    for (Declaration declaration : file.declarations()) {
      Row answer = updates.get(declaration);
      SyncBase base = declaration.uneditedBase();
      if (answer != null && answer.text(2).isEmpty()) {
        noteEdit(file, declaration, answer);
      } else if (answer != null) {
        String text = answer.text(1).isEmpty() ? declaration.text() : answer.text(1);
        boolean isPulled = base != null && base.wasPulled();
        newBases.put(declaration, answer.base(2).forText(Declaration.digestOf(text), isPulled));
        if (!answer.text(1).isEmpty()) {
          newTexts.put(declaration, text);
        }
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
      written += entry.getValue().isEmpty() ? 0 : 1;
      removed += entry.getValue().isEmpty() ? 1 : 0;
    }
    for (SyncBase base : newBases.values()) {
      bases.put(base);
    }
  }

  /** An unpushed edit is in the way only if the world has something new for that object too. */
  private void noteEdit(LocalFile file, Declaration declaration, Row answer) {
    Listed object = answer.text(0).isEmpty() ? null : listed.get(answer.id(0));
    String edit = "%s: %s has edits that were not pushed".formatted(file.path(), declaration.key());
    if (object == null
        || declaration.bases().stream().anyMatch(base -> base.design().equals(object.design()))) {
      problems.add(edit);
    } else {
      leftUndone(edit + ", so it is left as it is; push, and then pull again");
    }
  }

  private void add(ObjId id, Row answer) throws IOException {
    if (answer.text(2).isEmpty()) {
      return; // It has gone since it was listed.
    }
    Path file = folder.resolve(Objects.requireNonNull(listed.get(id)).fileName());
    String text = answer.text(1);
    SyncBase base = answer.base(2).forText(Declaration.digestOf(text), /* isPulled= */ true);
    try {
      Files.write(file, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
      bases.put(base);
      written++;
    } catch (FileAlreadyExistsException taken) {
      leftUndone(file + " is in the way of the file of " + id + "; rename it, and pull again");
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
