package permafrost.value;

/**
 * What some values add to the list or map that holds them: the sums of their {@link Values#size}
 * and {@link Values#footprint}, and their greatest {@link Values#depth}.
 */
public record Totals(long size, long footprint, int depth) {
  static final Totals NONE = new Totals(0, 0, 0);

  private static final int SLOT_BYTES = 16;

  public static Totals of(Object value) {
    return new Totals(Values.size(value), footprintOf(value), Values.depth(value));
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
      if (slots[i] != null) {
        size += Values.size(slots[i]);
        footprint += footprintOf(slots[i]);
        depth = Math.max(depth, Values.depth(slots[i]));
      }
    }
    return new Totals(size, footprint, depth);
  }

  Totals plus(Totals other) {
    return new Totals(size + other.size, footprint + other.footprint, Math.max(depth, other.depth));
  }
}
