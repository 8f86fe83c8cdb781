package permafrost.source;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Span;
import permafrost.source.MergeBases.Kind;
import permafrost.value.ObjId;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.TeamName;
import permafrost.world.WorldObject;

/** A COOL declaration that a person wrote: typed in play, in a file, or in the core. */
class CoolObject implements ObjectSource {
  final Installer installer;
  final ObjectOutline outline;
  private final Diagnostics diagnostics;
  private final ObjId id;
  private volatile @Nullable ObjectDeclaration tree;

  CoolObject(Installer installer, Diagnostics diagnostics, ObjectOutline outline, ObjId id) {
    this.installer = installer;
    this.diagnostics = diagnostics;
    this.outline = outline;
    this.id = id;
  }

  @Override
  public ObjId id() {
    return id;
  }

  @Override
  public String name() {
    return diagnostics.source().text(header());
  }

  @Override
  public Diagnostics diagnostics() {
    return diagnostics;
  }

  @Override
  public Span header() {
    return outline.name().span();
  }

  void error(String message, String hint) {
    diagnostics.error(header(), message, hint);
  }

  @Override
  public int unparsedLength() {
    return outline.tree() == null ? outline.length() : 0;
  }

  @Override
  public void parse() {
    tree = outline.tree(diagnostics.source());
  }

  ObjectDeclaration tree() {
    if (tree == null) {
      parse();
    }
    return Objects.requireNonNull(tree);
  }

  /** The parents as they are written. */
  List<Expr> parentNames() {
    return Objects.requireNonNullElse(tree().parents(), List.of());
  }

  @Override
  public List<ObjId> parents() {
    return parentNames().stream().map(installer.names()::find).filter(Objects::nonNull).toList();
  }

  @Override
  public @Nullable DefinitionDraft read(Definition live) {
    Mode mode = installer.mode();
    Definition existing = isPartial() ? live : Definition.EMPTY;
    if (mode == Mode.REPLACE || mode == Mode.LOAD) {
      existing = new Definition(live.parts(Part.Field.class));
    }
    Attribution attribution = new Attribution(this);
    var draft = new DefinitionDraft(installer, diagnostics, attribution.usualAuthor(), existing);
    draft.readParents(parentNames());
    draft.read(attribution.withFacts());
    return mode == Mode.ADD ? draft : draft.placingVerbs();
  }

  @Override
  public @Nullable ObjId impliedOwner() {
    TeamName name = outline.teamName();
    return name == null ? null : installer.names().team(name);
  }

  /** Whether imported code that names no author is this owner's, when she owns the object. */
  boolean isWrittenBy(ObjId owner) {
    return installer.names().isTeam(owner);
  }

  @Override
  public Stream<Part.Code> unsignedCode(Definition given) {
    return new Attribution(this)
        .unsigned(given)
        .filter(code -> code.author().id() == 0 && !wasExported(code));
  }

  @Override
  public boolean isPartial() {
    Mode mode = installer.mode();
    if (!mode.isImport() || mode == Mode.CORE) {
      return mode == Mode.ADD;
    }
    return id.id() == 0 || isBundled() || hasParentsFromElsewhere();
  }

  private boolean hasParentsFromElsewhere() {
    WorldObject object = installer.world.find(id);
    return object != null
        && !object.parents().isEmpty()
        && parentNames().isEmpty()
        && !stored(Kind.WRITTEN).hasKey(Part.Parents.KEY);
  }

  @Override
  public boolean isHandWritten() {
    return !installer.mode().isBundled() && !isPartial();
  }

  /** Whether it has the number of a core or demo object, as COOL 2.2 files do by accident. */
  boolean takesNumberOfBundled() {
    return !installer.mode().isBundled()
        && outline.systemName() == null
        && isBundled()
        && installer.world.find(id) != null;
  }

  private boolean isBundled() {
    return installer.bases().has(id, Kind.BUNDLED);
  }

  @Override
  public Merge.Base base() {
    if (installer.mode() == Mode.CORE) {
      // A part that is as the last core offered it was taken to settle a conflict: no local edit.
      return new Merge.Base(stored(Kind.BUNDLED), stored(Kind.OFFERED), true);
    } else if (!installer.bases().has(id, Kind.WRITTEN)) {
      return new Merge.Base(stored(Kind.BUNDLED), Fingerprints.NONE, false);
    }
    // Any number of files may add to #0, so none removes anything from it.
    return new Merge.Base(stored(Kind.WRITTEN), stored(Kind.BUNDLED), id.id() != 0);
  }

  private Fingerprints stored(Kind kind) {
    return new Fingerprints(installer.bases().get(id, kind));
  }

  @Override
  public void remember(Definition given, Set<String> conflicts) {
    Mode mode = installer.mode();
    if (mode == Mode.LOAD) {
      numberLinesAsInText();
    }
    if (mode.isPlainCode() || mode == Mode.CHECK) {
      return;
    }
    MergeBases bases = installer.bases();
    String next = base().fingerprints().updatedTo(given, conflicts);
    if (mode == Mode.CORE || (mode == Mode.DEMO && !isBundled())) {
      bases.put(id, Kind.BUNDLED, next);
      bases.put(id, Kind.OFFERED, conflicts.isEmpty() ? "" : Fingerprints.of(given));
    } else if (id.id() == 0) {
      bases.put(id, Kind.WRITTEN, stored(Kind.WRITTEN).overlaidWith(new Fingerprints(next)));
    } else {
      bases.put(id, Kind.WRITTEN, next);
    }
    Identifier name = outline.systemName();
    if (mode == Mode.CORE && name != null) {
      installer.provenance().setCoreObject(name.key(), id);
    }
  }

  /** Makes tracebacks count the lines of the object's routines as this text does. */
  private void numberLinesAsInText() {
    Members members = installer.world.get(id).members();
    for (Member member : tree().members()) {
      if (member instanceof Member.Routine written) {
        Routine routine =
            (written.isState() ? members.states() : members.methods()).get(written.name().key());
        if (routine != null) {
          routine.startAtLine(diagnostics.source().line(written.span().start()));
        }
      }
    }
  }
}
