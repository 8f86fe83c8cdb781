package permafrost.account;

import java.net.InetAddress;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;
import permafrost.value.Literals;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.Table;
import permafrost.world.World;

/** The players and addresses that may not come in, and why, in a table of the world. */
public final class Bans {
  private final Table<Object, Object> table;

  public Bans(World world) {
    table = world.table("bans");
    table.follow(
        (key, before, reason) -> {
          if (key instanceof Long id) {
            world.teams().setSuspended(new ObjId(id), reason != null);
          }
        });
  }

  /** Bans an {@link ObjId}, an {@link AddressRange} or {@link RemotePlayers}. */
  public void add(Object target, String reason) {
    table.put(keyOf(target), Strings.of(reason));
  }

  /** Lifts a ban, and says whether there was one. */
  public boolean remove(Object target) {
    boolean wasBanned = table.get(keyOf(target)) != null;
    table.remove(keyOf(target));
    return wasBanned;
  }

  /** What to tell this player if she is banned, or else null. */
  public @Nullable String refusal(ObjId player) {
    Object reason = table.get(keyOf(player));
    return reason == null ? null : refusal(player, reason);
  }

  /** What to tell a visitor if there is just this ban, or else null. */
  public @Nullable String refusal(RemotePlayers players) {
    Object reason = table.get(keyOf(players));
    return reason == null ? null : refusal(players, reason);
  }

  /** What to tell someone at this address if it is banned, or else null. */
  public @Nullable String refusal(InetAddress address) {
    for (Map.Entry<Object, Object> ban : table.rows().entrySet()) {
      AddressRange range = ban.getKey() instanceof String text ? AddressRange.parse(text) : null;
      if (range != null && range.contains(address)) {
        return refusal(range, ban.getValue());
      }
    }
    return null;
  }

  /** What to tell someone who falls under this ban. */
  public static String refusal(Object target, Object reason) {
    String fact = "You are banned";
    if (target instanceof AddressRange) {
      fact = "Your address is banned";
    } else if (target instanceof RemotePlayers players && players.isWholeWorld()) {
      fact = "Your world is banned";
    }
    return reason.toString().isBlank() ? fact + "." : fact + ": " + reason;
  }

  /** Each banned player or address, with its reason. */
  public CoolMap all() {
    var all = CoolMap.builder();
    table.rows().entrySet().stream()
        .sorted(Comparator.comparing(ban -> Literals.print(ban.getKey())))
        .forEach(
            ban ->
                all.put(
                    ban.getKey() instanceof Long id ? new ObjId(id) : ban.getKey(),
                    ban.getValue()));
    return all.build();
  }

  private static Object keyOf(Object target) {
    return target instanceof ObjId player ? player.id() : target.toString();
  }
}
