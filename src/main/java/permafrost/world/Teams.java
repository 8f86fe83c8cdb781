package permafrost.world;

import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TYPE;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/**
 * The teams of a world, and who is on each. Whoever is on a team is also on every team that has
 * that one as a member.
 *
 * <pre>row = {name, {member, ...}, {lead, ...}}, under the team's id</pre>
 */
public final class Teams {
  private static final int MAX_MEMBERS = 1_000;
  private static final int MAX_NAME_LENGTH = 30;

  /** Hears who has changed a team or its code, since that code bears only the team's name. */
  public interface Auditor {
    void record(WorldObject person, String deed);
  }

  private record TeamCodec(World world) implements Codec<Long, Team> {
    @Override
    public Object encode(Team team) {
      return CoolList.of(
          team.name(), CoolList.of(team.members().toArray()), CoolList.of(team.leads().toArray()));
    }

    @Override
    public Team decode(Long id, Object value) {
      Fields row = new Fields(world, value);
      return new Team(world.reference(id), row.text(), idsIn(row.list()), idsIn(row.list()));
    }
  }

  private final World world;
  private final Table<Long, Team> table;
  private final Index<ObjId, Long> idsByMember;
  private final Index<String, Long> idsByName;

  /** Members who stay listed, but count as on no team. */
  private final Set<ObjId> suspended = new HashSet<>();

  private Auditor auditor = (person, deed) -> {};

  Teams(World world) {
    this.world = world;
    table = world.open("teams", new TeamCodec(world));
    idsByMember = table.index(team -> Set.copyOf(team.members()));
    idsByName = table.index(team -> Set.of(Strings.fold(team.name())));
    table.follow(
        (id, before, after) ->
            Objects.requireNonNull(after != null ? after : before).object().dependents().team =
                after);
  }

  /** The elements of a list of objects. Raises E_TYPE for any other value. */
  public static List<ObjId> idsIn(Object value) {
    if (!(value instanceof CoolList list)
        || !list.asList().stream().allMatch(ObjId.class::isInstance)) {
      throw new CoolError(E_TYPE, "expected a list of objects, got " + Values.describe(value));
    }
    return list.asList().stream().map(ObjId.class::cast).toList();
  }

  public void setAuditor(Auditor newAuditor) {
    auditor = newAuditor;
  }

  /** Tells the auditor what a person has done, if the owner concerned is a team. */
  public void audit(WorldObject person, WorldObject owner, String deed, ObjId object) {
    Team team = owner.team();
    if (team != null && person.isPlayer()) {
      world.charge(Ticks.AUDIT_LINE);
      auditor.record(person, "for the team " + team.name() + ", " + deed + " " + object);
    }
  }

  public boolean isEmpty() {
    return table.isEmpty();
  }

  /** Every team, in order of id. */
  public List<WorldObject> all() {
    world.chargeSearch(table.rows().size());
    return table.rows().keySet().stream().sorted().map(id -> row(id).object()).toList();
  }

  /** The team of this name, in any letter case, or null. */
  public @Nullable WorldObject named(String name) {
    Set<Long> ids = idsByName.get(Strings.fold(name));
    return ids.isEmpty() ? null : row(ids.iterator().next()).object();
  }

  /** Makes a new object that is a team with no members. */
  public WorldObject create(String name) {
    return world
        .transaction()
        .makeAsOne(
            () -> {
              WorldObject team = world.create(List.of(), world.system());
              name(team, name);
              return team;
            });
  }

  /** Makes an object a team with no members, or renames a team. */
  public void name(WorldObject object, String name) {
    WorldObject namesake = named(name);
    if (!Names.isWellFormed(name) || name.length() > MAX_NAME_LENGTH) {
      throw new CoolError(
          E_RANGE,
          "a team's name is a letter and then letters, digits and _, up to " + MAX_NAME_LENGTH);
    } else if (namesake != null && !namesake.equals(object)) {
      throw new CoolError(E_RANGE, "there is a team called " + name + " already");
    } else if (object.status().role() != Role.NONE) {
      throw new CoolError(E_PERM, object + " has a role, and so cannot be a team");
    }
    Team team = object.team();
    table.put(
        object.id(),
        team == null ? new Team(object, name, List.of(), List.of()) : team.withName(name));
    world.setOwner(object, object);
  }

  /** Stores a team's new members and leads. Raises E_MAXREC if it would be on itself. */
  public void update(Team team) {
    if (team.members().size() > MAX_MEMBERS) {
      throw new CoolError(E_QUOTA, "a team can have at most " + MAX_MEMBERS + " members");
    }
    world.charge(Ticks.CHANGE_TEAM + (long) Ticks.CHANGED_TEAM_MEMBER * team.members().size());
    Set<WorldObject> above = of(team.object());
    for (ObjId member : team.members()) {
      if (member.equals(team.object()) || above.contains(member)) {
        throw new CoolError(E_MAXREC, "the team " + team.name() + " would be a member of itself");
      }
    }
    table.put(team.object().id(), team);
  }

  /** Takes a player or a team off every team, and ends it as a team itself. */
  public void forget(WorldObject object) {
    if (isEmpty()) {
      return;
    }
    for (Long id : List.copyOf(idsByMember.get(object))) {
      table.put(id, row(id).withoutMember(object));
    }
    table.remove(object.id());
  }

  /** Takes away, or gives back, all that a player has from her teams. This is not stored. */
  public void setSuspended(ObjId player, boolean isSuspended) {
    if (isSuspended) {
      suspended.add(player);
    } else {
      suspended.remove(player);
    }
  }

  /** Whether someone is on a team, herself or by way of another team. */
  public boolean includes(WorldObject team, ObjId who) {
    Set<Long> direct = idsOfDirect(who);
    return direct.contains(team.id()) || (!direct.isEmpty() && of(who).contains(team));
  }

  /** The teams that someone is on, herself or by way of other teams. */
  public Set<WorldObject> of(ObjId who) {
    Set<WorldObject> found = new LinkedHashSet<>();
    Deque<Long> waiting = new ArrayDeque<>(idsOfDirect(who));
    long steps = 0;
    for (; !waiting.isEmpty(); steps++) {
      WorldObject team = row(waiting.remove()).object();
      if (found.add(team)) {
        waiting.addAll(idsOfDirect(team));
      }
    }
    world.chargeSearch(Ticks.TEAM_MEMBER * steps);
    return found;
  }

  /** Who acts for an owner: each player on a team who may build, or else the owner alone. */
  public List<WorldObject> staffOf(WorldObject owner) {
    if (!owner.isTeam()) {
      return List.of(owner);
    }
    Set<WorldObject> found = new LinkedHashSet<>();
    addMembers(owner, found);
    return found.stream().filter(each -> each.isPlayer() && each.canBuild()).toList();
  }

  private void addMembers(WorldObject team, Set<WorldObject> found) {
    for (ObjId id : row(team.id()).members()) {
      WorldObject member = suspended.contains(id) ? null : world.find(id);
      if (member != null && found.add(member) && member.isTeam()) {
        addMembers(member, found);
      }
    }
  }

  private Set<Long> idsOfDirect(ObjId who) {
    return suspended.contains(who) ? Set.of() : idsByMember.get(who);
  }

  private Team row(long id) {
    return Objects.requireNonNull(table.get(id));
  }
}
