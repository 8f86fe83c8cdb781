package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.NeverInline;
import permafrost.world.Cells;
import permafrost.world.Shape;
import permafrost.world.Slot;
import permafrost.world.Transaction;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Where the objects of one shape have the variables of one {@link VariableSite}, each by its index
 * in the site. A routine finds the places of {@code this} once, and uses them unchecked until it
 * does something that could change the shape or end the epoch, such as a call.
 */
public final class Places {
  /** The memory that one takes, before its slots. */
  static final int BYTES = 56;

  /** How many variables have a byte in {@link #ownIndexes}. */
  static final int FIRST_VARIABLES = Long.BYTES;

  final Shape shape;
  private final VariableSite site;
  private final World world;
  private final Transaction transaction;

  /** Each is filled in at its first use, so that a name which is never reached costs nothing. */
  private final @Nullable Slot[] slots;

  /**
   * A byte for each of the first variables: its {@link Slot#ownIndex} if that fits, or else -1.
   * Going through the slot takes three more loads, each of which must wait for the last.
   */
  private final long ownIndexes;

  Places(VariableSite site, World world, Shape shape) {
    this.site = site;
    this.world = world;
    this.transaction = world.transaction();
    this.shape = shape;
    slots = new Slot[site.names().size()];
    long packed = 0;
    for (int i = site.firstKeys.size() - 1; i >= 0; i--) {
      int own = shape.indexOf(site.firstKeys.get(i));
      packed = (packed << Byte.SIZE) | Byte.toUnsignedLong(own > Byte.MAX_VALUE ? -1 : (byte) own);
    }
    ownIndexes = packed;
  }

  /** A variable's value as it is stored: unfrozen, or in a {@linkplain Cells cell}. */
  public static Object peek(Places places, long index, WorldObject object) {
    int own = places.ownIndex(index);
    return own >= 0 ? object.peek(own) : places.require(index, object).peek(object);
  }

  /**
   * Like {@link #peek}, for code that will change what it finds. Null unless the variable is the
   * object's own, and the open savepoint has written the object already.
   */
  public static @Nullable Object peekToWrite(Places places, long index, WorldObject object) {
    int own = places.ownIndex(index);
    return own >= 0 && places.transaction.editsAgain(object) ? object.peek(own) : null;
  }

  /** A variable's value, for code that edits it and then writes it. */
  public static Object readToEdit(Places places, long index, WorldObject object) {
    Object value = peekToWrite(places, index, object);
    return value instanceof Container ? value : places.readToEditFirst(index, object);
  }

  @NeverInline
  private Object readToEditFirst(long index, WorldObject object) {
    return require(index, object).readToEdit(object, world);
  }

  /**
   * Reads a variable ahead of a loop: a number, or a cell that may be written. For any other value
   * it gives something that is neither, and so it does for a missing variable, which the loop may
   * never use.
   */
  @NeverInline
  public static Object prefetch(Places places, long index, WorldObject object) {
    Object writable = peekToWrite(places, index, object);
    if (writable != null && Cells.holdsNumber(writable)) {
      return writable;
    }
    Slot slot = places.find((int) index);
    Object stored = slot == null ? places : slot.peek(object);
    return Cells.holdsNumber(stored) ? Cells.unwrap(stored) : places;
  }

  /** Writes a num. Like the other writes, it gives the places for the object's shape after it. */
  @NeverInline
  public static Places writeNum(long value, Places places, long index, WorldObject object) {
    places.require(index, object).writeNum(object, places.world, value);
    return places.after(object);
  }

  @NeverInline
  public static Places writeFloat(double value, Places places, long index, WorldObject object) {
    places.require(index, object).writeFloat(object, places.world, value);
    return places.after(object);
  }

  /** Writes any value. One that was edited in place is there already. */
  public static Places write(Object value, Places places, long index, WorldObject object) {
    return peekToWrite(places, index, object) == value
        ? places
        : places.replace(index, object, value);
  }

  @NeverInline
  private Places replace(long index, WorldObject object, Object value) {
    Slot slot = require(index, object);
    slot.write(object, world, slot.variable().admit(value));
    return after(object);
  }

  private Places after(WorldObject written) {
    return written.shape() == shape ? this : site.placesOf(world, written.shape());
  }

  private int ownIndex(long index) {
    return index < FIRST_VARIABLES
        ? (byte) (ownIndexes >> (Byte.SIZE * index))
        : farOwnIndex(index);
  }

  private int farOwnIndex(long index) {
    Slot slot = slots[(int) index];
    return slot == null ? -1 : slot.ownIndex();
  }

  private Slot require(long index, WorldObject object) {
    Slot slot = slots[(int) index];
    return slot != null ? slot : requireFirstTime((int) index, object);
  }

  @NeverInline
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
