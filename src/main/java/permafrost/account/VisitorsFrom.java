package permafrost.account;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.value.RemoteId;

/** All the players of another world, as the target of a ban. It is written {@code @east}. */
public record VisitorsFrom(String world) {
  private static final String PREFIX = "@";

  /** Null if the text is not of that form. */
  public static @Nullable VisitorsFrom parse(String text) {
    String world = text.startsWith(PREFIX) ? text.substring(PREFIX.length()) : "";
    return RemoteId.isWorldName(world) ? new VisitorsFrom(world.toLowerCase(Locale.ROOT)) : null;
  }

  @Override
  public String toString() {
    return PREFIX + world;
  }
}
