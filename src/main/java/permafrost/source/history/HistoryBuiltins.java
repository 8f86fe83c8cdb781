package permafrost.source.history;

import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import permafrost.builtin.Promotions;
import permafrost.lang.Modifier;
import permafrost.source.Definition;
import permafrost.source.Part;
import permafrost.source.SourceBuiltins;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Timeline;
import permafrost.world.Role;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The built-ins that show earlier code and bring back what was lost. */
public final class HistoryBuiltins {
  private static final int MILLIS_PER_SECOND = 1000;

  private HistoryBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the changes to the methods, states and verbs of a controlled object, or to those of
          one name, newest first. Each is a map of `change` (its number), `time`, `editor`, `kind`,
          `member` and `action` ("added", "changed" or "removed").
          """)
  public static CoolList history(Frame frame, History history, WorldObject object, String member) {
    return list(frame, history, object, change -> change.member().equalsIgnoreCase(member));
  }

  @Builtin
  public static CoolList history(Frame frame, History history, WorldObject object) {
    return list(frame, history, object, change -> true);
  }

  private static CoolList list(
      Frame frame, History history, WorldObject object, Predicate<Change> wanted) {
    frame.requireControl(object);
    Collection<Change> changes = history.changes.about(object).descendingMap().values();
    frame.slice().charge(Ticks.HISTORY_ROW_SHOWN * (1L + changes.size()));
    return CoolList.of(changes.stream().filter(wanted).map(HistoryBuiltins::describe).toArray());
  }

  @Builtin(
      doc =
          """
          Returns the changes that `editor` made to any object, newest first, as `history` gives them
          but with `object` too. At most the latest 1,000 are listed. The authority must control her.
          For a team, they are the changes that anyone made to its objects.
          """)
  public static CoolList changesBy(Frame frame, History history, WorldObject editor) {
    frame.requireControl(editor);
    frame.slice().charge((long) Ticks.HISTORY_ROW_SEARCHED * history.changes.size());
    Object[] found =
        history.changes.all().stream()
            .filter(change -> isBy(frame.world(), change, editor))
            .limit(HistoryTable.MAX_ENTRIES)
            .map(change -> describe(change).with("object", change.object()))
            .toArray();
    frame.slice().charge(Ticks.HISTORY_ROW_SHOWN * (1L + found.length));
    return CoolList.of(found);
  }

  private static boolean isBy(World world, Change change, WorldObject editor) {
    WorldObject object = editor.isTeam() ? world.find(change.object()) : null;
    return editor.equals(object == null ? change.editor() : object.owner());
  }

  private static CoolMap describe(Change change) {
    return CoolMap.builder()
        .put("change", change.number())
        .put("time", change.time() / MILLIS_PER_SECOND)
        .put("editor", change.editor())
        .put("kind", change.kind())
        .put("member", Strings.of(change.member()))
        .put("action", change.action())
        .build();
  }

  @Builtin(
      doc =
          """
          Returns the lines of the member that one change to a controlled object was about. Each starts
          with "- " if it went, "+ " if it came, or else two spaces. Raises E_RANGE if the object's
          history has no such change.
          """)
  public static CoolList historyDiff(
      Frame frame, History history, WorldObject object, long change) {
    frame.requireControl(object);
    Change found = find(history, object, change);
    return SourceBuiltins.lines(
        LineDiff.of(frame.slice(), Change.text(found.before()), Change.text(found.after())));
  }

  @Builtin(
      doc =
          """
          Returns the lines of two texts, marked as `history_diff` marks them.
          > line_diff("a\\nb", "a\\nc") => {"  a", "- b", "+ c"}
          """)
  public static CoolList lineDiff(Frame frame, String before, String after) {
    return SourceBuiltins.lines(LineDiff.of(frame.slice(), before, after));
  }

  @Builtin(
      doc =
          """
          Puts a member back as it was before a change, which is itself a change. The code gets the author
          that saving it would give, except that a wizard leaves it its own. Only a wizard can bring
          back a native method. Needs a programmer who controls the object.
          """)
  public static void revert(Frame frame, History history, WorldObject object, long change) {
    SourceBuiltins.requireProgrammerOf(frame, object);
    Change found = find(history, object, change);
    Part part = found.before();
    frame.slice().charge(found.bytes() + Ticks.ENTER_ROUTINE);
    if (part != null && !frame.authority().isWizard()) {
      requireNotNative(part);
      part = signedBy(frame.authority().authorOn(object), part);
    } else if (part != null) {
      part = asPromotionLeavesIt(frame, part, found.time());
    }
    Definition.of(object.state())
        .with(found.key(), part)
        .install(frame.world(), object, frame.authority());
  }

  private static Part signedBy(WorldObject author, Part part) {
    if (part instanceof Part.Code code) {
      return code.signedBy(author);
    }
    Part.Binding binding = (Part.Binding) part;
    return new Part.Binding(binding.verb().signedBy(author), binding.comment());
  }

  private static void requireNotNative(Part part) {
    if (part instanceof Part.Code code && code.modifiers().contains(Modifier.NATIVE)) {
      throw new CoolError(E_PERM, "only a wizard can bring back a native method");
    }
  }

  /** Its author may have removed a privileged method for a reason, so only she brings it back. */
  private static void requireNoOthersPrivilege(Frame frame, Part part) {
    if (part instanceof Part.Code code && code.modifiers().contains(Modifier.PRIVILEGED)) {
      WorldObject author = frame.world().find(code.author());
      if (author == null || !frame.authority().covers(author)) {
        throw new CoolError(E_PERM, "only a wizard can bring back another's privileged method");
      }
    }
  }

  /** A part as it was at some time, but not privileged if its author has become a wizard since. */
  private static Part asPromotionLeavesIt(Frame frame, Part part, long time) {
    Promotions promotions = frame.slice().vm().service(Promotions.class);
    return part instanceof Part.Code code && promotions.hasBecomeWizardSince(code.author(), time)
        ? code.unprivileged()
        : part;
  }

  private static Change find(History history, WorldObject object, long number) {
    Change change = history.changes.about(object).get(number);
    if (change == null) {
      throw new CoolError(E_RANGE, "the history of " + object + " has no change " + number);
    }
    return change;
  }

  @Builtin(
      doc =
          """
          Returns the objects that the authority controlled and that were destroyed lately, newest
          first. Each is a map of `object`, `name`, `owner`, `destroyer`, `time` and `location`. At
          most the latest 1,000 are listed.
          """)
  public static CoolList destroyed(Frame frame, History history) {
    frame.slice().charge((long) Ticks.HISTORY_ROW_SEARCHED * history.destroyed.size());
    List<DestroyedObject> found =
        history.destroyed.all().stream()
            .filter(gone -> controls(frame, gone))
            .filter(gone -> frame.world().find(gone.object()) == null)
            .limit(HistoryTable.MAX_ENTRIES)
            .toList();
    frame.slice().charge(Ticks.HISTORY_ROW_SHOWN * (1L + found.size()));
    return CoolList.of(found.stream().map(HistoryBuiltins::describe).toArray());
  }

  private static boolean controls(Frame frame, DestroyedObject gone) {
    WorldObject owner = frame.world().find(gone.owner());
    return owner == null ? frame.authority().isWizard() : frame.authority().covers(owner);
  }

  private static CoolMap describe(DestroyedObject gone) {
    return CoolMap.builder()
        .put("object", gone.object())
        .put("name", gone.name())
        .put("owner", gone.owner())
        .put("destroyer", gone.destroyer())
        .put("time", gone.time() / MILLIS_PER_SECOND)
        .put("location", gone.location())
        .build();
  }

  @Builtin(
      doc =
          """
          Brings back a destroyed object with its number, owner, variables, code and state, and those of
          its parents that still exist, and returns it. It is nowhere and holds nothing. Needs a
          wizard, or the builder who owned it if no wizard destroyed it. Raises E_OBJNF if history
          does not have it.
          """)
  public static WorldObject undestroy(Frame frame, History history, ObjId object) {
    frame.requireRole(Role.BUILDER);
    World world = frame.world();
    Map.Entry<Long, DestroyedObject> latest = history.destroyed.about(object).lastEntry();
    if (latest == null || world.find(object) != null) {
      throw new CoolError(E_OBJNF, object + " is not among the objects destroyed lately");
    }
    DestroyedObject gone = latest.getValue();
    frame.slice().charge(Math.min(gone.bytes(), HistoryTable.MAX_BYTES));
    Definition definition =
        gone.definition()
            .get()
            .replacing((key, part) -> asPromotionLeavesIt(frame, part, gone.time()));
    frame.slice().charge((long) Ticks.ENTER_ROUTINE * definition.parts(Part.Code.class).size());
    List<WorldObject> parents =
        definition.parents().stream().map(world::find).filter(Objects::nonNull).toList();
    if (!frame.authority().isWizard()) {
      requireOwnersRight(frame, gone);
      parents.forEach(frame::requireInheritable);
      definition.parts().forEach(HistoryBuiltins::requireNotNative);
      definition.parts().forEach(part -> requireNoOthersPrivilege(frame, part));
    }

    WorldObject back = world.createAt(object.id(), parents, world.reference(gone.owner().id()));
    Definition whole = definition.with(Part.Parents.KEY, new Part.Parents(List.copyOf(parents)));
    history.unrecorded(
        () -> {
          whole.install(world, back, frame.authority());
          return back;
        });
    world.setStatus(back, gone.status().withState(""));
    String state = gone.status().state();
    if (!state.isEmpty() && back.kind().state(Strings.fold(state)) != null) {
      frame.slice().vm().service(Timeline.class).enterState(back, state);
    }
    history.destroyed.remove(gone);
    return back;
  }

  /** An owner may bring back her own object, unless a wizard destroyed it or it had a role. */
  private static void requireOwnersRight(Frame frame, DestroyedObject gone) {
    WorldObject destroyer = frame.world().find(gone.destroyer());
    if (!controls(frame, gone)
        || (destroyer != null && destroyer.isWizard())
        || gone.status().role() != Role.NONE) {
      throw new CoolError(E_PERM, "only a wizard can bring back " + gone.object());
    }
  }
}
