package permafrost.world;

import org.jspecify.annotations.Nullable;
import permafrost.value.Type;

/** Where the objects of one shape find one variable, for as long as the world's epoch lasts. */
public final class Slot {
  private final Shape shape;
  private final @Nullable WorldObject holder;
  private final int index;
  private final Variable variable;
  private final boolean isPublic;
  private @Nullable Shape shapeAfterWrite;

  Slot(Shape shape, @Nullable WorldObject holder, int index, Variable variable, boolean isPublic) {
    this.shape = shape;
    this.holder = holder;
    this.index = index;
    this.variable = variable;
    this.isPublic = isPublic;
  }

  /** The ancestor that holds the value, or null if the object holds it itself. */
  public @Nullable WorldObject holder() {
    return holder;
  }

  /** The index of the value among the object's own, or -1 if it is inherited. */
  public int ownIndex() {
    return holder == null ? index : -1;
  }

  public Variable variable() {
    return variable;
  }

  public boolean isPublic() {
    return isPublic;
  }

  public Object read(WorldObject object) {
    return (holder == null ? object : holder).state.value(index);
  }

  /**
   * The value, which is editable only if the open savepoint has made it so. Taking the object's
   * state for writing freezes whatever a rollback could bring back.
   */
  public Object readToEdit(WorldObject object, World world) {
    return holder == null ? Cells.unwrap(world.edit(object).values[index]) : read(object);
  }

  /**
   * The value, which may be editable, or the {@linkplain Cells cell} that holds it. Read it at
   * once.
   */
  public Object peek(WorldObject object) {
    return (holder == null ? object : holder).state.values[index];
  }

  /** Stores a num, in a new cell if it can. */
  public void writeNum(WorldObject object, World world, long value) {
    write(object, world, takesCellOf(Type.NUM) ? new Cells.OfNum(value) : variable.admit(value));
  }

  /** The same for a float. */
  public void writeFloat(WorldObject object, World world, double value) {
    write(
        object, world, takesCellOf(Type.FLOAT) ? new Cells.OfFloat(value) : variable.admit(value));
  }

  private boolean takesCellOf(Type type) {
    return holder == null && variable.type() == type;
  }

  /** Stores a value that the variable has admitted. An inherited variable becomes an own one. */
  public void write(WorldObject object, World world, Object value) {
    if (holder == null) {
      world.edit(object).values[index] = value;
      return;
    }
    if (shapeAfterWrite == null) {
      shapeAfterWrite = shape.with(variable.inherited());
    }
    world.variables().add(object, shapeAfterWrite, value);
  }
}
