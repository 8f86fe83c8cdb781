package permafrost.builtin;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.Slice;
import permafrost.world.Slot;
import permafrost.world.Team;
import permafrost.world.TeamName;
import permafrost.world.Variable;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Teams, and who is on them. */
public final class TeamBuiltins {
  private TeamBuiltins() {}

  @Builtin(
      doc =
          """
          Returns a new team with no members: an object that owns itself and has quotas, and which
          its members control with all that it owns. Only for a wizard.
          > is_team(create_team("forest")) => 1
          > create_team("two words") raises E_RANGE
          """)
  public static WorldObject createTeam(Frame frame, String name) {
    frame.requireWizard();
    frame.slice().charge(Ticks.OBJECT);
    return frame.world().teams().create(name);
  }

  @Builtin(
      doc =
          """
          Returns 1 if `value` is a team.
          > is_team(#0) => 0
          """)
  public static boolean isTeam(Slice slice, Object value) {
    WorldObject object = slice.world().find(value);
    return object != null && object.isTeam();
  }

  @Builtin(
      doc =
          """
          Returns the team with this name, in any letter case, or #-1.
          > team_named("nothing") => #-1
          """)
  public static ObjId teamNamed(Slice slice, String name) {
    slice.chargeText(name.length());
    return Objects.requireNonNullElse(slice.world().teams().named(name), ObjId.NOTHING);
  }

  @Builtin(
      doc =
          """
          Returns every team, or those that `who` is on, herself or by way of other teams.
          > teams(#0) => {}
          """)
  public static CoolList teams(Slice slice) {
    return Description.objects(slice, slice.world().teams().all());
  }

  @Builtin
  public static CoolList teams(Slice slice, ObjId who) {
    Stream<WorldObject> teams = slice.world().teams().of(who).stream();
    return Description.objects(slice, teams.sorted(Comparator.comparingLong(ObjId::id)).toList());
  }

  @Builtin(
      doc =
          """
          Describes a team, as a map of its `name`, its `members` and the `leads` among them.
          > team_info(create_team("cave"))["members"] => {}
          """)
  public static CoolMap teamInfo(Slice slice, WorldObject team) {
    Team found = teamOf(team);
    return new Description(slice)
        .put("name", found.name())
        .put("members", Description.list(slice, found.members(), member -> member))
        .put("leads", Description.list(slice, found.leads(), lead -> lead))
        .build();
  }

  @Builtin(
      doc =
          """
          Puts a player or another team on a team. For a wizard or a lead of that team; only a wizard
          can add a wizard, or a player or team of another world. Raises E_MAXREC if a team would be a member of itself.
          """)
  public static void addMember(Frame frame, WorldObject team, ObjId who) {
    Team found = teamOf(team);
    requireLead(frame, found);
    if (who.remote() != null) {
      frame.requireWizard(); // That world's admin could then act for the team too.
      frame.world().teams().update(found.withMember(who));
      return;
    }
    WorldObject member = frame.world().get(who);
    if (!member.isPlayer() && !member.isTeam()) {
      throw new CoolError(E_RANGE, "a member is a player or a team, and " + who + " is neither");
    } else if (member.isWizard()) {
      // The team's code could then wait beneath her commands, and so commit half of one.
      frame.requireWizard();
    }
    update(frame, found.withMember(member), "added the member", who);
  }

  @Builtin(
      doc =
          """
          Takes a member off a team. Anyone may leave, and a lead may remove her own team, or a member
          who is no lead. A wizard may remove anyone.
          """)
  public static void removeMember(Frame frame, WorldObject team, ObjId who) {
    Team found = teamOf(team);
    if (!speaksFor(frame, who)) {
      requireLead(frame, found);
      if (found.leads().contains(who)) {
        frame.requireWizard();
      }
    }
    update(frame, found.withoutMember(who), "removed the member", who);
  }

  @Builtin(
      doc =
          """
          Makes a player a lead of a team, and so a member; or leaves her a plain member. A lead adds
          and removes members. Only for a wizard.
          """)
  public static void setLead(Frame frame, WorldObject team, WorldObject who, boolean isLead) {
    frame.requireWizard();
    if (!who.isPlayer()) {
      throw new CoolError(E_RANGE, "a lead is a player, and " + who + " is none");
    }
    String deed = isLead ? "made a lead of" : "took the lead from";
    update(frame, teamOf(team).withLead(who, isLead), deed, who);
  }

  @Builtin(
      doc =
          """
          Gives a controlled object of a team's one of that team's own names, such as `wolf` for
          `$forest.wolf`, which is a public variable of the team. Raises E_RANGE if the team uses
          that name for anything that exists. Needs a builder.
          """)
  public static void addTeamName(Frame frame, WorldObject object, String name) {
    WorldObject team = teamOf(object.owner()).object();
    ObjectBuiltins.requireMakerFor(frame, team);
    if (!Names.isWellFormed(name)
        || Names.isReserved(name)
        || name.length() > TeamName.MAX_LENGTH) {
      throw new CoolError(E_RANGE, Values.describe(name) + " cannot be a name in code");
    }
    World world = frame.world();
    Slot slot = team.shape().find(name);
    if (slot == null && team.kind().method(name) == null) {
      world.variables().declare(team, new Variable(name, Type.OBJ, /* isPublic= */ true), object);
    } else if (slot != null && slot.isPublic() && isVacant(world, slot.read(team))) {
      world.set(team, name, object);
    } else {
      throw new CoolError(E_RANGE, "the team has something called " + name + " already");
    }
  }

  private static boolean isVacant(World world, Object value) {
    return value instanceof ObjId && world.find(value) == null;
  }

  private static void update(Frame frame, Team team, String deed, ObjId member) {
    frame.world().teams().update(team);
    frame.world().teams().audit(frame.authority(), team.object(), deed, member);
  }

  /** Any member's code can run as the team, so a team's own authority does not speak for it. */
  private static boolean speaksFor(Frame frame, ObjId member) {
    WorldObject object = frame.world().find(member);
    Team team = object == null ? null : object.team();
    return team == null ? frame.authority().equals(member) : leads(frame.authority(), team);
  }

  private static void requireLead(Frame frame, Team team) {
    if (!leads(frame.authority(), team)) {
      throw new CoolError(
          E_PERM,
          "that needs a wizard or a lead of %s, but this code runs as %s"
              .formatted(team.name(), frame.slice().vm().describeOwner(frame.authority())));
    }
  }

  private static boolean leads(WorldObject authority, Team team) {
    return authority.isWizard()
        || (team.leads().contains(authority) && authority.isOn(team.object()));
  }

  private static Team teamOf(WorldObject object) {
    Team team = object.team();
    if (team == null) {
      throw new CoolError(E_RANGE, object + " is no team");
    }
    return team;
  }
}
