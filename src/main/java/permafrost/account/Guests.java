package permafrost.account;

import java.net.InetAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.task.Scheduler;
import permafrost.value.Values;
import permafrost.world.Codec;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The throwaway players who come in by {@code connect guest}. A guest's account has no password;
 * one who is given a password stops being a guest. They are noted in a table of the world, so that
 * those who were on when the server stopped can be removed when it starts.
 */
public final class Guests {
  private static final String NAME = "Guest";
  private static final Pattern LIKE_A_GUEST = Pattern.compile("guest\\d*");
  private static final long DEFAULT_MOST = 50;
  private static final long DEFAULT_MOST_PER_ADDRESS = 2;

  private final World world;
  private final Accounts accounts;
  private final Bans bans;
  private final Scheduler scheduler;
  private final Table<Long, Long> table;
  private final Map<WorldObject, AddressRange> sites = new HashMap<>();

  public Guests(World world, Accounts accounts, Bans bans, Scheduler scheduler) {
    this.world = world;
    this.accounts = accounts;
    this.bans = bans;
    this.scheduler = scheduler;
    table = world.open("guests", Codec.of(Long.class));
  }

  /** Whether this is the name that asks to come in as a guest. */
  static boolean isAskedForBy(String name) {
    return name.equalsIgnoreCase(NAME);
  }

  boolean areAllowed() {
    Object allowed = world.system().get("guests_allowed");
    return allowed != null && Values.isTrue(allowed);
  }

  /** Whether a player of this name would be taken for a guest. */
  boolean isReservedName(String name) {
    return areAllowed() && LIKE_A_GUEST.matcher(PlayerNames.key(name)).matches();
  }

  public boolean isGuest(WorldObject player) {
    Account account = table.get(player.id()) == null ? null : accounts.of(player);
    return account != null && account.passwordHash().isEmpty();
  }

  /** Why no guest can come from this address now, or null if one can. */
  @Nullable String obstacleTo(InetAddress address) {
    if (!areAllowed()) {
      return "This world does not admit guests.";
    } else if (sites.size() >= limit("max_guests", DEFAULT_MOST)) {
      return "There is no room for another guest. Try again later.";
    }
    int fromThere = Collections.frequency(sites.values(), AddressRange.siteOf(address));
    return fromThere >= limit("max_guests_per_address", DEFAULT_MOST_PER_ADDRESS)
        ? "Too many guests are connected from your address."
        : null;
  }

  private long limit(String variable, long otherwise) {
    return world.system().get(variable) instanceof Long limit ? limit : otherwise;
  }

  /** Makes a guest, who is never more than a player. Call it within a transaction. */
  Account create(InetAddress address) {
    int number = 1;
    while (accounts.named(NAME + number) != null) {
      number++;
    }
    Account account = accounts.create(NAME + number, "", Role.PLAYER);
    table.put(account.player().id(), 1L);
    world.transaction().onCommit(() -> sites.put(account.player(), AddressRange.siteOf(address)));
    return account;
  }

  /** Counts a guest whose connection has outlasted a restart. It ignores other players. */
  public void keep(WorldObject player, InetAddress address) {
    if (isGuest(player)) {
      sites.put(player, AddressRange.siteOf(address));
    }
  }

  /** Removes the guests of an earlier run of the server, but not those that it was told to keep. */
  public void removeAbsent() {
    table.rows().keySet().stream()
        .map(world::reference)
        .filter(player -> !sites.containsKey(player))
        .toList()
        .forEach(this::removeIfGuest);
  }

  /** Removes a guest who has left. */
  public void removeIfGuest(WorldObject player) {
    if (table.get(player.id()) == null) {
      return;
    }
    sites.remove(player);
    if (isGuest(player)) {
      discard(player);
    }
    world.transaction().atomically(() -> table.remove(player.id()));
  }

  /** Destroys a player and her account, after the world has had the chance to tidy up. */
  void discard(WorldObject player) {
    if (accounts.of(player) != null) {
      scheduler.callHook(world.system(), "clear_up_after_guest", player);
      world.transaction().asOne(() -> destroy(player));
    }
  }

  private void destroy(WorldObject player) {
    Account account = accounts.of(player);
    if (account != null) {
      scheduler.dropTasksBy(player);
      accounts.remove(account);
      bans.remove(player);
      world.destroy(player, world.system());
    }
  }
}
