package permafrost.builtin;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_PERM;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Inlinable;
import permafrost.vm.Slice;
import permafrost.world.Role;
import permafrost.world.WorldObject;

/** Making and destroying objects, and their parents. */
public final class ObjectBuiltins {
  private ObjectBuiltins() {}

  @Builtin(
      doc =
          """
          Returns a new, empty object whose only parent is `this`. It belongs to the owner of
          `this`, is nowhere and is in no state. It counts against her quota or, if she is a wizard,
          against that of its `payer`; E_QUOTA says that there is no room.
          > hasparent(clone(), this) => 1
          """)
  public static Object clone(Frame frame) {
    WorldObject self = frame.self();
    frame.slice().charge(Ticks.OBJECT);
    return frame.world().create(List.of(self), self.owner());
  }

  @Builtin(
      doc =
          """
          Returns a new object that the authority owns, which must be a builder's; or with `team`,
          that a team of hers owns. `parents` is one object or a list of them, each published or
          controlled by the authority. A non-wizard's code that runs as nobody creates for the owner
          of `this`, if she is a builder and no wizard, and only from the core's and its author's
          objects.
          > parents_of(create({})) => {}
          """)
  public static Object create(Frame frame, Object parents) {
    boolean isLibrary = frame.authority().id() < 0 && !frame.routine().author().isWizard();
    return isLibrary ? createForOwner(frame, parents) : create(frame, parents, frame.authority());
  }

  @Builtin
  public static Object create(Frame frame, Object parents, WorldObject team) {
    requireMakerFor(frame, team);
    return frame.world().create(parentsForNew(frame, parents), team);
  }

  /** Raises E_PERM unless the authority may make objects that belong to this owner. */
  public static void requireMakerFor(Frame frame, WorldObject owner) {
    frame.requireRole(Role.BUILDER);
    frame.requireControl(owner);
    if (!owner.isTeam() && !owner.equals(frame.authority())) {
      throw new CoolError(E_PERM, owner + " is no team");
    }
  }

  private static Object createForOwner(Frame frame, Object parents) {
    WorldObject owner = frame.self().owner();
    if (!owner.canBuild() || owner.isWizard()) {
      frame.requireRole(Role.BUILDER);
    }
    List<WorldObject> chosen = parentsForNew(frame, parents);
    for (WorldObject parent : chosen) {
      frame.slice().charge(parent.kind().ancestors().size());
      requireCoresOrAuthors(frame, parent);
      parent.kind().ancestors().forEach(ancestor -> requireCoresOrAuthors(frame, ancestor));
    }
    return frame.world().create(chosen, owner);
  }

  /** The owner of {@code this} trusts the author's code already, but no third party's. */
  private static void requireCoresOrAuthors(Frame frame, WorldObject ancestor) {
    if (ancestor.owner().id() != 0 && !frame.routine().author().covers(ancestor.owner())) {
      throw new CoolError(
          E_PERM,
          "code that runs as nobody can create only from the core's and its author's objects, and "
              + ancestor
              + " belongs to "
              + frame.slice().vm().describeOwner(ancestor.owner()));
    }
  }

  private static List<WorldObject> parentsForNew(Frame frame, Object parents) {
    CoolList list = parents instanceof CoolList several ? several : CoolList.of(parents);
    List<WorldObject> chosen = parentsIn(frame, list);
    chosen.forEach(frame::requireInheritable);
    frame.slice().charge(Ticks.OBJECT);
    return chosen;
  }

  @Builtin(
      doc =
          """
          Destroys `this` and ends the method, or destroys an object that the authority controls or
          pays for. Its tasks end, its contents go to where it was, and its children get its
          parents. Only a wizard can destroy a player, and only by naming her; or a team, once it
          owns nothing.
          > destroy(#0) raises E_PERM
          """)
  public static void destroy(Frame frame, Scheduler scheduler) {
    if (frame.self().isPlayer()) {
      throw new CoolError(E_PERM, "a player cannot destroy herself");
    }
    remove(frame, scheduler, frame.self());
  }

  @Builtin
  public static void destroy(Frame frame, Scheduler scheduler, WorldObject object) {
    if (!frame.authority().covers(frame.world().payers().payerOf(object))) {
      frame.requireSelfOrControl(object);
    }
    if (object.isPlayer() && (!frame.authority().isWizard() || frame.authority().equals(object))) {
      throw new CoolError(E_PERM, "only a wizard can destroy a player, and not herself");
    }
    remove(frame, scheduler, object);
  }

  private static void remove(Frame frame, Scheduler scheduler, WorldObject object) {
    if (object.isTeam()) {
      dissolve(frame, scheduler, object);
    }
    CoolList contents = object.contents();
    WorldObject place = object.location();
    frame.slice().charge(Ticks.OBJECT * (1L + contents.size()));
    scheduler.dropTasksOf(object);
    frame.world().destroy(object, frame.authority());
    if (place != null) {
      frame.hook(place, "left", object, ObjId.NOTHING);
    }
    for (int i = 0; i < contents.size(); i++) {
      WorldObject thing = frame.world().find(contents.get(i));
      if (thing != null) {
        PlaceBuiltins.tellOfArrival(frame, thing, object, place);
      }
    }
  }

  private static void dissolve(Frame frame, Scheduler scheduler, WorldObject team) {
    frame.requireWizard();
    if (!frame.world().select(each -> each.owner().equals(team) && !each.equals(team)).isEmpty()) {
      throw new CoolError(E_PERM, "a team cannot be destroyed while it owns objects");
    }
    scheduler.dropTasksBy(team);
  }

  @Builtin(
      doc =
          """
          Returns 1 if `value` is an object that exists.
          > {valid(#0), valid(#-1), valid("#0")} => {1, 0, 0}
          """)
  @Inlinable
  public static boolean valid(Slice slice, Object value) {
    return slice.world().find(value) != null;
  }

  @Builtin(
      doc =
          """
          Replaces the parents of `this` or of `object`, which the authority must control. Each
          new parent must be its own or published. Raises E_MAXREC for a cycle, and E_PERM if a
          wizard would inherit from what a non-wizard owns or has put code on. Only a wizard can
          change the parents of a team.
          > chparents({this}) raises E_MAXREC
          """)
  public static void chparents(Frame frame, CoolList parents) {
    chparents(frame, frame.self(), parents);
  }

  @Builtin
  public static void chparents(Frame frame, WorldObject object, CoolList parents) {
    frame.requireControl(object);
    if (object.isTeam()) {
      frame.requireWizard();
    }
    List<WorldObject> chosen = parentsIn(frame, parents);
    Set<WorldObject> present = new HashSet<>(object.parents());
    for (WorldObject parent : chosen) {
      if (!present.contains(parent)) {
        frame.requireInheritable(parent);
      }
    }
    frame.slice().charge(Ticks.CHANGE_PARENTS + present.size());
    if (object.owner().isWizard()) {
      frame.world().transaction().asOne(() -> frame.world().setParents(object, chosen));
    } else {
      frame.world().setParents(object, chosen);
    }
  }

  private static List<WorldObject> parentsIn(Frame frame, CoolList list) {
    frame.slice().charge(4L * list.size());
    Set<WorldObject> parents = new LinkedHashSet<>();
    for (Object element : list) {
      if (!(element instanceof ObjId id)) {
        throw new CoolError(E_ARGTYPE, "a parent must be an obj, got " + Values.describe(element));
      }
      parents.add(frame.world().get(id));
    }
    return List.copyOf(parents);
  }

  @Builtin(
      doc =
          """
          Returns 1 if `ancestor` is an ancestor, at any distance, of `this` or of `object`.
          > hasparent(this) => 0
          """)
  public static boolean hasparent(Frame frame, ObjId ancestor) {
    return frame.self().inheritsFrom(ancestor);
  }

  @Builtin
  public static boolean hasparent(WorldObject object, ObjId ancestor) {
    return object.inheritsFrom(ancestor);
  }

  @Builtin(
      doc =
          """
          Returns the direct parents of an object.
          > parents_of(#0) => {}
          """)
  public static CoolList parentsOf(Slice slice, WorldObject object) {
    return Description.objects(slice, object.parents());
  }

  @Builtin(
      doc =
          """
          Returns every ancestor of an object, in the order in which they are searched.
          > ancestors(create(create(#0)))[2] => #0
          """)
  public static CoolList ancestors(Slice slice, WorldObject object) {
    return Description.objects(slice, object.kind().ancestors());
  }

  @Builtin(
      doc =
          """
          Returns the objects that have this one as a direct parent, in order of id.
          > children(create({})) => {}
          """)
  public static CoolList children(Slice slice, WorldObject object) {
    return Description.objects(slice, slice.world().children(object));
  }

  @Builtin(
      doc =
          """
          Publishes an object that the authority controls, or takes that back. Anyone may read a
          published object's source and variables and make it a parent. It takes no turns.
          """)
  public static void publish(Frame frame, WorldObject object, boolean published) {
    frame.requireControl(object);
    frame.world().setStatus(object, object.status().withPublished(published));
  }

  @Builtin(
      doc =
          """
          Returns 1 if an object is published.
          > is_published(create({})) => 0
          """)
  public static boolean isPublished(WorldObject object) {
    return object.status().published();
  }
}
