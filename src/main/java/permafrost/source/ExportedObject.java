package permafrost.source;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Span;
import permafrost.value.ObjId;
import permafrost.world.WorldObject;

/** A COOL declaration that an export wrote. {@link ExportRecord} explains its bases. */
final class ExportedObject extends CoolObject {
  final ExportSeal seal;
  private final SourceFile file;
  private final ExportRecord last;
  private @Nullable Fingerprints asExported;

  ExportedObject(
      Installer installer, SourceFile file, ObjectOutline outline, ObjId id, ExportSeal seal) {
    super(installer, file.diagnostics(), outline, id);
    this.file = file;
    this.seal = seal;
    this.last = ExportRecord.of(installer.bases(), id);
  }

  boolean isUnedited() {
    return seal.textDigest().equals(file.digest);
  }

  /** Whether the file has both the text and the numbers that the export gave it. */
  private boolean isAsSealed() {
    return isUnedited() && !installer.clashes().wasRewritten(file);
  }

  /** The creation tag of the object that has this number here. */
  String localCreationTag() {
    return last.creationTag(installer.provenance(), id());
  }

  /** Whether this world wrote the file, as far as its seal tells. */
  boolean isOwnExport() {
    return seal.origin().equals(last.ownOrigin(installer.provenance()))
        && (id().id() == 0 || last.isAdopted() || seal.creationTag().equals(localCreationTag()));
  }

  /** Whether this world wrote the file and has not imported it since, so its seal is the base. */
  private boolean isOwnBase() {
    return seal.origin().equals(last.ownOrigin(installer.provenance()))
        && !last.sealDigest().equals(seal.textDigest());
  }

  boolean changesParents() {
    WorldObject object = installer.world.find(id());
    return object != null && !object.parents().equals(parents());
  }

  /** A file that was copied and given a new name still has the number of the original. */
  void warnIfNamedOtherwise(Identifier name) {
    WorldObject object = installer.world.find(id());
    if (object != null && !overwrites() && !object.equals(installer.world.named(name.key()))) {
      String message =
          "this is merged into %s, which is not called %s here".formatted(id(), name());
      diagnostics().warning(header(), message, "to make a new object, remove the 'with id' line");
    }
  }

  @Override
  public DefinitionDraft read(Definition live) {
    Attribution attribution = new Attribution(this);
    var draft =
        new DefinitionDraft(installer, diagnostics(), attribution.usualAuthor(), Definition.EMPTY);
    List<Expr> parents = parentNames();
    if (installer.world.find(id()) == null || parents.size() == parents().size()) {
      draft.readParents(parents);
    } else {
      Span span = parents.get(0).span();
      diagnostics()
          .warning(span, "a parent's name means nothing now", "the parents stay as they are");
      draft.setParents(live.parents(), span);
    }
    draft.read(attribution.withFacts());
    return draft;
  }

  @Override
  public Merge.Base base() {
    String ancestor = seal.homeVersion();
    if (isOwnBase()) {
      return new Merge.Base(asExported(), Fingerprints.NONE, true);
    }
    boolean comesHome =
        !last.isAdopted() && !seal.origin().isEmpty() && !last.ancestor().equals(ancestor);
    String base = !last.exists() || comesHome ? ancestor : last.fingerprints();
    return new Merge.Base(new Fingerprints(base), asExported(), true);
  }

  private Fingerprints asExported() {
    if (asExported == null) {
      asExported = new Fingerprints(seal.fingerprints());
    }
    return asExported;
  }

  @Override
  public void remember(Definition given, Set<String> conflicts) {
    boolean adopts = installer.isNew(id()) || installer.wasBare() || overwrites();
    if (installer.mode() == Mode.CHECK || (isAsSealed() && isOwnBase() && !adopts)) {
      return;
    }
    if (adopts) {
      installer.provenance().ensureWorldName();
    }
    boolean isWhole = conflicts.isEmpty();
    boolean isSealedVersion = isWhole && isAsSealed();
    String next =
        isSealedVersion ? seal.fingerprints() : base().fingerprints().updatedTo(given, conflicts);
    // A hand edit gets an origin of its own, or the world that made the object would take the next
    // export for one that it wrote itself, and skip the edit.
    String origin = isSealedVersion ? seal.origin() : Fingerprints.digest(next);
    // After a conflict the ancestor stays, since the file was not wholly merged.
    String earlier = last.exists() ? last.ancestor() : next;
    boolean isAdopted = adopts || last.isAdopted();
    new ExportRecord(
            seal.textDigest(),
            next,
            isWhole ? file.digest : "",
            isAdopted,
            isAdopted ? origin : "",
            isWhole ? seal.homeVersion() : earlier,
            adopts ? seal.creationTag() : last.creationTag())
        .store(installer.bases(), id());
  }

  @Override
  public boolean wasExported(Part part) {
    return isUnedited() || asExported().has(part.key(), part);
  }

  @Override
  public boolean overwrites() {
    return installer.clashes().replaced().contains(id());
  }

  @Override
  public boolean isPartial() {
    return false;
  }

  @Override
  public boolean isHandWritten() {
    return false;
  }

  @Override
  boolean takesNumberOfBundled() {
    return false;
  }
}
