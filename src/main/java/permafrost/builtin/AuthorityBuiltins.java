package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import permafrost.task.Scheduler;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.vm.AccountNames;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Quota;
import permafrost.world.Role;
import permafrost.world.Teams;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Owners, roles, and the rights that code runs with. */
public final class AuthorityBuiltins {
  private AuthorityBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the player or team with whose rights this frame runs, or #-1 for nobody's.
          > has_role(authority(), "wizard") => 1
          """)
  public static ObjId authority(Frame frame) {
    return frame.authority();
  }

  @Builtin(doc = "Returns the authority of the frame that called this one.")
  public static ObjId callerAuthority(Frame frame) {
    return frame.callerAuthority();
  }

  @Builtin(
      doc =
          """
          Returns 1 if `who` is a wizard, is `object`, owns it, or is on the team that does.
          > {controls(#0, this), controls(#-1, this)} => {1, 0}
          """)
  public static boolean controls(Slice slice, ObjId who, ObjId object) {
    World world = slice.world();
    WorldObject authority = who.remote() == null ? world.find(who) : world.reference(who);
    WorldObject controlled = world.find(object);
    return authority != null && controlled != null && authority.controls(controlled);
  }

  @Builtin(
      doc =
          """
          Returns the owner of an object. A player owns herself, and so does a team.
          > owner(#0) => #0
          """)
  public static ObjId owner(WorldObject object) {
    return object.owner();
  }

  @Builtin(
      doc =
          """
          Gives an object that is no player or team to a new owner. A wizard may give anything to
          anyone. A builder may give what she controls to a team of hers, and her own code on it
          then becomes the team's. Other code keeps its author: see `foreign_code`.
          """)
  public static void setOwner(
      Frame frame, Scheduler scheduler, WorldObject object, WorldObject owner) {
    if (owner.isTeam()) {
      ObjectBuiltins.requireMakerFor(frame, owner);
      frame.requireControl(object);
    } else {
      frame.requireWizard();
    }
    if (object.role() != Role.NONE) {
      throw new CoolError(E_PERM, object + " has a role, and so is its own owner");
    }
    if (!owner.equals(object.owner())) {
      frame.world().quotas().require(owner, Quota.OBJECTS, 1);
      frame.world().transaction().asOne(() -> handOver(frame, object, owner));
      scheduler.ownerChanged(object);
    }
  }

  private static void handOver(Frame frame, WorldObject object, WorldObject owner) {
    Teams teams = frame.world().teams();
    teams.audit(frame.authority(), object.owner(), "gave away", object);
    teams.audit(frame.authority(), owner, "handed over", object);
    frame.world().setOwner(object, owner);
    if (!frame.authority().isWizard()) {
      AuthorshipBuiltins.signOver(frame, object, frame.authority()::equals, owner);
    }
  }

  @Builtin(
      doc =
          """
          Returns the objects that a player owns, herself included, in order of id.
          > owned_by(create({})) => {}
          """)
  public static CoolList ownedBy(Slice slice, ObjId who) {
    return Description.objects(slice, slice.world().select(object -> object.owner().equals(who)));
  }

  @Builtin(
      doc =
          """
          Returns "player", "builder", "programmer" or "wizard", or "" for an object that is no
          player. A team is a builder.
          > {role(#0), role(create({}))} => {"wizard", ""}
          """)
  public static String role(Slice slice, ObjId who) {
    return roleOf(slice, who).word();
  }

  @Builtin(
      doc =
          """
          Returns 1 if `who` has this role or a higher one.
          > has_role(#-1, "player") => 0
          """)
  public static boolean hasRole(Slice slice, ObjId who, String role) {
    return roleOf(slice, who).includes(roleNamed(role));
  }

  @Builtin(
      doc =
          """
          Gives an object a role, which makes it a player who owns herself. Only for a wizard.
          Lowering a role to "player" ends her tasks, and stops her code and objects from running
          by themselves. A new wizard's methods lose the word `privileged`. Raises E_PERM if it
          would leave a wizard with a non-wizard's ancestor.
          > set_role(this, "king") raises E_RANGE
          """)
  public static void setRole(
      Frame frame, Scheduler scheduler, Promotions promotions, WorldObject who, String role) {
    frame.requireWizard();
    Role chosen = roleNamed(role);
    if (who.equals(frame.world().system())) {
      throw new CoolError(E_PERM, "#0 is always a wizard");
    } else if (who.isTeam()) {
      throw new CoolError(E_PERM, "a team is always a builder");
    } else if (chosen != Role.PLAYER
        && frame.slice().vm().services().find(AccountNames.class) instanceof AccountNames names
        && names.isVisitor(who)) {
      throw new CoolError(E_PERM, "a visitor from another world is always a player");
    }
    boolean isDemotion = chosen == Role.PLAYER && who.role().includes(Role.BUILDER);
    World world = frame.world();
    Runnable change =
        () -> {
          promotions.beforeRoleChange(who, chosen, frame.authority());
          world.setStatus(who, who.status().withRole(chosen));
          world.setOwner(who, who);
        };
    world.transaction().asOne(change);
    if (isDemotion) {
      scheduler.restraints().noteDemotion(who);
      scheduler.dropTasksBy(who);
    }
  }

  @Builtin(
      doc =
          """
          Returns 1 if `value` is a player.
          > is_player(#0) => 0
          """)
  public static boolean isPlayer(Slice slice, Object value) {
    WorldObject object = slice.world().find(value);
    return object != null && object.isPlayer();
  }

  @Builtin(doc = "Returns every player, connected or not, in order of id.")
  public static CoolList players(Slice slice) {
    return Description.objects(slice, slice.world().select(WorldObject::isPlayer));
  }

  private static Role roleOf(Slice slice, ObjId who) {
    WorldObject object = slice.world().find(who);
    return object == null ? Role.NONE : object.role();
  }

  private static Role roleNamed(String word) {
    Role role = Role.named(word);
    if (role == null || role == Role.NONE) {
      throw new CoolError(E_RANGE, "a role is player, builder, programmer or wizard");
    }
    return role;
  }
}
