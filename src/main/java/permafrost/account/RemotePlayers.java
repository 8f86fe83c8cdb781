package permafrost.account;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.value.RemoteId;
import permafrost.value.Strings;

/**
 * The target of a ban on another world's players: one, written {@code Ann@east}, or with an empty
 * name all, written {@code @east}. It goes by name, so she need never have been here.
 */
public record RemotePlayers(String name, String world) {
  public RemotePlayers {
    name = Strings.fold(name);
    world = world.toLowerCase(Locale.ROOT);
  }

  /** Null if the text has neither form. */
  public static @Nullable RemotePlayers parse(String text) {
    String[] parts = text.split("@", 2);
    boolean isWellFormed =
        parts.length == 2
            && (parts[0].isEmpty() || Visitors.isNameAtHome(parts[0]))
            && RemoteId.isWorldName(parts[1]);
    return isWellFormed ? new RemotePlayers(parts[0], parts[1]) : null;
  }

  boolean isWholeWorld() {
    return name.isEmpty();
  }

  /** Whether this covers the player of an account, which for a visitor is like {@code Ann@east}. */
  public boolean includes(String accountName) {
    RemotePlayers one = parse(accountName);
    return one != null && one.world.equals(world) && (isWholeWorld() || one.name.equals(name));
  }

  @Override
  public String toString() {
    return name + "@" + world;
  }
}
