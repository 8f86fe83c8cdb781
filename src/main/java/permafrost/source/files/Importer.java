package permafrost.source.files;

import java.util.ArrayList;
import java.util.List;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.sims.ObjectFile;
import permafrost.source.Scope;
import permafrost.source.yaml.Realm;
import permafrost.source.yaml.YamlImport;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.vm.Vm;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * One import, under one savepoint. Every object gets its id; each is {@linkplain Arrival merged}
 * after its parents; then, with all of them there, their facts are set and their code is checked.
 */
final class Importer {
  /** What all the objects of one import share. */
  record Context(
      Vm vm,
      Mode mode,
      WorldObject editor,
      Scope scope,
      Bases bases,
      Clauses clauses,
      Conflicts conflicts,
      long firstNewId) {
    World world() {
      return vm.world();
    }
  }

  private final World world;
  private final Context context;
  private final List<SourceFile> files;
  private final Facts facts;
  private final List<Runnable> checks = new ArrayList<>();
  private final List<Diagnostics> reported = new ArrayList<>();
  private final List<String> explanations = new ArrayList<>();

  private final List<String> ahead = new ArrayList<>();
  private int created;
  private int changed;

  Importer(Vm vm, Clauses clauses, Mode mode, WorldObject editor, List<SourceFile> files) {
    this.world = vm.world();
    Scope scope = new Scope(world, Long.MAX_VALUE);
    this.context =
        new Context(
            vm, mode, editor, scope, new Bases(world), clauses, new Conflicts(), world.nextId());
    this.files = files;
    files.forEach(file -> reported.add(file.diagnostics()));
    this.facts = new Facts(context);
  }

  /** Leaves the changes in the open transaction, or none if there are errors. */
  Report run() {
    Transaction transaction = world.transaction();
    Transaction.Savepoint savepoint = transaction.savepoint();
    boolean kept = false;
    try {
      apply();
      Report report = report();
      kept = report.errors() == 0 && context.mode() != Mode.CHECK;
      return report;
    } finally {
      if (kept) {
        transaction.releaseUnchecked(savepoint);
      } else {
        transaction.rollback(savepoint);
        world.takeBackIdsFrom(context.firstNewId());
      }
    }
  }

  private void apply() {
    files.forEach(file -> file.objects().forEach(each -> readWorldMarks(each, file.diagnostics())));
    if (context.mode() == Mode.CORE) {
      files.forEach(file -> file.objects().forEach(each -> matchCore(each, file.diagnostics())));
    }
    List<Incoming> order = new Roster(context.scope(), files).parentsFirst();
    for (Incoming incoming : order) {
      reporting(incoming, () -> merge(incoming));
    }
    if (!order.isEmpty()) {
      reporting(order.get(order.size() - 1), context.scope()::publishNames);
    }
    facts.setAll();
    loadYaml();
    checks.forEach(Runnable::run);
  }

  /** YAML comes last, so it can inherit from COOL objects and be put in their rooms. */
  private void loadYaml() {
    List<SourceFile> yamlFiles = files.stream().filter(f -> ObjectFile.isYaml(f.path())).toList();
    if (yamlFiles.isEmpty()) {
      return;
    }
    Mode mode = context.mode();
    Realm realm = mode == Mode.CORE ? Realm.CORE : mode == Mode.DEMO ? Realm.DEMO : Realm.IMPORTED;
    var terms = new YamlImport.Terms(realm, context.editor(), mode.fileWins(), ticks -> {});
    YamlImport yaml = new YamlImport(context.vm(), terms, SourceFiles::text);
    yamlFiles.forEach(file -> yaml.add(file.path(), file.diagnostics()));
    yaml.run();
    reported.addAll(yaml.fetched());
    created += yaml.created();
    changed += yaml.changed();
    context.conflicts().add(yaml.conflicts());
    if (mode == Mode.CHECK) {
      yaml.translations().forEach(translation -> explanations.addAll(translation.explain()));
    }
  }

  /** A new object of the core must not be merged into one of the world's that has its name. */
  private void matchCore(ObjectDeclaration declaration, Diagnostics diagnostics) {
    if (declaration.name() instanceof Expr.SystemName system) {
      String key = system.name().key();
      ObjId known = context.bases().coreObject(key);
      boolean isUpgrade = !context.bases().coreVersion().isEmpty();
      if (known == null && isUpgrade && world.named(key) != null) {
        known = context.scope().newId();
        String message = "this name is taken, so the core's object is only " + known;
        context.conflicts().report(diagnostics, system.span(), message);
      }
      if (known != null) {
        context.scope().declare(key, known);
      }
    }
  }

  private void merge(Incoming incoming) {
    Arrival arrival = new Arrival(context, incoming, facts, checks);
    Arrival.Outcome outcome = arrival.merge();
    created += outcome == Arrival.Outcome.CREATED ? 1 : 0;
    changed += outcome == Arrival.Outcome.CHANGED ? 1 : 0;

    if (arrival.isAhead()) {
      ahead.add(incoming.name());
    }
  }

  /** What an export says of the world as a whole, which must be known before ids are given out. */
  private void readWorldMarks(ObjectDeclaration declaration, Diagnostics diagnostics) {
    if (Incoming.literalMark(declaration, Incoming.NEXT_ID) instanceof Long next) {
      world.reserveIdsBelow(Math.min(next, World.MAX_ID));
    }
    Expr core = Incoming.mark(declaration, Incoming.CORE);
    if (core != null
        && context.bases().coreVersion().isEmpty()
        && context.scope().constant(core, diagnostics) instanceof CoolMap rows) {
      context.bases().restoreBundled(rows);
    }
  }

  private static void reporting(Incoming incoming, Runnable step) {
    try {
      step.run();
    } catch (CoolError refusal) {
      incoming.diagnostics().error(incoming.header(), String.valueOf(refusal.getMessage()));
    }
  }

  private Report report() {
    List<String> problems = new ArrayList<>();
    int errors = 0;
    for (Diagnostics diagnostics : reported) {
      problems.addAll(diagnostics.render());
      errors += diagnostics.errorCount();
    }
    return new Report(
        problems, errors, context.conflicts().count(), created, changed, ahead, explanations);
  }
}
