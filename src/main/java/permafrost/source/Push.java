package permafrost.source;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.SourceText;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.vm.Vm;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Team;
import permafrost.world.TeamName;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Installs files from a programmer's own folder as she could type them: with her rights, on the
 * objects of one owner, who is she or her team. Use it once, inside a slice of hers.
 */
public final class Push {
  /**
   * What came of a push.
   *
   * @param taken the new base of each declaration that went in whole
   * @param inConflict the same for each that went in only in part
   */
  public record Result(Report report, List<SyncBase> taken, List<SyncBase> inConflict) {}

  private final World world;
  private final Installer installer;
  private final NameResolver names;
  private final FileView view;
  private final Map<String, List<SyncBase>> bases;
  private final Mode policy;
  private final List<PushedObject> pushed = new ArrayList<>();

  /**
   * @param bases the folder's, by their keys; those of edited declarations have no text digest
   * @param policy {@link Mode#MERGE}, {@link Mode#FORCE} or {@link Mode#RESET}
   */
  public Push(
      Vm vm,
      WorldObject person,
      WorldObject owner,
      Map<String, List<SyncBase>> bases,
      Mode policy) {
    this.world = vm.world();
    this.installer = new Installer(vm, Mode.ADD, person, PushClauses.of(vm, person));
    this.names = installer.names();
    this.view = new FileView(world, owner);
    this.bases = bases;
    this.policy = policy;
  }

  public Result install(List<SourceFile> files) {
    for (SourceFile file : files) {
      installer.report.include(file.diagnostics());
      world.charge((long) Ticks.SYNC_CHARACTER * file.diagnostics().source().text().length());
    }
    if (installer.report.build().isRefused()) {
      return new Result(installer.report.build(), List.of(), List.of());
    }
    // The team's own file may say what its names stand for, so those go last.
    addAll(files, outline -> outline.teamName() == null);
    addAll(files, outline -> outline.teamName() != null);
    Report report = installer.install(Collections.emptyIterator());
    return new Result(
        report,
        basesOf(report, /* hasConflicts= */ false),
        basesOf(report, /* hasConflicts= */ true));
  }

  private void addAll(List<SourceFile> files, Predicate<ObjectOutline> isWanted) {
    for (SourceFile file : files) {
      file.objects.stream().filter(isWanted).forEach(outline -> add(file.diagnostics(), outline));
    }
  }

  private List<SyncBase> basesOf(Report report, boolean hasConflicts) {
    return pushed.stream()
        .filter(source -> !report.isRefused() && source.hasConflicts() == hasConflicts)
        .map(PushedObject::nextBase)
        .toList();
  }

  private void add(Diagnostics diagnostics, ObjectOutline outline) {
    world.charge(Ticks.SYNC_OBJECT);
    List<SyncBase> known = bases.getOrDefault(SyncBase.keyOf(outline.name()), List.of());
    ObjId present = names.find(outline.name());
    if (policy == Mode.MERGE && wasDestroyed(present, known)) {
      var destroyed = new CoolObject(installer, diagnostics, outline, known.get(0).object());
      if (known.get(0).textDigest().isEmpty()) {
        installer.report.add(Conflict.overObject(Conflict.Kind.DESTROYED, destroyed));
      } else {
        String message = destroyed.name() + " was destroyed, and stays so";
        diagnostics.warning(destroyed.header(), message, "push with --force to make it again");
      }
      return;
    }
    String refusal = refusalOf(outline, world.find(present));
    if (refusal != null) {
      diagnostics.error(
          outline.name().span(), diagnostics.source().text(outline.name().span()) + refusal);
      return;
    }
    ObjId id = world.find(present) != null ? present : newObject(diagnostics, outline);
    if (id == null) {
      return;
    }
    var source = new PushedObject(installer, diagnostics, outline, id, view, known, policy);
    if (!installer.pendingFor(id).isEmpty()) {
      diagnostics.error(source.header(), source.name() + " is declared twice");
      return;
    }
    payFor(source);
    proposeName(source);
    pushed.add(source);
    installer.add(source);
  }

  /** Pays beforehand for checking the code that is new, so that too much is refused at once. */
  private void payFor(PushedObject source) {
    world.charge((long) Ticks.PARSE_CHARACTER * source.unparsedLength());
    SourceText text = source.diagnostics().source();
    WorldObject object = world.find(source.id());
    Members members = object == null ? Members.NONE : object.members();
    for (Member member : source.tree().members()) {
      if (member instanceof Member.Routine routine) {
        Routine old =
            (routine.isState() ? members.states() : members.methods()).get(routine.name().key());
        String code = text.text(routine.span()).strip();
        if (old == null || !old.source().strip().equals(code)) {
          world.charge((long) Ticks.CHECK_CHARACTER * code.length());
        }
      }
    }
  }

  private boolean wasDestroyed(@Nullable ObjId present, List<SyncBase> known) {
    return world.find(present) == null
        && !known.isEmpty()
        && known.stream().allMatch(base -> world.find(base.object()) == null);
  }

  /** Why this push cannot change an object, or make it, as the rest of a sentence; or null. */
  private @Nullable String refusalOf(ObjectOutline outline, @Nullable WorldObject object) {
    if (object != null) {
      return view.includes(object) ? null : whoseItIs(object);
    }
    TeamName name = outline.teamName();
    Identifier plain = name == null ? outline.systemName() : null;
    boolean mayMake =
        name != null
            ? view.owner.equals(names.team(name))
            : plain != null && installer.editor().isWizard() && names.lookUp(plain.key()) == null;
    String example = "object " + world.nameOf(view.owner) + ".NAME";
    return mayMake ? null : " does not exist, and this push can make only an '" + example + "'";
  }

  private String whoseItIs(WorldObject object) {
    Team team = object.owner().team();
    if (object.isPlayer()) {
      return " is a player, which no push can change";
    } else if (team != null && installer.editor().controls(object)) {
      return " is a team's; push it with --team " + team.name();
    }
    return " is not " + (view.owner.isTeam() ? "this team's" : "yours") + " to change";
  }

  private @Nullable ObjId newObject(Diagnostics diagnostics, ObjectOutline outline) {
    Identifier header = outline.systemName();
    TeamName name = outline.teamName();
    return header != null && name != null
        ? installer.teams().identify(header, name, diagnostics)
        : names.identify(outline.name(), diagnostics);
  }

  private void proposeName(PushedObject source) {
    Identifier header = source.outline.systemName();
    TeamName name = source.outline.teamName();
    if (source.id().equals(view.owner)) {
      names.expectTeam(view.owner, source.tree());
    } else if (header != null && installer.isNew(source.id())) {
      if (name != null) {
        installer.teams().propose(name, source);
      } else {
        names.propose(header.text(), source.id(), /* replacesDestroyed= */ false);
      }
    }
  }
}
