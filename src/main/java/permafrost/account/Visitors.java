package permafrost.account;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Values;
import permafrost.world.Codec;
import permafrost.world.Fields;
import permafrost.world.Index;
import permafrost.world.Quota;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The bodies that this world keeps for players of other worlds. Each is a player whose account has
 * no password and a name such as {@code Ann@east}, which no local player can take.
 *
 * <pre>row = {her id at home, her link's team, when she last came, whether she is here},
 * under the body's id</pre>
 */
public final class Visitors {
  /** What one body may use, so that no visitor takes all that her link's team may. */
  private static final Map<Quota, Long> LIMITS =
      Map.of(Quota.OBJECTS, 50L, Quota.BYTES, 64L << 10, Quota.TASKS, 10L);

  /** What a new body needs for itself, and a little to spare. */
  private static final long BYTES_TO_START = 4 << 10;

  private record Visitor(RemoteId home, WorldObject team, long lastCame, boolean isHere) {}

  private record VisitorCodec(World world) implements Codec<Long, Visitor> {
    @Override
    public Object encode(Visitor visitor) {
      return CoolList.of(visitor.home, visitor.team, visitor.lastCame, Values.of(visitor.isHere));
    }

    @Override
    public Visitor decode(Long id, Object value) {
      Fields row = new Fields(world, value);
      return new Visitor((RemoteId) row.id(), row.object(), row.number(), row.number() != 0);
    }
  }

  private final World world;
  private final Accounts accounts;
  private final Bans bans;
  private final Guests guests;
  private final Table<Long, Visitor> table;
  private final Index<ObjId, Long> byHome;
  private final Index<String, Long> byWorld;

  public Visitors(World world, Accounts accounts, Bans bans, Guests guests) {
    this.world = world;
    this.accounts = accounts;
    this.bans = bans;
    this.guests = guests;
    table = world.open("visitors", new VisitorCodec(world));
    byHome = table.index(visitor -> Set.of(visitor.home));
    byWorld = table.index(visitor -> Set.of(visitor.home.world()));
    table.follow(
        (id, before, after) ->
            world.quotas().setSponsor(world.reference(id), after == null ? null : after.team));
  }

  /** Whether a player could have this name in her own world. */
  public static boolean isNameAtHome(String name) {
    return PlayerNames.isWellFormed(name) && PlayerNames.normalize(name).equals(name);
  }

  /** Whether a visitor's account could have this name. */
  static boolean isName(String name) {
    String[] parts = name.split("@", 2);
    return parts.length == 2 && isNameAtHome(parts[0]) && RemoteId.isWorldName(parts[1]);
  }

  /** Her id in her own world, or null if this is no visitor's body. */
  public @Nullable RemoteId homeOf(ObjId body) {
    Visitor visitor = table.get(body.id());
    return visitor == null ? null : visitor.home;
  }

  /** The body of the player who has this id in her own world, or null. */
  public @Nullable WorldObject bodyOf(ObjId home) {
    for (long id : byHome.get(home)) {
      Account account = accounts.of(new ObjId(id));
      if (account != null) {
        return account.player();
      }
    }
    return null;
  }

  /** What to tell her if she or her world is banned, or else null. */
  public @Nullable String refusal(RemoteId home, String name) {
    return Stream.concat(
            Stream.of("", name).map(each -> bans.refusal(new RemotePlayers(each, home.world()))),
            bodiesLike(home, name).map(bans::refusal))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Whether an object of a banned world has this id, or a banned player who has been here. */
  public boolean isBanned(ObjId id) {
    RemoteId home = id.remote();
    if (home == null) {
      return false;
    }
    Account account = accounts.of(bodyOf(home));
    RemotePlayers her = account == null ? null : RemotePlayers.parse(account.name());
    return refusal(home, her == null ? "" : her.name()) != null;
  }

  /** The bodies that have her id or her name. */
  public Stream<WorldObject> bodiesLike(RemoteId home, String name) {
    Account namesake = accounts.named(nameHere(home, name));
    return Stream.of(bodyOf(home), namesake == null ? null : namesake.player())
        .filter(Objects::nonNull)
        .distinct();
  }

  private static String nameHere(RemoteId home, String name) {
    return name + "@" + home.world();
  }

  /**
   * The body that she had, or null. One that has only her name or only her id was another person's,
   * since her world has removed a player or been restored. It is removed. Call it between slices.
   */
  public @Nullable WorldObject recognize(RemoteId home, String name) {
    Account account = accounts.named(nameHere(home, name));
    WorldObject own = null;
    for (WorldObject body : bodiesLike(home, name).toList()) {
      // An import brings a body and its account, but no row.
      boolean hasHerId = home.equals(Objects.requireNonNullElse(homeOf(body), home));
      if (hasHerId && account != null && body.equals(account.player())) {
        own = body;
      } else {
        remove(body);
      }
    }
    return own;
  }

  /**
   * Makes a body, or gives null if the link's team has no room for one. The body that has been
   * unused longest makes way, unless it carries something or is banned. Call it between slices.
   */
  public @Nullable WorldObject create(RemoteId home, String name, WorldObject team) {
    if (!hasRoom(team)) {
      byWorld.get(home.world()).stream()
          .map(world::reference)
          .filter(this::canMakeWay)
          .min(Comparator.comparingLong(body -> row(body).lastCame))
          .ifPresent(this::remove);
    }
    if (!hasRoom(team)) {
      return null;
    }
    WorldObject body = accounts.create(nameHere(home, name), "", Role.PLAYER).player();
    LIMITS.forEach((quota, limit) -> world.quotas().setLimit(body, quota, limit));
    table.put(body.id(), new Visitor(home, team, 0, false));
    return body;
  }

  private boolean hasRoom(WorldObject team) {
    return world.quotas().hasRoom(team, Quota.OBJECTS, 1)
        && world.quotas().hasRoom(team, Quota.BYTES, BYTES_TO_START);
  }

  private boolean canMakeWay(WorldObject body) {
    return body.exists()
        && !isHere(body)
        && body.contents().isEmpty()
        && bans.refusal(body) == null;
  }

  private void remove(WorldObject body) {
    guests.discard(body);
    table.remove(body.id());
    LIMITS.keySet().forEach(quota -> world.quotas().removeOwnLimit(body, quota));
  }

  public boolean isHere(WorldObject body) {
    Visitor visitor = table.get(body.id());
    return visitor != null && visitor.isHere;
  }

  /** The bodies whose visits have not ended. */
  public List<WorldObject> here() {
    return table.rows().keySet().stream()
        .sorted()
        .map(world::reference)
        .filter(this::isHere)
        .toList();
  }

  public void beginVisit(WorldObject body, RemoteId home, WorldObject team, long now) {
    table.put(body.id(), new Visitor(home, team, now, true));
  }

  public void endVisit(WorldObject body) {
    Visitor visitor = row(body);
    table.put(body.id(), new Visitor(visitor.home, visitor.team, visitor.lastCame, false));
  }

  private Visitor row(WorldObject body) {
    return Objects.requireNonNull(table.get(body.id()));
  }
}
