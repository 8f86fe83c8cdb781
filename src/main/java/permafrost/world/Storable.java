package permafrost.world;

/** An immutable row of a {@link Table} that becomes a COOL value only when it is written out. */
public interface Storable {
  /** The value to store, which must be the same each time. Any thread may ask. */
  Object toValue();

  /**
   * About the {@link permafrost.value.Values#footprint} of the value, in O(1), if it can be big.
   */
  default long bytes() {
    return 0;
  }

  /** The COOL value of any row. */
  static Object valueOf(Object row) {
    return row instanceof Storable storable ? storable.toValue() : row;
  }
}
