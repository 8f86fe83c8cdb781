package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.world.Cells;
import permafrost.world.Shape;
import permafrost.world.Slot;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Where the objects of one shape have the variables of one {@link VariableSite}, each by its index
 * in the site. A routine finds the places of {@code this} once, and uses them unchecked until it
 * does something that could change the shape or the world's epoch, such as a call.
 */
public final class Places {
  /** The memory that one takes, before its slots. */
  static final int BYTES = 56;

  private final VariableSite site;
  private final World world;
  private final Shape shape;
  private final long epoch;

  /** Each is filled in at its first use. */
  private final @Nullable Slot[] slots;

  Places(VariableSite site, World world, Shape shape) {
    this.site = site;
    this.world = world;
    this.shape = shape;
    this.epoch = world.epoch();
    this.slots = new Slot[site.names().size()];
  }

  /** These places if they still hold for the object, and otherwise null. */
  public static @Nullable Places ifCurrent(@Nullable Places places, WorldObject object) {
    return places != null && places.shape == object.shape() && places.epoch == places.world.epoch()
        ? places
        : null;
  }

  public static Object read(Places places, long index, WorldObject object) {
    return places.require(index, object).read(object);
  }

  /** Like {@link #read}, but gives the value as it is stored: unfrozen, or in a cell. */
  public static Object peek(Places places, long index, WorldObject object) {
    return places.require(index, object).peek(object);
  }

  /** Like {@link #read}, for code that only looks at the value, which may be editable. */
  public static Object borrow(Places places, long index, WorldObject object) {
    return Cells.unwrap(peek(places, index, object));
  }

  /** Like {@link #read}, for code that edits the value and then writes it. */
  @NeverInline
  public static Object readToEdit(Places places, long index, WorldObject object) {
    return places.require(index, object).readToEdit(object, places.world);
  }

  /**
   * Reads a variable ahead of a loop. A missing one is no error yet, since the loop may never use
   * it: it gives something that is no number, which sends that use to {@link #read}.
   */
  @NeverInline
  public static Object prefetch(Places places, long index, WorldObject object) {
    Slot slot = places.find((int) index);
    return slot == null ? places : slot.read(object);
  }

  /** As {@link Slot#peekToWrite}. */
  public static @Nullable Object peekToWrite(Places places, long index, WorldObject object) {
    return places.require(index, object).peekToWrite(object, places.world);
  }

  /** Writes a num, and gives what the variable then holds. */
  public static Object writeNum(long value, Places places, long index, WorldObject object) {
    return places.require(index, object).writeNum(object, places.world, value);
  }

  /** The same for a float. */
  public static Object writeFloat(double value, Places places, long index, WorldObject object) {
    return places.require(index, object).writeFloat(object, places.world, value);
  }

  /** Writes any value, and gives what the variable then holds. */
  public static Object write(Object value, Places places, long index, WorldObject object) {
    Slot slot = places.require(index, object);
    if (slot.peekToWrite(object, places.world) == value) {
      return value; // It was edited in place.
    }
    Object admitted = slot.variable().admit(value);
    slot.write(object, places.world, admitted);
    return admitted;
  }

  private Slot require(long index, WorldObject object) {
    Slot slot = slots[(int) index];
    return slot != null ? slot : requireFirstTime((int) index, object);
  }

  private Slot requireFirstTime(int index, WorldObject object) {
    Slot slot = find(index);
    if (slot == null) {
      throw site.missing(object, index);
    }
    return slot;
  }

  @Nullable Slot find(int index) {
    if (slots[index] == null) {
      slots[index] = shape.find(site.names().get(index));
    }
    return slots[index];
  }
}
