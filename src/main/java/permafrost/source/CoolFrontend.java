package permafrost.source;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.SourceText;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.TeamName;
import permafrost.world.World;

/** Settles which object each COOL declaration of an installation is about. */
final class CoolFrontend implements Installer.Frontend {
  final NumberClashes clashes;
  final TeamDeclarations teams;
  final Set<ObjId> installedAtOnce = new HashSet<>();

  private final Installer installer;
  private final ObjectInstaller objects;
  private final World world;
  private final Mode mode;
  private final NameResolver names;
  private final SourceFile.Queue waiting = new SourceFile.Queue();

  CoolFrontend(Installer installer, ObjectInstaller objects) {
    this.installer = installer;
    this.objects = objects;
    this.world = installer.world;
    this.mode = installer.mode();
    this.names = installer.names();
    this.clashes = new NumberClashes(installer);
    this.teams = new TeamDeclarations(installer);
  }

  /**
   * Installs a file without waiting for the others, if none of them can change its meaning. That is
   * so for an unedited export, which gives every number and type itself and is not checked.
   */
  boolean installAtOnce(SourceFile file) {
    ObjectOutline outline = file.objects.size() == 1 ? file.objects.get(0) : null;
    ObjId number = outline == null ? null : outline.number();
    if (outline == null || number == null || number.id() <= 0 || !mode.isImport()) {
      return false;
    }
    if (!(source(file, outline, number) instanceof ExportedObject exported)
        || !exported.isUnedited()
        || !file.diagnostics().isEmpty()
        || !exported.parentNames().stream().allMatch(names::isSettled)
        || exported.changesParents()
        || clashes.mayConcern(exported)
        || installedAtOnce.contains(number)) {
      return false;
    }
    names.reserve(number);
    noteNumber(outline);
    noteTeam(exported);
    proposeName(exported);
    installedAtOnce.add(world.reference(number.id()));
    objects.install(exported);
    if (!file.diagnostics().isEmpty()) {
      installer.report.include(file.diagnostics());
    }
    return true;
  }

  @Override
  public void read(SourceFile file) {
    if (file.objects.isEmpty()) {
      return;
    }
    waiting.add(file);
    for (ObjectOutline outline : file.objects) {
      ObjectDeclaration tree = outline.tree();
      if (tree != null && makesObjects() && world.system().equals(outline.number())) {
        names.expectSystemObject(tree);
        if (mode.isImport()) {
          readWorldClauses(tree, file.diagnostics());
        }
      }
    }
  }

  private boolean makesObjects() {
    return mode != Mode.ADD && mode != Mode.REPLACE;
  }

  /** What an export says of the world as a whole, which must be known before ids are given out. */
  private void readWorldClauses(ObjectDeclaration system, Diagnostics diagnostics) {
    Provenance provenance = installer.provenance();
    if (ObjectOutline.literal(system.clause(Clauses.NEXT_ID)) instanceof Long next) {
      long first = world.nextId();
      world.reserveIdsBelow(Math.min(next, World.MAX_ID));
      provenance.disownNumbersFrom(first);
    }
    Expr core = system.clause(Clauses.CORE);
    if (core != null && SourceFile.declinesCore(system) && !provenance.coreVersion().isEmpty()) {
      diagnostics.error(
          core.span(),
          "these files do without the bundled core, but this world has it",
          "import them into an empty data folder");
    } else if (core != null
        && provenance.coreVersion().isEmpty()
        && names.constant(core, diagnostics) instanceof CoolMap description) {
      description.forEach(provenance::restoreCore);
    }
  }

  @Override
  public void identify() {
    List<SourceFile> files = List.copyOf(waiting.files());
    waiting.files().clear();
    if (makesObjects()) {
      files.forEach(file -> file.numbers().forEach(names::reserve));
      files = mode.isImport() ? clashes.settle(files) : files;
      files.forEach(file -> file.objects.forEach(this::noteNumber));
    }
    if (!installer.report.build().hasNumberClashes()) {
      identifyAll(files, outline -> outline.teamName() == null);
      // Only now is it known what the first halves of these names stand for.
      identifyAll(files, outline -> outline.teamName() != null);
    }
  }

  private void identifyAll(List<SourceFile> files, Predicate<ObjectOutline> isDue) {
    for (SourceFile file : files) {
      file.objects.stream().filter(isDue).forEach(outline -> identify(file, outline));
    }
  }

  private void noteTeam(CoolObject source) {
    if (mode.isImport() && (source.outline.declaresTeam() || names.isTeam(source.id()))) {
      names.expectTeam(source.id(), source.tree());
    }
  }

  private void noteNumber(ObjectOutline outline) {
    ObjId number = outline.number();
    Identifier name = outline.systemName();
    ObjectDeclaration tree = outline.tree();
    if (number != null && name != null) {
      names.declare(name.key(), number);
    } else if (tree != null && world.system().equals(number)) {
      // Again, since the objects that it names may have been renumbered.
      names.expectSystemObject(tree);
    }
  }

  private void identify(SourceFile file, ObjectOutline outline) {
    Diagnostics diagnostics = file.diagnostics();
    Identifier name = outline.systemName();
    if (mode == Mode.CORE && name != null) {
      matchCore(name);
    }
    ObjId id = idOf(outline, diagnostics);
    if (id == null) {
      return;
    }
    CoolObject source = source(file, outline, id);
    if (!mode.isImport() || !isRefused(source)) {
      noteTeam(source);
      proposeName(source);
      installer.add(source);
    }
  }

  private @Nullable ObjId idOf(ObjectOutline outline, Diagnostics diagnostics) {
    Identifier name = outline.systemName();
    TeamName teamName = outline.teamName();
    if (!makesObjects()) {
      return names.object(outline.name(), diagnostics);
    } else if (name != null && teamName != null && outline.number() == null) {
      return teams.identify(name, teamName, diagnostics);
    }
    return names.identify(outline.name(), diagnostics);
  }

  private CoolObject source(SourceFile file, ObjectOutline outline, ObjId id) {
    ExportSeal seal = outline.seal();
    if (seal != null && mode.isImport() && (outline.number() != null || seal.isFor(id))) {
      return new ExportedObject(installer, file, outline, id, seal);
    }
    FolderOwner owner = file.owner();
    return owner != null && owner.isIn(world)
        ? new PulledObject(installer, file.diagnostics(), outline, id, owner.id())
        : new CoolObject(installer, file.diagnostics(), outline, id);
  }

  /** The core means the object that it made under a name, whatever that name has come to mean. */
  private void matchCore(Identifier name) {
    ObjId known = installer.provenance().coreObject(name.key());
    if (known != null) {
      names.declare(name.key(), known);
    }
  }

  /** Reports a declaration that an import cannot take. Only {@code #0} may have several. */
  private boolean isRefused(CoolObject source) {
    ObjId id = source.id();
    List<ObjectSource> earlier = installer.pendingFor(id);
    if (id.id() == 0) {
      return false;
    } else if (!earlier.isEmpty() || installedAtOnce.contains(id)) {
      String first = earlier.isEmpty() ? "in its exported file" : "at " + where(earlier.get(0));
      source.error(source.name() + " is declared twice", "the first is " + first);
      return true;
    } else if (source.takesNumberOfBundled()) {
      source.error(
          id + " is already an object of the core or the demo",
          "give yours a $name, or use the $name of that one");
      return true;
    }
    return false;
  }

  private static String where(ObjectSource source) {
    SourceText text = source.diagnostics().source();
    return text.name() + ":" + text.line(source.header().start());
  }

  /** Asks for the object's $name, unless an unedited export would restore one that was removed. */
  private void proposeName(CoolObject source) {
    Identifier name = source.outline.systemName();
    if (name == null || !makesObjects()) {
      return;
    }
    ObjId id = source.id();
    if (source instanceof ExportedObject exported) {
      exported.warnIfNamedOtherwise(name);
      boolean isRestored = exported.overwrites() || (mode.resets() && world.find(id) == null);
      if (exported.isUnedited() && !installer.isNew(id) && !isRestored) {
        return;
      }
    }
    TeamName teamName = source.outline.teamName();
    if (teamName != null) {
      teams.propose(teamName, source);
    } else {
      names.propose(name.text(), id, /* replacesDestroyed= */ false);
    }
  }
}
