package permafrost.vm;

import static permafrost.value.ErrorCode.E_INVIND;
import static permafrost.value.ErrorCode.E_RANGE;

import org.jspecify.annotations.Nullable;
import permafrost.lang.Names;
import permafrost.value.CoolError;
import permafrost.value.NeverInline;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.Slot;
import permafrost.world.WorldObject;

/** Writes a variable of any object, for {@code object.name = value} and for {@code setvar}. */
public final class VariableWrites {
  private VariableWrites() {}

  /** The existing object that a value stands for, if the frame may write its variables. */
  public static WorldObject writable(Frame frame, Object value) {
    if (!(value instanceof ObjId id)) {
      throw new CoolError(E_INVIND, "only an object has variables, not " + Values.describe(value));
    }
    WorldObject object = frame.world().get(id);
    frame.requireSelfOrControl(object);
    return object;
  }

  /** {@code target.name = value}, where a {@link VariableSite} stands for the name. */
  @NeverInline
  public static void assign(Frame frame, Object site, Object target, Object value) {
    WorldObject object = writable(frame, target);
    VariableSite variable = (VariableSite) site;
    Slot slot = variable.find(frame.slice(), object);
    write(frame.slice(), object, slot, variable.names().get(0), value);
  }

  /** The same with no site, so that the name is looked up each time. */
  public static void set(Frame frame, WorldObject target, String name, Object value) {
    WorldObject object = writable(frame, target);
    write(frame.slice(), object, object.shape().find(name), name, value);
  }

  private static void write(
      Slice slice, WorldObject object, @Nullable Slot slot, String name, Object value) {
    if (slot == null || slot.holder() != null) {
      slice.charge(Ticks.CHANGE_SHAPE);
    }
    if (slot != null) {
      slot.write(object, slice.world(), slot.variable().admit(value));
    } else if (Names.isWellFormed(name) && !Names.isReserved(name)) {
      slice.world().set(object, name, value);
    } else {
      throw new CoolError(E_RANGE, Values.describe(name) + " cannot name a variable");
    }
  }
}
