package permafrost.world;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What names, as they were spelled, were found to mean, and which mean nothing. World code chooses
 * the names, so both their number and their length are bounded.
 */
final class NameCache<T> {
  private static final int MAX_NAMES = 512;

  private final Map<String, Optional<T>> meanings = new HashMap<>();

  /** Null if the name has not been looked up, and empty if it means nothing. */
  @SuppressWarnings("NullableOptional") // Three answers, with no allocation on a hot path.
  @Nullable Optional<T> get(String name) {
    return meanings.get(name);
  }

  /** Notes a meaning, or that there is none, and gives it back. */
  @Nullable T put(String name, @Nullable T meaning) {
    if (meanings.size() == MAX_NAMES) {
      meanings.clear();
    }
    if (name.length() <= Kind.MAX_CACHED_NAME) {
      meanings.put(name, Optional.ofNullable(meaning));
    }
    return meaning;
  }
}
