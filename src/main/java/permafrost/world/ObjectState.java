package permafrost.world;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolList;
import permafrost.value.Values;

/**
 * All that the world holds about one object at one moment. A transaction writes to a copy, so a
 * committed state never changes and other threads may read it.
 */
public final class ObjectState {
  static final Object[] NO_VALUES = {};

  private static final int BYTES_PER_OBJECT = 128;
  private static final int BYTES_PER_VARIABLE = 32;

  Shape shape;

  /** One for each variable of the shape, and perhaps room for more. */
  Object[] values;

  WorldObject owner;
  @Nullable WorldObject location;
  CoolList contents;
  Status status;

  /** The bytes that now count against the owner. */
  int chargedBytes;

  /** A state as it was stored. It keeps the array, which has one value for each variable. */
  public ObjectState(
      Shape shape,
      Object[] values,
      WorldObject owner,
      @Nullable WorldObject location,
      CoolList contents,
      Status status) {
    this.shape = shape;
    this.values = values;
    this.owner = owner;
    this.location = location;
    this.contents = contents;
    this.status = status;
  }

  ObjectState(Shape shape, WorldObject owner) {
    this(shape, NO_VALUES, owner, null, CoolList.EMPTY, Status.PLAIN);
  }

  /** Ends all changing of values in place, before this state is shared or committed. */
  void seal() {
    for (int i = 0; i < values.length; i++) {
      Object value = values[i] == null ? null : value(i);
      if (value != values[i]) {
        values[i] = value;
      }
    }
  }

  ObjectState copy() {
    seal();
    ObjectState copy = new ObjectState(shape, values.clone(), owner, location, contents, status);
    copy.chargedBytes = chargedBytes;
    return copy;
  }

  /** False before the object is created and after it is destroyed. */
  public boolean exists() {
    return !shape.isOfAbsentObjects;
  }

  public Shape shape() {
    return shape;
  }

  public List<WorldObject> parents() {
    return shape.kind().parents();
  }

  public Members members() {
    return shape.kind().members();
  }

  /** The value of the own variable with this index in the shape. */
  public Object value(int index) {
    return Container.share(Cells.unwrap(values[index]));
  }

  public WorldObject owner() {
    return owner;
  }

  public @Nullable WorldObject location() {
    return location;
  }

  /** What is here, in order of arrival. */
  public CoolList contents() {
    return contents;
  }

  public Status status() {
    return status;
  }

  /** An estimate of the stored size. Contents are left out, since others put them there. */
  public long bytes() {
    long total = BYTES_PER_OBJECT + members().bytes();
    for (int i = 0; i < shape.size(); i++) {
      total += BYTES_PER_VARIABLE + shape.variable(i).name().length() + Values.footprint(value(i));
    }
    return total;
  }
}
