package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * The id of an object, which may or may not exist. A live object extends this class and so is its
 * own id, which saves a look-up at each call; only the number and the world count for equality.
 */
public class ObjId {
  public static final ObjId NOTHING = new ObjId(-1);

  /** The {@link #id} of whatever stands for an object of another world. */
  static final long REMOTE = Long.MIN_VALUE;

  private final long id;

  public ObjId(long id) {
    this.id = id;
  }

  /** The number of an object of this world. It is negative for nothing, and for a remote id. */
  public final long id() {
    return id;
  }

  /** The number of the object in whichever world holds it. */
  public long number() {
    return id;
  }

  /** This as a remote id, or null if it is a local one. */
  public @Nullable RemoteId remote() {
    return null;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ObjId that
        && id == that.id
        && (id != REMOTE || RemoteId.compare(this, that) == 0);
  }

  @Override
  public final int hashCode() {
    return id != REMOTE ? Long.hashCode(id) : toString().hashCode();
  }

  @Override
  public String toString() {
    return "#" + id;
  }
}
