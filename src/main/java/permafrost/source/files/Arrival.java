package permafrost.source.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Span;
import permafrost.source.Definition;
import permafrost.source.Draft;
import permafrost.source.Merge;
import permafrost.source.Parentage;
import permafrost.source.Part;
import permafrost.source.Stamp;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Brings one declaration of an import into the world. */
final class Arrival {
  enum Outcome {
    CREATED,
    CHANGED,
    UNCHANGED
  }

  private final Importer.Context context;
  private final World world;
  private final Mode mode;
  private final Bases bases;
  private final Incoming incoming;
  private final ObjId id;
  private final @Nullable Seal seal;
  private final Diagnostics diagnostics;
  private final Facts facts;
  private final Conflicts conflicts;
  private final List<Runnable> checks;
  private final Draft draft;

  /** The file as it was exported, if it has been edited since. */
  private final Stamp exported;

  private boolean isAhead;

  Arrival(Importer.Context context, Incoming incoming, Facts facts, List<Runnable> checks) {
    this.context = context;
    this.world = context.world();
    this.mode = context.mode();
    this.bases = context.bases();
    this.incoming = incoming;
    this.id = incoming.id();
    this.seal = incoming.seal();
    this.diagnostics = incoming.diagnostics();
    this.facts = facts;
    this.conflicts = context.conflicts();
    this.checks = checks;
    WorldObject object = world.find(id);
    Definition existing =
        object != null && isPatch() ? Definition.of(object.state()) : Definition.EMPTY;
    this.draft = new Draft(world, context.scope(), diagnostics, world.system(), existing);
    this.exported = seal == null || incoming.isPristine() ? Stamp.NONE : new Stamp(seal.stamp());
  }

  /** Whether the object has changed in the world since its file was exported. */
  boolean isAhead() {
    return isAhead && seal != null;
  }

  Outcome merge() {
    WorldObject object = world.find(id);
    if (object != null && takesNumberOfBundled()) {
      String message = id + " is already an object of the core or the demo";
      diagnostics.error(
          incoming.header(), message, "give yours a $name, or use the $name of that one");
      return Outcome.UNCHANGED;
    }
    draft.read(withKnownParents(object));
    facts.read(incoming, draft);
    Definition file = new Definition(draft.parts());
    if (seal == null) {
      file = file.placingVerbsNewTo(Definition.EMPTY);
    }
    if (object != null) {
      return update(object, file);
    }
    return wasDestroyed() && !bringsBack(file) ? Outcome.UNCHANGED : create(file);
  }

  /** An exported file names its parents by $names, which may have gone since. */
  private ObjectDeclaration withKnownParents(@Nullable WorldObject object) {
    ObjectDeclaration given = incoming.declaration();
    List<Expr> names = given.parents();
    if (seal == null
        || object == null
        || names == null
        || names.stream().allMatch(context.scope()::knows)) {
      return given;
    }
    Span span = names.get(0).span();
    diagnostics.warning(span, "a parent's name means nothing now", "the parents stay as they are");
    List<Expr> live = object.parents().stream().<Expr>map(p -> new Expr.Literal(span, p)).toList();
    return new ObjectDeclaration(
        given.span(),
        given.comment(),
        given.name(),
        live,
        given.clauses(),
        given.members(),
        given.closingComment());
  }

  /** A file from COOL 2.2 numbers its objects from 1, and does not mean the ones that are here. */
  private boolean takesNumberOfBundled() {
    return seal == null
        && !mode.isBundled()
        && id.id() != 0
        && incoming.declaration().name() instanceof Expr.Literal
        && bases.isBundled(id);
  }

  private boolean wasDestroyed() {
    return seal == null ? bases.isKnown(id) : id.id() < context.firstNewId();
  }

  /** Destroying an object is an edit like any other: it stands, unless the file is to win. */
  private boolean bringsBack(Definition file) {
    if (mode == Mode.RESET || mode == Mode.CHECK) {
      return true;
    }
    Stamp base = base().stamp();
    boolean fileChanged =
        !base.has(Stamp.order(file))
            || file.byKey().entrySet().stream().anyMatch(e -> !base.has(e.getKey(), e.getValue()));
    if (fileChanged && !mode.fileWins()) {
      conflicts.report(
          diagnostics,
          incoming.header(),
          incoming.name() + " was changed here and destroyed in the world");
    } else if (!fileChanged && seal == null && !mode.isBundled()) {
      diagnostics.warning(incoming.header(), incoming.name() + " was destroyed, and stays so");
    }
    isAhead = !fileChanged;
    return fileChanged && mode.fileWins();
  }

  private Outcome create(Definition file) {
    WorldObject object = world.createAt(id.id(), List.of(), world.system());
    context.scope().propose(incoming.declaration().name(), object);
    install(object, Definition.EMPTY, file);
    if (needsRecord()) {
      record(Stamp.of(file), /* isWhole= */ true);
    }
    return Outcome.CREATED;
  }

  private Outcome update(WorldObject object, Definition file) {
    Definition live = context.clauses().define(object);
    Merge.Base base = mode == Mode.RESET || mode == Mode.CHECK ? resetBase(live) : base();
    Merge merge = new Merge(base, live, file, mode.fileWins());
    for (String key : merge.conflicts()) {
      conflicts.inPart(incoming, span(file.get(key)), key, live.get(key), file.get(key));
    }
    isAhead = merge.keptEdits();
    warnOfStranger(object);
    if (!incoming.isPristine()) {
      context.scope().propose(incoming.declaration().name(), object);
    }
    Definition merged = merge.result();
    install(object, live, merged);
    if (needsRecord()) {
      record(merge.nextStamp(), merge.conflicts().isEmpty());
    }
    if (mode == Mode.CORE) {
      bases.setOffered(id, merge.conflicts().isEmpty() ? null : Stamp.of(file));
    }
    return merged.byKey().equals(live.byKey()) ? Outcome.UNCHANGED : Outcome.CHANGED;
  }

  /** Two worlds give the same numbers to different objects. */
  private void warnOfStranger(WorldObject object) {
    if (seal != null
        && mode != Mode.CHECK
        && incoming.declaration().name() instanceof Expr.SystemName system
        && !object.equals(world.named(system.name().key()))) {
      diagnostics.warning(
          incoming.header(),
          "this is merged into " + id + ", which is not called " + incoming.name() + " here",
          "to make a new object, remove the 'with id' line");
    }
  }

  private Merge.Base base() {
    if (mode == Mode.CORE) {
      return bases.ofBundled(id);
    }
    return seal == null ? bases.ofWritten(id) : bases.exported().of(id, seal);
  }

  /** Takes the object for unedited. */
  private Merge.Base resetBase(Definition live) {
    return new Merge.Base(new Stamp(Stamp.of(live)), Stamp.NONE, !isPatch());
  }

  /** Whether the file may give just a few members of an object that has its source elsewhere. */
  private boolean isPatch() {
    return seal == null
        && mode != Mode.CORE
        && (id.id() == 0 || bases.isBundled(id) || hasParentsFromElsewhere());
  }

  private boolean hasParentsFromElsewhere() {
    WorldObject object = world.find(id);
    return object != null
        && !object.parents().isEmpty()
        && incoming.declaration().parents() == null
        && !bases.ofWritten(id).stamp().hasKey(Part.Parents.KEY);
  }

  private void install(WorldObject object, Definition live, Definition merged) {
    withPossibleParents(object, merged).install(world, object, context.editor());
    for (Clause clause : context.clauses().all()) {
      Part part = merged.get(clause.name());
      if (!Objects.equals(part, live.get(clause.name()))) {
        Object value = part instanceof Part.Fact fact ? fact.value() : null;
        boolean wasExported = part != null && wasExported(part);
        facts.plan(clause, new Facts.Change(object, value, diagnostics, span(part), wasExported));
      }
    }
    if (mode.isBundled()) {
      return;
    }
    for (Part part : mode == Mode.CHECK ? draft.parts() : merged.parts()) {
      if (draft.gave(part) && !wasExported(part)) {
        checks.add(() -> draft.check(context.vm(), object, part));
      }
    }
  }

  private Definition withPossibleParents(WorldObject object, Definition merged) {
    Part part = merged.get(Part.Parents.KEY);
    if (part == null || !draft.gave(part)) {
      return merged;
    }
    List<ObjId> possible = new ArrayList<>();
    for (ObjId parent : merged.parents()) {
      String refusal = Parentage.refusal(world, object, parent);
      if (refusal == null) {
        possible.add(parent);
      } else {
        diagnostics.error(draft.span(part), refusal);
      }
    }
    boolean allPossible = possible.size() == merged.parents().size();
    return allPossible ? merged : merged.with(Part.Parents.KEY, new Part.Parents(possible));
  }

  /** Exported source must load again, whatever it names, so only edits to it are checked. */
  private boolean wasExported(Part part) {
    return incoming.isPristine() || exported.has(part);
  }

  private boolean needsRecord() {
    return seal == null
        || !incoming.isPristine()
        || isAdopted()
        || bases.exported().isNews(id, seal);
  }

  /** Whether the object is new to this world, as even the #0 of a bare one is. */
  private boolean isAdopted() {
    return id.id() >= context.firstNewId() || context.firstNewId() == 1;
  }

  private void record(String stamp, boolean isWhole) {
    if (seal != null) {
      bases.exported().record(id, seal, stamp, isWhole ? incoming.digest() : "", isAdopted());
    } else if (mode == Mode.CORE || (mode == Mode.DEMO && !bases.isBundled(id))) {
      bases.setBundled(id, stamp);
    } else {
      bases.setWritten(id, stamp);
    }
    if (mode == Mode.CORE && incoming.declaration().name() instanceof Expr.SystemName system) {
      bases.setCoreObject(system.name().key(), id);
    }
  }

  private Span span(@Nullable Part part) {
    return part != null && draft.gave(part) ? draft.span(part) : incoming.header();
  }
}
