package permafrost.value;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The id of an object in another world, such as {@code #13@west}. Its {@link #id} is negative, so
 * code that knows only of local objects finds none for it, and never the local {@code #13}.
 */
public final class RemoteId extends ObjId {
  /** What {@link #isWorldName} asks for, in words for an error message. */
  public static final String NAME_RULE =
      "a world's name is a letter and then up to 23 letters, digits or underscores";

  /** What one counts in a quota: its own memory, and a part of that of its world's name. */
  static final int FOOTPRINT = 32;

  private static final Pattern WORLD_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,23}");

  private final long number;
  private final String world;

  private RemoteId(long number, String world) {
    super(REMOTE);
    this.number = number;
    this.world = world;
  }

  /** A negative number names no object in any world, so {@code #-1@west} is just {@code #-1}. */
  public static ObjId of(long number, String world) {
    if (!isWorldName(world)) {
      throw new IllegalArgumentException(NAME_RULE);
    }
    return number < 0
        ? new ObjId(number)
        : new RemoteId(number, world.toLowerCase(Locale.ROOT).intern());
  }

  public static boolean isWorldName(CharSequence text) {
    return WORLD_NAME.matcher(text).matches();
  }

  @Override
  public RemoteId remote() {
    return this;
  }

  @Override
  public long number() {
    return number;
  }

  /** The name of its world, in lower case. */
  public String world() {
    return world;
  }

  @Override
  public String toString() {
    return "#" + number + "@" + world;
  }

  /** Local ids come first, and then those of each world together. */
  static int compare(ObjId a, ObjId b) {
    int order = worldOrEmpty(a).compareTo(worldOrEmpty(b));
    return order != 0 ? order : Long.compare(a.number(), b.number());
  }

  private static String worldOrEmpty(ObjId id) {
    RemoteId remote = id.remote();
    return remote == null ? "" : remote.world;
  }
}
