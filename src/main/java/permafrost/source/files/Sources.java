package permafrost.source.files;

import static permafrost.value.ErrorCode.E_FILE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.source.history.History;
import permafrost.value.CoolError;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The way in and out of one world for source files. Making one also starts the world's history. It
 * is for the world's thread, and but for {@link #run}, for when no task is running.
 */
public final class Sources {
  private final Vm vm;
  private final World world;
  private final Clauses clauses;
  private final Bases bases;
  private final History history;
  private @Nullable Bundle core;

  /** The given clauses carry facts that later layers hold, such as the name of an account. */
  public Sources(Vm vm, List<Clause> moreClauses) {
    this.vm = vm;
    this.world = vm.world();
    this.clauses = new Clauses(vm, moreClauses);
    this.bases = new Bases(world);
    this.history = History.start(vm);
  }

  /** Whether nothing has been put in this world yet. */
  public boolean isBare() {
    return world.nextId() == 1 && clauses.define(world.system()).parts().isEmpty();
  }

  /** Gives a bare world the core, and perhaps the demo, in one transaction. */
  public void installBundled(boolean withDemo) {
    addBundled(withDemo);
    world.transaction().commit();
  }

  private void addBundled(boolean withDemo) {
    requireSound(history.unrecorded(this::mergeCore));
    if (withDemo) {
      requireSound(seed(Mode.DEMO, Bundle.demo().parse()));
    }
  }

  /** What a world starts with is no part of its history. */
  private Report seed(Mode mode, List<SourceFile> files) {
    return history.unrecorded(() -> run(mode, world.system(), files));
  }

  private static void requireSound(Report report) {
    if (report.errors() > 0) {
      throw new CoolError(
          E_FILE, "the bundled source is broken:\n" + String.join("\n", report.problems()));
    }
  }

  /** Whether this server's core is another than the one last merged. It parses nothing. */
  public boolean coreIsOutdated() {
    return !core().version().equals(bases.coreVersion());
  }

  /** What {@link #upgradeCore} would report. It changes nothing. */
  public Report tryCore() {
    long firstNewId = world.nextId();
    Transaction.Savepoint savepoint = world.transaction().savepoint();
    try {
      return history.unrecorded(this::mergeCore);
    } finally {
      world.transaction().rollback(savepoint);
      world.takeBackIdsFrom(firstNewId);
    }
  }

  /** Merges this server's core into the world, keeping local edits, and commits. */
  public Report upgradeCore() {
    Report report = mergeCore();
    world.transaction().commit();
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

  private Report mergeCore() {
    Report report = run(Mode.CORE, world.system(), core().parse());
    if (report.errors() == 0) {
      bases.setCoreVersion(core().version());
    }
    return report;
  }

  /** Imports files and commits. */
  public Report importFiles(List<SourceFile> files, Mode mode) {
    Report report = run(mode, world.system(), files);
    world.transaction().commit();
    return report;
  }

  /**
   * Makes a bare world from files: from them alone if they hold a whole world, or else on top of
   * the core and perhaps the demo. Commits only if there are no errors; otherwise the world is fit
   * for nothing.
   */
  public Report createFrom(List<SourceFile> files, Mode mode, boolean withDemo) {
    boolean isWhole = holdsWholeWorld(files);
    if (!isWhole) {
      addBundled(withDemo);
    }
    Report report = seed(isWhole ? Mode.RESET : mode, files);
    if (report.errors() == 0) {
      world.transaction().commit();
    }
    return report;
  }

  /** Whether the files have the {@code #0} of an export. */
  public static boolean holdsWholeWorld(List<SourceFile> files) {
    return files.stream()
        .flatMap(file -> file.objects().stream())
        .anyMatch(declaration -> Incoming.mark(declaration, Incoming.NEXT_ID) != null);
  }

  /** Writes every object under a folder. Refuses to lose edits there unless it is told to. */
  public ExportFolder.Counts export(Path folder, boolean overwritesEdits) throws IOException {
    return new Exporter(world, clauses).export(folder, overwritesEdits);
  }

  /** Names the one folder that world code can import from. */
  public void allowImportsFrom(Path folder) {
    vm.provide(ImportBuiltins.Folder.class, new ImportBuiltins.Folder(this, folder));
  }

  /** Imports files as part of the open transaction. */
  Report run(Mode mode, WorldObject editor, List<SourceFile> files) {
    return new Importer(vm, clauses, mode, editor, files).run();
  }
}
