package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.Caches;
import permafrost.world.World;

/**
 * What one place in the source has looked up, for each of several kinds or shapes of object. An
 * entry holds until the world's epoch moves on. Plain fields beat invokedynamic here, since most
 * world code is cold and is edited live.
 */
abstract class SiteCache<V> implements Caches.Cache {
  /** How many entries it has room for. Most named objects are kinds of their own. */
  private static final int PLACES = 32;

  /** The memory that it adds to the world's caches: with one entry, and with room for many. */
  private static final int BYTES_FOR_ONE = 100;

  private static final int BYTES_FOR_MANY = 40 * PLACES;

  /** What was looked up for a kind or a shape. */
  record Entry<V>(@Nullable Object key, long epoch, V value) {
    boolean fits(World world, Object otherKey) {
      return key == otherKey && epoch == world.epoch();
    }
  }

  private static final Entry<?> VACANT = new Entry<>(null, 0, "");

  private Entry<V> latest = vacant();

  /** By the serial number of the key. Null until there has been a second entry. */
  private @Nullable Entry<V> @Nullable [] others;

  /** The entry to try first. Callers test it, so that the JIT compiler profiles each apart. */
  final Entry<V> latest() {
    return latest;
  }

  /** What was remembered earlier for a kind or shape, which has this serial number, or null. */
  final @Nullable V recall(World world, Object key, int serial) {
    Entry<V> entry = others == null ? null : others[serial & (PLACES - 1)];
    return entry != null && entry.fits(world, key) ? entry.value : null;
  }

  final V remember(World world, Object key, int serial, V value) {
    if (latest.key != null && others == null) {
      world.caches().count(BYTES_FOR_MANY); // This may empty it.
    }
    Entry<V> entry = new Entry<>(key, world.epoch(), value);
    if (latest.key == null) {
      world.caches().signUp(this, BYTES_FOR_ONE);
    } else {
      others = others == null ? newPlaces() : others;
      others[serial & (PLACES - 1)] = entry;
    }
    latest = entry;
    return value;
  }

  @SuppressWarnings("unchecked") // It fits nothing, so its value is never read.
  private static <V> Entry<V> vacant() {
    return (Entry<V>) VACANT;
  }

  @SuppressWarnings("unchecked") // Java makes no arrays of a generic type.
  private Entry<V>[] newPlaces() {
    return (Entry<V>[]) new Entry<?>[PLACES];
  }

  @Override
  public final void empty() {
    latest = vacant();
    others = null;
  }
}
