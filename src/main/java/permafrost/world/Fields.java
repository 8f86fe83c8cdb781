package permafrost.world;

import java.util.Iterator;
import permafrost.value.CoolList;
import permafrost.value.ObjId;

/** Reads the elements of a stored list in turn, for a {@link Codec}. */
public final class Fields {
  private final World world;
  private final Iterator<Object> elements;

  public Fields(World world, Object list) {
    this.world = world;
    this.elements = ((CoolList) list).iterator();
  }

  public boolean hasNext() {
    return elements.hasNext();
  }

  public Object next() {
    return elements.next();
  }

  public long number() {
    return (Long) next();
  }

  public String text() {
    return next().toString();
  }

  public ObjId id() {
    return (ObjId) next();
  }

  /** The world's instance for an id, whether or not the object still exists. */
  public WorldObject object() {
    return world.reference(id());
  }

  public CoolList list() {
    return (CoolList) next();
  }

  public Fields fields() {
    return new Fields(world, next());
  }
}
