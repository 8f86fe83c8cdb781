package permafrost.world;

import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;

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

  /**
   * The {@link permafrost.value.Delta} from an earlier row, if it is known without building either
   * value and does not depend on the release that stored that row; else null.
   */
  default @Nullable CoolList changeSince(Storable earlier) {
    return null;
  }

  /** The COOL value of any row. */
  static Object valueOf(Object row) {
    return row instanceof Storable storable ? storable.toValue() : row;
  }
}
