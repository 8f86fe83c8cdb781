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

  /**
   * Like {@link #peek}, for code that will change a cell that it finds. Null unless the variable is
   * the object's own, and the open savepoint has written the object already.
   */
  public @Nullable Object peekToWrite(WorldObject object, World world) {
    return holder == null && world.transaction().editsAgain(object) ? peek(object) : null;
  }

  /** Stores a num, in a new cell if it can, and gives what the variable then holds. */
  public Object writeNum(WorldObject object, World world, long value) {
    Object stored = takesCellOf(Type.NUM) ? new Cells.OfNum(value) : variable.admit(value);
    write(object, world, stored);
    return stored;
  }

  /** The same for a float. */
  public Object writeFloat(WorldObject object, World world, double value) {
    Object stored = takesCellOf(Type.FLOAT) ? new Cells.OfFloat(value) : variable.admit(value);
    write(object, world, stored);
    return stored;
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
