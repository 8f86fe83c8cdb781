package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * Where keys were last found in maps, so that finding one again takes one comparison and no search.
 * One small table serves all maps and all threads. That is safe since each use checks its guess.
 *
 * <p>A <i>family</i> is a map and all that are made from it, which have each key in one position.
 */
final class PositionGuesses {
  /** A map with more keys would only crowd the table, so it keeps just its latest. */
  private static final int MOST_KEYS = 1 << 12;

  private static final int[] GUESSES = new int[4 * MOST_KEYS];

  /** Odd, and far from any round number, so that families spread over the table. */
  private static final int FAMILY_STEP = 10_125;

  private static char lastFamily;

  private PositionGuesses() {}

  static char newFamily() {
    lastFamily = (char) (lastFamily + FAMILY_STEP);
    return lastFamily;
  }

  /** Some position, which is not negative. */
  static int recall(char family, int size, Object key) {
    return GUESSES[placeOf(family, size, key)];
  }

  static void remember(char family, int size, Object key, long position) {
    GUESSES[placeOf(family, size, key)] = (int) position & Integer.MAX_VALUE;
  }

  /** Whether two keys are one object, one num, or one short string in the same spelling. */
  static boolean isPlainlySame(Object key, @Nullable Object other) {
    if (key == other) {
      return true;
    } else if (key instanceof String text) {
      return text.length() <= Strings.SHORT && text.equals(other);
    }
    return key instanceof Long number && number.equals(other);
  }

  private static int placeOf(char family, int size, Object key) {
    return (family + (size > MOST_KEYS ? 0 : hashOf(key))) & (GUESSES.length - 1);
  }

  private static int hashOf(Object key) {
    if (key instanceof String text) {
      return text.length() <= Strings.SHORT ? text.hashCode() : 0;
    } else if (key instanceof Long number) {
      return number.intValue();
    }
    return key instanceof ObjId object ? (int) object.id() : 0;
  }
}
