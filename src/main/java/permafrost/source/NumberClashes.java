package permafrost.source;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/**
 * Finds the exported objects whose numbers this world has given to other objects. Other files may
 * mention such a number too, so nothing is imported until each clash is settled: the file's object
 * either gets a new number, or takes the place of the world's.
 */
public final class NumberClashes {
  private final Installer installer;

  private final Set<ObjId> replaced = new HashSet<>();
  private final Set<SourceFile> rewritten = new HashSet<>();

  NumberClashes(Installer installer) {
    this.installer = installer;
  }

  private boolean mayRenumber() {
    return installer.mode() == Mode.RENUMBER || installer.provenance().hasRenumbered();
  }

  /** The number that an object of the exported files has here. */
  public ObjId numberHere(ObjId exported) {
    return Objects.requireNonNullElse(installer.provenance().meaningOf(exported), exported);
  }

  private boolean isRenumbered(ObjId exported) {
    return installer.provenance().meaningOf(exported) != null;
  }

  /** The objects that have given their places to another world's. */
  public Set<ObjId> replaced() {
    return replaced;
  }

  boolean wasRewritten(SourceFile file) {
    return rewritten.contains(file);
  }

  /** Whether a source has to wait until the clashes are settled. */
  boolean mayConcern(ExportedObject source) {
    return isRenumbered(source.id()) || (mayRenumber() && !source.isOwnExport()) || clashes(source);
  }

  private boolean clashes(ExportedObject source) {
    ObjId id = source.id();
    if (installer.isNew(id) || installer.mode() == Mode.CHECK || id.id() == 0) {
      return false;
    }
    WorldObject object = installer.world.find(id);
    String creationTag = source.localCreationTag();
    boolean wasNeverHere = object == null && creationTag.isEmpty();
    return !creationTag.equals(source.seal.creationTag()) && !wasNeverHere && !isNamesake(source);
  }

  /** Objects with one number are the same if they also share a {@code $name} or an account. */
  private boolean isNamesake(ExportedObject source) {
    Identifier name = source.outline.systemName();
    if (name != null && source.id().equals(installer.names().inWorld(name.key()))) {
      return true;
    }
    WorldObject object = installer.world.find(source.id());
    Clause accounts = Clauses.named(installer.clauses, Clauses.ACCOUNT);
    Object account = object == null || accounts == null ? null : accounts.read(object);
    Expr given = source.tree().clause(Clauses.ACCOUNT);
    return account != null && account.equals(ObjectOutline.literal(given));
  }

  /** Settles or reports each clash, and gives the files with the numbers that they have here. */
  List<SourceFile> settle(Collection<SourceFile> files) {
    Set<SourceFile> foreign = new HashSet<>();
    Set<ObjId> settled = new HashSet<>();
    for (SourceFile file : files) {
      for (ObjectOutline outline : file.objects) {
        ObjId number = outline.number();
        ExportSeal seal = outline.seal();
        if (number == null || seal == null) {
          continue;
        }
        ExportedObject source = new ExportedObject(installer, file, outline, number, seal);
        ObjId here = settle(source);
        if (here != null || (mayRenumber() && !source.isOwnExport())) {
          foreign.add(file);
        }
        // A folder may hold both worlds' files for a number. The other world's then counts.
        if (here != null || (isRenumbered(number) && !settled.contains(number))) {
          installer.provenance().setMeaningOf(number, here);
          settled.add(number);
        }
      }
    }
    return files.stream().map(file -> foreign.contains(file) ? rewrite(file) : file).toList();
  }

  /** Gives the object's number here, if that is another than its own. */
  private @Nullable ObjId settle(ExportedObject source) {
    ObjId number = source.id();
    String creationTag = source.seal.creationTag();
    ObjId here = installer.provenance().renumbered(creationTag, number);
    if (here == null && clashes(source)) {
      WorldObject ours = installer.world.find(number);
      if (installer.mode() == Mode.RENUMBER) {
        here = installer.names().newId();
        installer.provenance().setRenumbered(creationTag, number, here);
        installer.report.renumbered.put(number, here);
      } else if (installer.mode().textWins() && (ours == null || !ours.isPlayer())) {
        // Never a player, whose password would then open the other object.
        replaced.add(number);
        installer.bases().forget(number);
      } else {
        installer.report.add(Conflict.overObject(Conflict.Kind.NUMBER_TAKEN, source));
      }
    }
    return here;
  }

  /** The file with the new numbers wherever it mentions the old, in code too. */
  private SourceFile rewrite(SourceFile file) {
    if (file.diagnostics().hasErrors()) {
      return file;
    }
    SourceText source = file.diagnostics().source();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Span digits : Parser.objectNumbers(source)) {
      ObjId here = numberHere(new ObjId(Long.parseLong(source.text(digits))));
      text.append(source.text(), copied, digits.start()).append(here.id());
      copied = digits.end();
    }
    text.append(source.text(), copied, source.text().length());
    boolean keepsNumbers = file.numbers().stream().noneMatch(this::isRenumbered);
    if (keepsNumbers && source.text().contentEquals(text)) {
      return file;
    }
    SourceFile result =
        SourceFile.parse(file.path(), new SourceText(source.name(), text.toString()));
    result.digest = file.digest;
    for (int i = 0; i < result.objects.size(); i++) {
      result.objects.set(
          i, result.objects.get(i).renumbering(file.objects.get(i), this::numberHere));
    }
    rewritten.add(result);
    return result;
  }
}
