package permafrost.task;

import java.util.Iterator;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Reads the elements of a stored list in turn. */
final class Fields {
  private final World world;
  private final Iterator<Object> elements;

  Fields(World world, Object list) {
    this.world = world;
    this.elements = ((CoolList) list).iterator();
  }

  boolean hasNext() {
    return elements.hasNext();
  }

  Object next() {
    return elements.next();
  }

  long number() {
    return (Long) next();
  }

  String text() {
    return next().toString();
  }

  WorldObject object() {
    return world.reference(((ObjId) next()).id());
  }

  CoolList list() {
    return (CoolList) next();
  }

  Fields fields() {
    return new Fields(world, next());
  }
}
