package permafrost.source.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.source.Clause;
import permafrost.source.Installer;
import permafrost.source.Mode;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.history.History;
import permafrost.source.yaml.YamlFrontend;
import permafrost.source.yaml.YamlOrigins;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Finds the mistakes in source files by installing them in a bare world that is thrown away. */
public final class SourceChecker {
  /** The core is numbered from here, clear of files that number their own objects. */
  private static final long FIRST_CORE_ID = 1_000_000_000;

  private final Sources sources;
  private final Vm vm;
  private final World world;
  private final List<Clause> clauses;
  private final History history;
  private final YamlOrigins yamlOrigins;

  SourceChecker(Sources sources, Vm vm, List<Clause> clauses) {
    this.sources = sources;
    this.vm = vm;
    this.world = vm.world();
    this.clauses = clauses;
    this.history = sources.history();
    this.yamlOrigins = vm.service(YamlOrigins.class);
  }

  /**
   * Tries files on a bare world, with the core unless they hold a whole world. They are tried
   * together, but a file that numbers its objects anew starts another program, with its own report.
   *
   * @param explanations gets each phrase of YAML, and the COOL that it became
   */
  public List<Report> check(Iterator<SourceFile> files, Consumer<String> explanations) {
    return check(files, explanations, this::newInstaller);
  }

  private List<Report> check(
      Iterator<SourceFile> files, Consumer<String> explanations, Supplier<Installer> installers) {
    SourceFile.Queue queue = new SourceFile.Queue();
    boolean isWhole = queue.takeUntilWholeWorld(files);
    if (!isWhole) {
      world.reserveIdsBelow(FIRST_CORE_ID);
      sources.prepareFor(queue.files(), /* withDemo= */ false);
      world.transaction().commit();
    }
    List<Report> reports = new ArrayList<>();
    while (queue.hasNext()) {
      Installer installer = installers.get();
      YamlFrontend yaml = new YamlFrontend(installer, yamlOrigins);
      Iterator<SourceFile> program = isWhole ? queue : nextProgram(queue);
      reports.add(history.unrecorded(() -> installer.install(program, yaml)));
      yaml.explanations().forEach(explanations);
    }
    return reports;
  }

  private Installer newInstaller() {
    return new Installer(vm, Mode.CHECK, world.system(), clauses);
  }

  /** Checks files, and leaves their objects for an editor to ask about. Never commit after this. */
  public List<Report> inspect(Iterator<SourceFile> files) {
    return check(files, explanation -> {}, () -> newInstaller().keepingMistakes());
  }

  /** Does the same for a file that has changed since, over the objects that are there. */
  public Report inspectAgain(Iterator<SourceFile> file) {
    Installer installer = newInstaller().keepingMistakes();
    YamlFrontend yaml = new YamlFrontend(installer, yamlOrigins);
    return history.unrecorded(() -> installer.install(file, yaml));
  }

  /** Whether a check has installed the core, since its files were no whole world. */
  public boolean wasCheckedOnCore() {
    return world.nextId() > FIRST_CORE_ID;
  }

  /** The object that was made from a YAML file on this machine, if any was. */
  public @Nullable WorldObject yamlObjectFrom(Path file) {
    return world.find(yamlOrigins.readFrom(file.toAbsolutePath().normalize().toString()));
  }

  private static SourceFile.Queue nextProgram(SourceFile.Queue files) {
    SourceFile.Queue program = new SourceFile.Queue();
    Set<ObjId> taken = new HashSet<>();
    while (files.hasNext()
        && files.files().element().numbers().stream().noneMatch(taken::contains)) {
      SourceFile file = files.next();
      file.numbers().stream().filter(number -> number.id() != 0).forEach(taken::add);
      program.add(file);
    }
    return program;
  }
}
