package permafrost.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Modifier;
import permafrost.lang.Span;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Merges each source of an installation into its object, and checks what that changed. */
final class ObjectInstaller {
  private final Installer installer;
  private final World world;
  private final Mode mode;
  private final ClauseChanges clauseChanges;
  private final RemovedMethods removedMethods;
  private final CoreMembers newCore = new CoreMembers();
  private final StillUsedMembers stillUsed;
  private final NameClashes nameClashes;
  private final List<Runnable> checks = new ArrayList<>();

  /** For each parent that was named before it existed, the first source to name it. */
  private final Map<ObjId, ObjectSource> missingParents = new LinkedHashMap<>();

  /** Warnings that depend on the roles of owners, which are set last. */
  private final List<Runnable> lastChecks = new ArrayList<>();

  private boolean allFilesAreRead;

  ObjectInstaller(Installer installer) {
    this.installer = installer;
    this.world = installer.world;
    this.mode = installer.mode();
    this.clauseChanges = new ClauseChanges(installer);
    this.removedMethods = new RemovedMethods(installer);
    this.stillUsed = new StillUsedMembers(installer, newCore);
    this.nameClashes = new NameClashes(installer, newCore);
  }

  /** From now on, a parent that does not exist cannot be in a file that is still to come. */
  void noteAllFilesRead() {
    allFilesAreRead = true;
  }

  void install(ObjectSource source) {
    try {
      WorldObject object = world.find(source.id());
      if (object == null) {
        create(source);
      } else if (installer.editor().controls(object)) {
        update(source, object);
      } else {
        source.diagnostics().error(source.header(), source.name() + " is not yours to change");
      }
    } catch (CoolError refusal) {
      source.diagnostics().error(source.header(), String.valueOf(refusal.getMessage()));
    }
  }

  private void create(ObjectSource source) {
    DefinitionDraft draft = source.read(Definition.EMPTY);
    if (draft == null || staysDestroyed(source, draft.definition())) {
      return;
    } else if (mode == Mode.CORE && buildsOnDestroyed(draft.definition())) {
      String message = source.name() + " is left out, since this world lacks a parent of it";
      source.diagnostics().warning(source.header(), message);
      // From now on it counts as destroyed too.
      source.remember(draft.definition(), Set.of());
      return;
    }
    // An import gives the object to its owner by a clause, which no quota refuses.
    WorldObject implied = mode.isImport() ? null : world.find(source.impliedOwner());
    WorldObject owner = implied != null ? implied : installer.maker();
    WorldObject object = world.createAt(source.id().id(), List.of(), owner);
    Definition wanted = Objects.requireNonNullElse(source.merged(), draft.definition());
    write(source, draft, object, Definition.EMPTY, wanted);
    source.remember(draft.definition(), Set.of());
    installer.report.created++;
  }

  private boolean buildsOnDestroyed(Definition given) {
    return given.parents().stream().anyMatch(parent -> world.find(parent) == null);
  }

  /**
   * A destroyed object stays destroyed until its text changes. Whoever changes a file that she
   * wrote wants its object; but a change that comes with an export or a new core is a conflict.
   */
  private boolean staysDestroyed(ObjectSource source, Definition given) {
    if (mode.isPlainCode() || overwrites(source)) {
      return false;
    }
    boolean wasHere =
        source instanceof ExportedObject
            ? !installer.isNew(source.id())
            : installer.bases().hasAny(source.id());
    if (!wasHere) {
      return false;
    } else if (source.hasChanged(given)) {
      if (source.isHandWritten() || mode.textWins()) {
        return false;
      }
      installer.report.add(Conflict.overObject(Conflict.Kind.DESTROYED, source));
    } else if (source.isHandWritten()) {
      String message = source.name() + " was destroyed, and stays so";
      source.diagnostics().warning(source.header(), message, "change the file to make it again");
    } else {
      noteKeptEdits(source);
    }
    return true;
  }

  private boolean overwrites(ObjectSource source) {
    return mode.resets() || source.overwrites();
  }

  private void update(ObjectSource source, WorldObject object) {
    Definition live = Definition.of(object, source.hasClauses() ? installer.clauses : List.of());
    DefinitionDraft draft = source.read(live);
    if (draft == null) {
      return;
    }
    Definition given = draft.definition();
    Set<String> conflicts = Set.of();
    Definition merged = source.merged();
    Definition wanted;
    if (merged != null) {
      wanted = merged;
    } else if (mode == Mode.ADD) {
      wanted = live.with(given.parts()).placingVerbsNewTo(live);
    } else if (mode.isPlainCode()) {
      wanted = given.withVariablesOf(live);
    } else if (overwrites(source)) {
      wanted = source.isPartial() ? live.with(given.parts()) : given;
    } else {
      Predicate<String> keepsValue = key -> mode != Mode.FORCE && source.isGameState(key);
      Merge.Base base = source.base();
      Merge merge = new Merge(base, live, given, mode.textWins(), keepsValue);
      wanted = merge.result();
      conflicts = new LinkedHashSet<>(merge.conflicts());
      if (mode == Mode.CORE) {
        CoreParents parents = new CoreParents(installer, object, given.parents());
        wanted = parents.settle(wanted, base.fingerprints(), conflicts);
      }
      conflicts.forEach(key -> reportConflict(source, draft, key, live.get(key)));
      if (merge.keptEdits()) {
        noteKeptEdits(source);
      }
    }
    Definition written = write(source, draft, object, live, wanted);
    source.remember(given, conflicts);
    installer.report.changed += written.byKey().equals(live.byKey()) ? 0 : 1;
  }

  private void reportConflict(
      ObjectSource source, DefinitionDraft draft, String key, @Nullable Part inWorld) {
    Part inText = draft.definition().get(key);
    installer.report.add(Conflict.overPart(source, draft.span(source, inText), inWorld, inText));
  }

  private void noteKeptEdits(ObjectSource source) {
    if (source instanceof ExportedObject) {
      installer.report.changedSinceExport.add(source.name());
    }
  }

  /** Makes an object what is wanted, as far as the editor may, and gives what it became. */
  private Definition write(
      ObjectSource source,
      DefinitionDraft draft,
      WorldObject object,
      Definition live,
      Definition wanted) {
    Definition admitted =
        Clauses.completingPlayer(object, live, wanted)
            .replacing((key, part) -> admit(source, draft, live.get(key), part));
    if (object.isTeam()
        && !installer.editor().isWizard()
        && !admitted.parents().equals(live.parents())) {
      String message = "only a wizard can change the parents of a team";
      source.diagnostics().error(source.header(), message);
    }
    if (admitted.get(Clauses.ROLE) != null
        && draft.definition().get(Clauses.OWNER) instanceof Part.Fact owner
        && !object.equals(owner.value())) {
      source.diagnostics().warning(draft.span(source, owner), "a player always owns herself");
    }
    admitted.install(world, object, installer.editor(), live);
    clauseChanges.plan(source, draft, object, live, admitted);
    warnOfWizardsCode(source, draft, object);
    for (Map.Entry<String, Part> given : draft.definition().byKey().entrySet()) {
      Part part = given.getValue();
      boolean changed = !Objects.equals(live.get(given.getKey()), admitted.get(given.getKey()));
      if (needsCheck(part, changed) && !source.wasExported(part)) {
        checks.add(() -> draft.check(installer.vm, object, part));
      } else if (mode == Mode.CHECK && part instanceof Part.Code code) {
        installer.report.include(source.diagnostics());
        draft.checkCalls(installer.vm, object, code);
      }
    }
    removedMethods.note(source, object, live);
    if (mode == Mode.CORE && !installer.wasBare()) {
      newCore.add(object, draft.definition().byKey().values().stream());
      stillUsed.note(source, object, live, draft.definition());
      nameClashes.note(source, object, live);
    }
    return admitted;
  }

  /** Who forgets to name an author gets a wizard's code, which its owner's code cannot rely on. */
  private void warnOfWizardsCode(ObjectSource source, DefinitionDraft draft, WorldObject object) {
    if (!mode.isImport() || mode.isBundled() || object.owner().id() == 0) {
      return;
    }
    Optional<Part.Code> unsigned = source.unsignedCode(draft.definition()).findFirst();
    if (unsigned.isPresent()) {
      Diagnostics diagnostics = source.diagnostics();
      Span span = draft.span(source, unsigned.get());
      String message = "this is a wizard's code, but no wizard owns " + source.name();
      lastChecks.add(
          () -> {
            if (!object.owner().isWizard()) {
              String hint = "to make it the owner's, add: with author = %s;";
              diagnostics.warning(span, message, hint.formatted(world.nameOf(object.owner())));
            }
          });
    }
  }

  /** A typed verb or variable is checked even unchanged, since what it names may have changed. */
  private boolean needsCheck(Part part, boolean changed) {
    boolean isTypedDeclaration = mode.isPlainCode() && !(part instanceof Part.Code);
    return !mode.isBundled() && (changed || mode == Mode.CHECK || isTypedDeclaration);
  }

  /**
   * A member that is repeated unchanged keeps its author. So a wizard who edits one method of a
   * stranger's object does not put her name to the others.
   */
  private Part admit(ObjectSource source, DefinitionDraft draft, @Nullable Part old, Part part) {
    if (old != null && (old.equals(part) || (mode.isPlainCode() && old.isRepeatedBy(part)))) {
      return old;
    } else if (part instanceof Part.Parents parents) {
      return new Part.Parents(
          parents.objects().stream().filter(each -> admitParent(source, draft, each)).toList());
    } else if (part instanceof Part.Code code) {
      world.charge(mode.isPlainCode() ? Ticks.ENTER_ROUTINE : 0);
      if (code.modifiers().contains(Modifier.NATIVE) && !installer.editor().isWizard()) {
        String message = "only a wizard can write a native method";
        source.diagnostics().error(draft.span(source, part), message);
      }
      if (!mode.isImport() && old instanceof Part.Code earlier && wouldPromote(earlier, code)) {
        String message = "this privileged method still runs as " + earlier.author();
        String hint = "to give it a wizard's rights, remove it first";
        source.diagnostics().warning(draft.span(source, part), message, hint);
        return code.signedBy(earlier.author());
      }
    }
    return part;
  }

  /** Whether a method that lent a non-wizard's rights to its callers would now lend a wizard's. */
  private boolean wouldPromote(Part.Code earlier, Part.Code edited) {
    return earlier.modifiers().contains(Modifier.PRIVILEGED)
        && edited.modifiers().contains(Modifier.PRIVILEGED)
        && !world.reference(earlier.author().id()).isWizard()
        && world.reference(edited.author().id()).isWizard();
  }

  private boolean admitParent(ObjectSource source, DefinitionDraft draft, ObjId parent) {
    if (!allFilesAreRead && world.find(parent) == null) {
      missingParents.putIfAbsent(parent, source);
      return true;
    }
    String refusal = installer.parentRefusal(source.id(), parent, parent.toString());
    if (refusal != null) {
      source
          .diagnostics()
          .error(draft.span(source, draft.definition().get(Part.Parents.KEY)), refusal);
    }
    return refusal == null;
  }

  /** Checks the members that were installed since the last call. */
  void checkCode() {
    checks.forEach(Runnable::run);
    checks.clear();
  }

  /** Does what has to wait until every object is there. */
  void finish() {
    missingParents.forEach(
        (parent, child) -> {
          if (world.find(parent) == null) {
            installer.report.include(child.diagnostics());
            String message = "there is no object " + parent + " to be a parent";
            child.diagnostics().error(child.header(), message);
          }
        });
    clauseChanges.setAll();
    lastChecks.forEach(Runnable::run);
    installer.calls.report();
    removedMethods.warnOfCallers();
    stillUsed.putBack();
    nameClashes.warn();
  }
}
