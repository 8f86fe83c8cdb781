package permafrost.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Analysis;
import permafrost.analysis.CallChecker;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The one way from source to live objects. An installer serves for one installation, which is all
 * or nothing, and has five steps:
 *
 * <ol>
 *   <li>The {@link Frontend} of each language reads its files.
 *   <li>Each identifies the objects that its texts are about, and gives new ones their numbers, so
 *       that texts can name each other in any order.
 *   <li>{@link ObjectInstaller} merges each {@link ObjectSource} into its object, parents first.
 *   <li>The {@code with} clauses are set, now that all the objects they name exist.
 *   <li>The changes are left in the open transaction or, after any error, undone.
 * </ol>
 */
public final class Installer {
  /** Turns the files of one language into {@linkplain #add sources}. */
  public interface Frontend {
    /** Takes a file, if it is in this language. */
    void read(SourceFile file);

    /** Adds a source for each object that was read. */
    void identify();

    /** Does what needs every object to be in place. */
    default void finish() {}
  }

  final Vm vm;
  final World world;
  final List<Clause> clauses;
  final Analysis analysis;
  final CallChecker calls;
  final Report.Builder report = new Report.Builder();
  private final Mode mode;
  private final WorldObject editor;
  private final NameResolver names;
  private final long firstNewId;
  private final ObjectInstaller objects;
  private final CoolFrontend cool;

  /** The sources that are still to be installed. */
  private final Map<ObjId, List<ObjectSource>> pending = new LinkedHashMap<>();

  private boolean keepsMistakes;

  /**
   * @param editor who asks for this, and whose rights it has
   * @param clauses those that the text may have; only an import or a push has any
   */
  public Installer(Vm vm, Mode mode, WorldObject editor, List<Clause> clauses) {
    this.vm = vm;
    this.world = vm.world();
    this.mode = mode;
    this.editor = editor;
    this.clauses = clauses;
    names = new NameResolver(world, mode.isImport() ? Long.MAX_VALUE : vm.limits().valueSize());
    firstNewId = world.nextId();
    analysis = new Analysis(vm, editor);
    calls = new CallChecker(analysis);
    objects = new ObjectInstaller(this);
    cool = new CoolFrontend(this, objects);
  }

  /** Loads a program as {@code #0}, and so with a wizard's rights. */
  public static Report load(Vm vm, SourceFile file) {
    return new Installer(vm, Mode.LOAD, vm.world().system(), List.of()).install(file);
  }

  /**
   * Makes this leave the objects in the open transaction whatever their mistakes, so that an editor
   * can ask about them. They are not fit to run, so the transaction must never be committed.
   */
  public Installer keepingMistakes() {
    keepsMistakes = true;
    return this;
  }

  public Report install(SourceFile file, Frontend... besideCool) {
    return install(List.of(file).iterator(), besideCool);
  }

  /** Takes the files one by one, so that a big export need never be in memory all at once. */
  public Report install(Iterator<SourceFile> files, Frontend... besideCool) {
    List<Frontend> frontends = Stream.concat(Stream.of(cool), Stream.of(besideCool)).toList();
    Transaction.Savepoint savepoint = world.transaction().savepoint();
    boolean isKept = false;
    try {
      files.forEachRemaining(file -> read(file, frontends));
      objects.noteAllFilesRead();
      frontends.forEach(Frontend::identify);
      if (!report.build().hasNumberClashes()) {
        installAll();
        objects.finish();
        frontends.forEach(Frontend::finish);
        isKept = (keepsMistakes || isAccepted()) && release(savepoint);
      }
    } finally {
      if (!isKept) {
        world.transaction().rollback(savepoint);
        world.takeBackIdsFrom(firstNewId);
      }
    }
    return report.build();
  }

  private boolean isAccepted() {
    return mode != Mode.CHECK && !report.build().isRefused();
  }

  private void read(SourceFile file, List<Frontend> frontends) {
    if (!cool.installAtOnce(file)) {
      report.include(file.diagnostics());
      frontends.forEach(frontend -> frontend.read(file));
    }
  }

  private void installAll() {
    // First, since a file may give #0 a declaration of its own for a name that is new.
    installWithAncestors(world.system());
    names.publish();
    objects.checkCode();
    Iterator<ObjectSource> sources = pendingParsedAhead();
    while (sources.hasNext()) {
      installWithAncestors(sources.next().id());
      objects.checkCode();
    }
    cool.teams.publish();
  }

  private Iterator<ObjectSource> pendingParsedAhead() {
    return new ParallelMap<>(
        pending.values().stream().flatMap(List::stream).toList(),
        ObjectSource::unparsedLength,
        source -> {
          source.parse();
          return source;
        });
  }

  /** A depth-first walk, on a stack of its own since a chain of parents may be long. */
  private void installWithAncestors(ObjId start) {
    Set<ObjId> visited = new HashSet<>();
    Deque<ObjId> stack = new ArrayDeque<>(List.of(start));
    while (!stack.isEmpty()) {
      ObjId object = stack.element();
      if (visited.add(object)) {
        awaitedBy(object).stream().filter(each -> !visited.contains(each)).forEach(stack::push);
      } else {
        pendingFor(stack.pop()).forEach(objects::install);
        pending.remove(object);
      }
    }
  }

  /** The parents that an object's sources name or, if they name none, its present ancestors. */
  private List<ObjId> awaitedBy(ObjId id) {
    List<ObjId> awaited = new ArrayList<>();
    pendingFor(id).forEach(source -> awaited.addAll(source.parents()));
    WorldObject object = world.find(id);
    if (awaited.isEmpty() && object != null) {
      object.kind().ancestors().stream().filter(pending::containsKey).forEach(awaited::add);
    }
    return awaited;
  }

  private boolean release(Transaction.Savepoint savepoint) {
    try {
      if (mode.isImport()) {
        world.transaction().releaseUnchecked(savepoint);
      } else {
        world.transaction().release(savepoint);
      }
      return true;
    } catch (CoolError refusal) {
      report.error(String.valueOf(refusal.getMessage()));
      return false;
    }
  }

  /** Queues a source. Several sources for one object are installed in the order of adding. */
  public void add(ObjectSource source) {
    report.include(source.diagnostics());
    if (!mode.isImport()) {
      report.objects.add(source.id());
    }
    pending.computeIfAbsent(source.id(), id -> new ArrayList<>(1)).add(source);
  }

  /** The sources of an object that are still to be installed. */
  public List<ObjectSource> pendingFor(ObjId object) {
    return pending.getOrDefault(object, List.of());
  }

  /** Whether an exported COOL file of this installation is about an object. */
  public boolean hasExportOf(ObjId object) {
    return cool.installedAtOnce.contains(object)
        || pendingFor(object).stream().anyMatch(ExportedObject.class::isInstance);
  }

  /** Why an object, which may be still to make, cannot have this parent; or null if it can. */
  public @Nullable String parentRefusal(ObjId child, ObjId parentId, String parentName) {
    WorldObject parent = world.find(parentId);
    WorldObject object = world.find(child);
    // Parents go first, so one that is missing and still pending is waiting for its own child.
    boolean isCycle = parent == null ? pending.containsKey(parentId) : parent.isA(child);
    if (isCycle) {
      return "inheritance goes round in a cycle, so this object would be its own ancestor";
    } else if (parent == null) {
      return "there is no object " + parentName + " to be a parent";
    }
    boolean mayInherit =
        parent.status().published()
            || editor.controls(parent)
            || (object != null && object.parents().contains(parent));
    return mayInherit ? null : parentName + " is neither yours nor published";
  }

  /** Who owns the objects that this makes. */
  public WorldObject maker() {
    return mode.isImport() ? world.system() : editor;
  }

  /** Who writes the code that a text gives this object, where it names no author. */
  WorldObject authorOn(ObjId id) {
    WorldObject object = world.find(id);
    return object == null || mode.isImport() ? maker() : editor.authorOn(object);
  }

  /** Whether no object had this number before the installation. */
  public boolean isNew(ObjId object) {
    return object.id() >= firstNewId;
  }

  /** Whether the world had nothing but an empty {@code #0} before the installation. */
  boolean wasBare() {
    return firstNewId == 1;
  }

  /** What became of another world's objects whose numbers were taken here. */
  public NumberClashes clashes() {
    return cool.clashes;
  }

  TeamDeclarations teams() {
    return cool.teams;
  }

  public World world() {
    return world;
  }

  public Mode mode() {
    return mode;
  }

  public WorldObject editor() {
    return editor;
  }

  public NameResolver names() {
    return names;
  }

  /** Only a world that has source files has these, and only a merge needs them. */
  public MergeBases bases() {
    return vm.service(MergeBases.class);
  }

  public Report.Builder report() {
    return report;
  }

  Provenance provenance() {
    return vm.service(Provenance.class);
  }
}
