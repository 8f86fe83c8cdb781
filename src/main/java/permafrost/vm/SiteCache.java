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

  /** Two references, of 8 bytes each where the JVM does not compress them. */
  private static final int BYTES_PER_ENTRY = 16;

  private static final Object[] NO_ENTRIES = new Object[2];

  /**
   * Each kind or shape at a place given by its serial number, and then what was looked up for it.
   * It is empty until there has been a second entry.
   */
  private @Nullable Object[] entries = NO_ENTRIES;

  private boolean isSignedUp;

  abstract void forgetLatest();

  /** What was remembered for a kind or shape, which has this serial number, or null. */
  @SuppressWarnings("unchecked") // Only remember() puts values in.
  final @Nullable V recall(Object key, int serial) {
    int at = indexOf(serial);
    return entries[at] == key ? (V) entries[at + 1] : null;
  }

  private int indexOf(int serial) {
    return 2 * serial & (entries.length - 1);
  }

  /** Call this just before setting the latest, since it may empty the cache. */
  final void remember(World world, Object key, int serial, V value) {
    if (isSignedUp) {
      makeRoom(world, serial);
    }
    if (!isSignedUp) {
      world.caches().signUpForEpoch(this, BYTES_FOR_ONE);
      isSignedUp = true;
    } else {
      entries[indexOf(serial)] = key;
      entries[indexOf(serial) + 1] = value;
    }
  }

  /** A table whose entry for the serial number is taken gives way to a bigger, empty one. */
  private void makeRoom(World world, int serial) {
    int capacity = entries.length / 2;
    if (entries == NO_ENTRIES || (entries[indexOf(serial)] != null && capacity < MAX_CAPACITY)) {
      int newCapacity = Math.max(FIRST_CAPACITY, 2 * capacity);
      entries = new Object[2 * newCapacity];
      world.caches().count((long) BYTES_PER_ENTRY * newCapacity);
    }
  }

  @Override
  public final void empty() {
    forgetLatest();
    entries = NO_ENTRIES;
    isSignedUp = false;
  }
}
