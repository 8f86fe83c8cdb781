package permafrost.world;

import org.jspecify.annotations.Nullable;

/**
 * A count for each of some objects, such as the ticks that each owner has spent. Unlike a {@code
 * HashMap}, it allocates nothing for an entry, and a line said in a room makes one for each hearer.
 */
public final class ObjectCounts {
  private static final int FIRST_CAPACITY = 16;

  /** Spreads ids that are in a row, or any fixed step apart, over the table. */
  private static final int GOLDEN_RATIO = 0x9e3779b9;

  private @Nullable WorldObject[] objects = new WorldObject[FIRST_CAPACITY];
  private long[] counts = new long[FIRST_CAPACITY];
  private int size;

  /** 0 for an object that nothing was added for. */
  public long of(WorldObject object) {
    return counts[placeOf(object)];
  }

  public void add(WorldObject object, long amount) {
    if (size >= objects.length * 3 / 4) {
      grow();
    }
    int place = placeOf(object);
    if (objects[place] == null) {
      objects[place] = object;
      size++;
    }
    counts[place] += amount;
  }

  /** Where the object is, or else the free place where it belongs. */
  private int placeOf(WorldObject object) {
    int mask = objects.length - 1;
    int place = (object.hashCode() * GOLDEN_RATIO) >>> Integer.numberOfLeadingZeros(mask);
    while (objects[place] != null && !object.equals(objects[place])) {
      place = (place + 1) & mask;
    }
    return place;
  }

  private void grow() {
    @Nullable WorldObject[] oldObjects = objects;
    long[] oldCounts = counts;
    objects = new WorldObject[2 * oldObjects.length];
    counts = new long[objects.length];
    size = 0;
    for (int i = 0; i < oldObjects.length; i++) {
      WorldObject object = oldObjects[i];
      if (object != null) {
        add(object, oldCounts[i]);
      }
    }
  }
}
