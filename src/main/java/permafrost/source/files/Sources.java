package permafrost.source.files;

import static permafrost.value.ErrorCode.E_FILE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.source.Clause;
import permafrost.source.Clauses;
import permafrost.source.FolderOwner;
import permafrost.source.Installer;
import permafrost.source.MergeBases;
import permafrost.source.Mode;
import permafrost.source.Provenance;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.history.History;
import permafrost.source.yaml.YamlFrontend;
import permafrost.source.yaml.YamlOrigins;
import permafrost.value.CoolError;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Imports and exports the source files of one world. Making one also starts the world's history.
 * Use it on the world's thread, while no task is running; only {@link #run} may be inside a task.
 */
public final class Sources {
  private static final Logger LOG = LoggerFactory.getLogger(Sources.class);

  private final Vm vm;
  private final World world;
  private final List<Clause> clauses;
  private final History history;
  private final Provenance provenance;
  private final YamlOrigins yamlOrigins;
  private final Kits kits;
  private @Nullable Bundle core;

  /** The given clauses carry facts that later layers hold, such as the name of an account. */
  public Sources(Vm vm, List<Clause> moreClauses) {
    this.vm = vm;
    this.world = vm.world();
    this.clauses = Clauses.of(vm, moreClauses);
    this.history = History.start(vm);
    MergeBases bases = new MergeBases(world);
    provenance = new Provenance(world, bases);
    yamlOrigins = new YamlOrigins(world);
    kits = new Kits(this, world, provenance);
    vm.services().add(bases, provenance, yamlOrigins, kits);
  }

  /**
   * Readies a stored world for use, before any object is made in it: migrates what an earlier
   * release stored, and draws a {@linkplain Provenance creation tag}. The next commit stores both.
   */
  public void open() {
    Migration.runIfNeeded(vm, clauses);
    provenance.drawCreationTag();
  }

  /** Gives a bare world the core, and perhaps the demo, in one transaction. */
  public void installBundled(boolean withDemo) {
    addBundled(withDemo);
    world.transaction().commit();
  }

  private void addBundled(boolean withDemo) {
    long first = world.nextId();
    requireSound(mergeCore());
    if (withDemo) {
      addKit(Kits.ADVENTURE);
      requireSound(runUnrecorded(Mode.DEMO, Bundle.demo().parse()));
    }
    provenance.disownNumbersFrom(first);
  }

  private void addKit(String name) {
    requireSound(kits.merge(name));
  }

  /**
   * What a world starts with, or gets from a newer jar, is no part of its history. It is so much
   * that it would push out what people have changed.
   */
  Report runUnrecorded(Mode mode, Iterator<SourceFile> files) {
    return history.unrecorded(() -> run(mode, world.system(), files));
  }

  private static void requireSound(Report report) {
    if (report.isRefused()) {
      throw new CoolError(
          E_FILE, "the bundled source is broken:\n" + String.join("\n", report.problems()));
    }
  }

  /** Whether the world has the bundled core, but another than this server's. It parses nothing. */
  public boolean coreIsOutdated() {
    String version = provenance.coreVersion();
    return version.isEmpty() ? Migration.hasOldCore(world) : !core().version().equals(version);
  }

  /** What {@link #upgradeCore} would report. It changes nothing. */
  public Report tryCore() {
    long firstNewId = world.nextId();
    Transaction.Savepoint savepoint = world.transaction().savepoint();
    try {
      return mergeCore();
    } finally {
      world.transaction().rollback(savepoint);
      world.takeBackIdsFrom(firstNewId);
    }
  }

  /** Merges this server's core into the world, keeping local edits, and commits. */
  public Report upgradeCore() {
    Report report = mergeCore();
    world.transaction().commit();
    coreNames()
        .substitutes()
        .forEach((name, here) -> LOG.info("The core's ${} is ${} in this world.", name, here));
    return report;
  }

  /** Takes another core than the bundled one for this server's. */
  public void useCore(Bundle other) {
    core = other;
  }

  private Bundle core() {
    if (core == null) {
      core = Bundle.core();
    }
    return core;
  }

  CoreNames coreNames() {
    return new CoreNames(core(), world, provenance);
  }

  private Report mergeCore() {
    open();
    Report report = runUnrecorded(Mode.CORE, coreNames().applyTo(core()).parse());
    if (!report.isRefused()) {
      provenance.setCoreVersion(core().version());
    }
    return report;
  }

  /** Imports files and commits. */
  public Report importFiles(Iterator<SourceFile> files, Mode mode) {
    Report report = run(mode, world.system(), files);
    world.transaction().commit();
    return report;
  }

  /**
   * Makes a bare world from files: from them alone if they hold a whole world, or else on top of
   * the core, any kit that they use, and perhaps the demo. Commits only if they are taken;
   * otherwise the world is fit for nothing.
   */
  public Report createFrom(Iterator<SourceFile> files, Mode mode, boolean withDemo) {
    SourceFile.Queue queue = new SourceFile.Queue();
    boolean isWhole = queue.takeUntilWholeWorld(files);
    if (!isWhole) {
      prepareFor(queue.files(), withDemo);
    }
    Report report = runUnrecorded(isWhole ? Mode.RESET : mode, queue);
    if (!report.isRefused()) {
      world.transaction().commit();
    }
    return report;
  }

  /**
   * Gives a bare world what files that are no whole world need. Pulled files keep the numbers of
   * the world that they came from, so the core is numbered after them.
   */
  void prepareFor(Collection<SourceFile> files, boolean withDemo) {
    Set<FolderOwner> owners = new LinkedHashSet<>();
    for (SourceFile file : files) {
      FolderOwner owner = file.owner();
      if (owner != null) {
        owners.add(owner);
        Stream.concat(Stream.of(owner.id()), file.numbers().stream())
            .filter(number -> number.id() < World.MAX_ID)
            .forEach(number -> world.reserveIdsBelow(number.id() + 1));
      }
    }
    addBundled(withDemo);
    kits.missingFor(files).forEach(this::addKit);
    owners.forEach(owner -> owner.addTo(world));
  }

  /** Writes every object under a folder. Refuses to lose edits there unless it is told to. */
  public ExportFolder.Counts export(Path folder, boolean overwritesEdits) throws IOException {
    return new Exporter(vm, clauses).export(folder, overwritesEdits);
  }

  public SourceChecker checker() {
    return new SourceChecker(this, vm, clauses);
  }

  public Kits kits() {
    return kits;
  }

  public History history() {
    return history;
  }

  /** Imports files as part of the open transaction. */
  Report run(Mode mode, WorldObject editor, Iterator<SourceFile> files) {
    Installer installer = new Installer(vm, mode, editor, clauses);
    return installer.install(files, new YamlFrontend(installer, yamlOrigins));
  }
}
