package permafrost.value;

/**
 * What some values add to the list or map that holds them: the sums of their {@link Values#size}
 * and {@link Values#footprint}, and their greatest {@link Values#depth}.
 */
public record Totals(long size, long footprint, int depth) {
  static final Totals NONE = new Totals(0, 0, 0);

  static final int SLOT_BYTES = 16;

  public static Totals of(Object value) {
    return new Totals(Values.size(value), footprintOf(value), Values.depth(value));
  }

  /** Whether these are still the totals of a list or map. */
  public boolean areThoseOf(Container value) {
    return size == value.fullSize && footprint == footprintOf(value) && depth == value.depth;
  }

  static long footprintOf(Object value) {
    return SLOT_BYTES + Values.footprint(value);
  }

  /** The totals of the first {@code count} slots, some of which may be empty. */
  static Totals of(Object[] slots, int count) {
    long size = 0;
    long footprint = 0;
    int depth = 0;
    for (int i = 0; i < count; i++) {
      Object value = slots[i];
      if (value instanceof String text) {
        size += text.length();
        footprint += SLOT_BYTES + (long) text.length();
      } else if (value != null) {
        size += Values.size(value);
        footprint += footprintOf(value);
        depth = Math.max(depth, Values.depth(value));
      }
    }
    return new Totals(size, footprint, depth);
  }

  Totals plus(Totals other) {
    return new Totals(size + other.size, footprint + other.footprint, Math.max(depth, other.depth));
  }
}
