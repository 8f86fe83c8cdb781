package permafrost.source;

import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.builtin.Promotions;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.vm.Timeline;
import permafrost.vm.Vm;
import permafrost.world.Quota;
import permafrost.world.Role;
import permafrost.world.Team;
import permafrost.world.Teams;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The {@code with} clauses that the engine itself knows. */
public final class Clauses {
  public static final String ACCOUNT = "account";
  static final String OWNER = "owner";
  static final String LOCATION = "location";
  static final String ROLE = "role";
  static final String TEAM = "team";
  static final String PUBLISHED = "published";
  static final String STATE = "state";

  /**
   * Says who wrote an object's code. It is no fact of the object, since each member has its own.
   */
  static final String AUTHOR = "author";

  // An export writes these for the import to read. They are never merged.
  public static final String ID = "id";
  public static final String CONTENTS = "contents";
  public static final String NEXT_ID = "next_id";
  public static final String CORE = "core";
  static final List<String> EXPORT_ONLY = List.of(ID, CONTENTS, NEXT_ID, CORE, ExportSeal.CLAUSE);

  private record Plain(
      String name,
      Function<WorldObject, @Nullable Object> reader,
      BiConsumer<WorldObject, @Nullable Object> writer)
      implements Clause {
    @Override
    public @Nullable Object read(WorldObject object) {
      return reader.apply(object);
    }

    @Override
    public void write(WorldObject object, @Nullable Object value) {
      writer.accept(object, value);
    }
  }

  private final Vm vm;
  private final World world;
  private final List<Clause> all = new ArrayList<>();

  private Clauses(Vm vm, List<Clause> others) {
    this.vm = vm;
    this.world = vm.world();
    all.add(new Plain(OWNER, Clauses::owner, this::setOwner));
    all.add(new Plain(ROLE, Clauses::role, this::setRole));
    all.add(new Plain(TEAM, object -> ofTeam(object, Team::name), this::setTeam));
    all.add(teamList("members", Team::members, Team::withMembers));
    all.add(teamList("leads", Team::leads, Team::withLeads));
    all.add(new Plain(PUBLISHED, Clauses::published, this::setPublished));
    all.add(new Plain(LOCATION, WorldObject::location, this::setLocation));
    all.addAll(others);
    all.add(new Plain(STATE, Clauses::state, this::setState));
    // Last, since a limit may be below what its owner already has.
    for (Quota quota : Quota.values()) {
      all.add(
          new Plain(
              "max_" + quota.word(),
              object -> world.quotas().ownLimit(object, quota),
              (object, value) -> setLimit(object, quota, value)));
    }
  }

  /** The engine's clauses and some others, in the order in which they are printed and set. */
  public static List<Clause> of(Vm vm, List<Clause> others) {
    return new Clauses(vm, others).all;
  }

  public static @Nullable Clause named(List<Clause> clauses, String key) {
    for (Clause clause : clauses) {
      if (clause.name().equals(key)) {
        return clause;
      }
    }
    return null;
  }

  /**
   * Adds what a file may leave unsaid of a player: whoever has an account has a role, and whoever
   * has a role owns herself, as a team does. Owned by {@code #0}, she would be free of all quotas.
   */
  static Definition completingPlayer(WorldObject object, Definition live, Definition wanted) {
    if (wanted.get(TEAM) != null) {
      return wanted.with(List.of(new Part.Fact(OWNER, object)));
    }
    boolean hasAccount = wanted.get(ACCOUNT) != null || live.get(ACCOUNT) != null;
    Part role = wanted.get(ROLE);
    if (object.id() == 0 || (role == null && !hasAccount)) {
      return wanted;
    }
    Part leastRole = new Part.Fact(ROLE, Role.PLAYER.word());
    return wanted.with(List.of(new Part.Fact(OWNER, object), role == null ? leastRole : role));
  }

  private static @Nullable Object owner(WorldObject object) {
    return object.owner().id() == 0 ? null : object.owner();
  }

  /** An owner need not exist: what a destroyed player owned stays hers. */
  private void setOwner(WorldObject object, @Nullable Object value) {
    requireNotSystem(object);
    world.setOwner(object, value == null ? world.system() : world.reference(asObject(value).id()));
  }

  private static @Nullable Object role(WorldObject object) {
    return object.isPlayer() ? object.role().word() : null;
  }

  private void setRole(WorldObject object, @Nullable Object value) {
    requireNotSystem(object);
    Role role = value == null ? Role.NONE : Role.named(value.toString());
    if (role == null) {
      throw new CoolError(E_RANGE, "the roles are player, builder, programmer and wizard");
    } else if (object.isTeam()) {
      throw new CoolError(E_PERM, "a team is always a builder");
    }
    vm.service(Promotions.class).beforeRoleChange(object, role, world.system());
    world.setStatus(object, object.status().withRole(role));
  }

  private static @Nullable Object ofTeam(
      WorldObject object, Function<Team, @Nullable Object> fact) {
    Team team = object.team();
    return team == null ? null : fact.apply(team);
  }

  private void setTeam(WorldObject object, @Nullable Object value) {
    if (value == null) {
      throw new CoolError(E_PERM, "a team is ended only by @team dissolve");
    } else if (!Strings.is(value)) {
      throw mistyped(value, "the name of a team, in quotes");
    }
    world.teams().name(object, value.toString());
  }

  private Clause teamList(
      String name, Function<Team, List<ObjId>> get, BiFunction<Team, List<ObjId>, Team> set) {
    Function<Team, @Nullable Object> list =
        team -> get.apply(team).isEmpty() ? null : CoolList.of(get.apply(team).toArray());
    return new Plain(
        name,
        object -> ofTeam(object, list),
        (object, value) -> {
          Team team = object.team();
          if (team == null) {
            throw new CoolError(
                E_RANGE, "only a team has " + name + "; add: with team = \"NAME\";");
          }
          world.teams().update(set.apply(team, value == null ? List.of() : Teams.idsIn(value)));
        });
  }

  private static @Nullable Object published(WorldObject object) {
    return object.status().published() ? 1L : null;
  }

  private void setPublished(WorldObject object, @Nullable Object value) {
    if (value != null && !(value instanceof Long)) {
      throw mistyped(value, "true or false");
    }
    world.setStatus(object, object.status().withPublished(value != null && Values.isTrue(value)));
  }

  private void setLocation(WorldObject object, @Nullable Object value) {
    ObjId place = value == null ? ObjId.NOTHING : asObject(value);
    world.move(object, place.equals(ObjId.NOTHING) ? null : world.get(place));
  }

  private void setLimit(WorldObject object, Quota quota, @Nullable Object value) {
    if (value == null) {
      world.quotas().removeOwnLimit(object, quota);
    } else if (value instanceof Long limit) {
      world.quotas().setLimit(object, quota, limit);
    } else {
      throw mistyped(value, "a num");
    }
  }

  /** A state whose code has been removed is as good as none. */
  private static @Nullable Object state(WorldObject object) {
    String state = object.status().state();
    return state.isEmpty() || object.kind().state(Strings.fold(state)) == null ? null : state;
  }

  private void setState(WorldObject object, @Nullable Object value) {
    if (value != null && !Strings.is(value)) {
      throw mistyped(value, "the name of a state, in quotes");
    }
    vm.service(Timeline.class).enterState(object, value == null ? "" : value.toString());
  }

  private static void requireNotSystem(WorldObject object) {
    if (object.id() == 0) {
      throw new CoolError(E_PERM, "#0 is always a wizard that owns itself");
    }
  }

  private static ObjId asObject(Object value) {
    if (value instanceof ObjId object && object.remote() == null) {
      return object;
    }
    throw mistyped(value, value instanceof ObjId ? "an object of this world" : "an object");
  }

  private static CoolError mistyped(Object value, String wanted) {
    return new CoolError(E_TYPE, "expected " + wanted + ", but this is " + Values.describe(value));
  }
}
