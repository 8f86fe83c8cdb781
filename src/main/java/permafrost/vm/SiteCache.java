package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.Caches;
import permafrost.world.World;

/**
 * What one place in the source has looked up in this epoch, for each of several kinds or shapes of
 * object. A subclass keeps the latest in fields of its own, and tries those first. Plain fields
 * beat invokedynamic here, since most world code is cold and is edited live.
 */
abstract class SiteCache<V> implements Caches.Cache {
  private static final int FIRST_CAPACITY = 8;

  /** Most named objects are kinds of their own, so a site in the core may meet hundreds. */
  private static final int MAX_CAPACITY = 512;

  /**
   * The memory that it adds to the world's caches: with one entry, and for each more that it has
   * room for.
   */
  private static final int BYTES_FOR_ONE = 100;

  private static final int BYTES_PER_ENTRY = 32;

  /** What was looked up for a kind or a shape. */
  private record Entry<V>(Object key, V value) {}

  /** By the serial number of the key. Null until there has been a second entry. */
  private @Nullable Entry<V> @Nullable [] entries;

  private boolean isSignedUp;

  abstract void forgetLatest();

  /** What was remembered for a kind or shape, which has this serial number, or null. */
  final @Nullable V recall(Object key, int serial) {
    Entry<V> entry = entries == null ? null : entries[serial & (entries.length - 1)];
    return entry != null && entry.key == key ? entry.value : null;
  }

  /** Call this just before setting the latest, since it may empty the cache. */
  final void remember(World world, Object key, int serial, V value) {
    if (isSignedUp) {
      makeRoom(world, serial);
    }
    if (!isSignedUp) {
      world.caches().signUpForEpoch(this, BYTES_FOR_ONE);
      isSignedUp = true;
    } else if (entries != null) {
      entries[serial & (entries.length - 1)] = new Entry<>(key, value);
    }
  }

  /** A table whose entry for the serial number is taken gives way to a bigger, empty one. */
  @SuppressWarnings("unchecked") // Java makes no arrays of a generic type.
  private void makeRoom(World world, int serial) {
    int capacity = entries == null ? 0 : entries.length;
    if (entries == null || (entries[serial & (capacity - 1)] != null && capacity < MAX_CAPACITY)) {
      entries = (Entry<V>[]) new Entry<?>[Math.max(FIRST_CAPACITY, 2 * capacity)];
      world.caches().count((long) BYTES_PER_ENTRY * entries.length);
    }
  }

  @Override
  public final void empty() {
    forgetLatest();
    entries = null;
    isSignedUp = false;
  }
}
