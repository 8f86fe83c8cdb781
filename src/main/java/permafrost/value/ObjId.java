package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * The id of an object, which may or may not exist. A live object extends this class and so is its
 * own id, which saves a look-up at each call; only the number counts for equality.
 */
public class ObjId {
  public static final ObjId NOTHING = new ObjId(-1);

  private final long id;

  public ObjId(long id) {
    this.id = id;
  }

  public final long id() {
    return id;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ObjId that && id == that.id;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(id);
  }

  @Override
  public final String toString() {
    return "#" + id;
  }
}
