package permafrost.value;

/** The summed {@link Values#size} and the greatest {@link Values#depth} of some values. */
record Totals(long size, int depth) {
  static final Totals NONE = new Totals(0, 0);

  /** Sizes stop growing here, so that sums of them cannot overflow. */
  static final int VAST = Integer.MAX_VALUE;

  /** The totals of the first {@code count} slots, some of which may be empty. */
  static Totals of(Object[] slots, int count) {
    long size = 0;
    int depth = 0;
    for (int i = 0; i < count; i++) {
      Object value = slots[i];
      if (value != null) {
        size += Values.size(value);
        depth = Math.max(depth, Values.depth(value));
      }
    }
    return size == 0 && depth == 0 ? NONE : new Totals(size, depth);
  }

  Totals plus(Totals other) {
    if (other.size == 0 && other.depth <= depth) {
      return this;
    }
    return new Totals(size + other.size, Math.max(depth, other.depth));
  }
}
