package permafrost.world;

/** An immutable row of a {@link Table} that becomes a COOL value only when it is written out. */
public interface Storable {
  /** The value to store. Called off the world thread. */
  Object toValue();

  /** The COOL value of any row. */
  static Object valueOf(Object row) {
    return row instanceof Storable storable ? storable.toValue() : row;
  }
}
