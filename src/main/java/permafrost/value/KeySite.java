package permafrost.value;

/**
 * A constant key at one place in the source, such as {@code "hp"} in {@code foe["hp"]}. Maps that
 * serve as records have their keys in the same order, so it remembers where it last found its own.
 */
public final class KeySite {
  final String key;

  /** Only a guess, which each use checks. */
  char lastPosition;

  public KeySite(String key) {
    this.key = key;
  }

  public String key() {
    return key;
  }
}
