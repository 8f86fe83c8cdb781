package permafrost.builtin;

import org.jspecify.annotations.Nullable;
import permafrost.value.Values;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * The one value that {@code remember} keeps. It lasts only while the world is unchanged, so nothing
 * can depend on it that could not be worked out again.
 */
public final class Memo {
  private record Entry(WorldObject keeper, Object key, Object value, long version) {}

  private final Transaction transaction;
  private @Nullable Entry entry;

  public Memo(Transaction transaction) {
    this.transaction = transaction;
  }

  void keep(WorldObject keeper, Object key, Object value) {
    entry = new Entry(keeper, key, value, transaction.version());
  }

  @Nullable Object find(WorldObject keeper, Object key) {
    if (entry == null || entry.version != transaction.version()) {
      return null;
    }
    return entry.keeper.equals(keeper) && Values.equal(entry.key, key) ? entry.value : null;
  }
}
