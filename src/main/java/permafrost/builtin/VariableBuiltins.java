package permafrost.builtin;

import static permafrost.value.ErrorCode.E_NONE;
import static permafrost.value.ErrorCode.E_VARNF;

import java.util.Objects;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.Literals;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Builtin;
import permafrost.vm.Frame;
import permafrost.vm.VariableWrites;
import permafrost.world.NameCache;
import permafrost.world.Slot;
import permafrost.world.Variable;
import permafrost.world.WorldObject;

/**
 * Variables by name. The forms that take an object need an authority that controls it, or for
 * reading, a published object.
 */
public final class VariableBuiltins {
  private VariableBuiltins() {}

  @Builtin(
      doc =
          """
          Returns the names of the variables that `this` or `object` holds itself, which include
          the inherited ones that it has written.
          > vars(create(#0)) => {}
          """)
  public static CoolList vars(Frame frame) {
    return vars(frame, frame.self());
  }

  @Builtin
  public static CoolList vars(Frame frame, WorldObject object) {
    frame.requireReadable(object);
    return Description.list(frame.slice(), object.shape().variables(), Variable::name);
  }

  @Builtin(
      doc =
          """
          Returns the value of a variable of `this` or `object`, own or inherited. Another's must
          be public, or its object published or controlled. Raises E_VARNF if there is none.
          > getvar("nothing") raises E_VARNF
          """)
  public static Object getvar(Frame frame, String name) {
    return getvar(frame, frame.self(), name);
  }

  @Builtin
  public static Object getvar(Frame frame, WorldObject object, String name) {
    return readableSlot(frame, object, name).read(object);
  }

  @Builtin(
      doc =
          """
          Sets a variable of `this`, or of an object that the authority controls, and returns the
          value. A new variable gets the value's type. Raises E_TYPE if an existing one has
          another, and E_RANGE if `name` is not a well-formed name.
          > setvar("colour", "red") => "red"
          """)
  public static Object setvar(Frame frame, String name, Object value) {
    return setvar(frame, frame.self(), name, value);
  }

  @Builtin
  public static Object setvar(Frame frame, WorldObject object, String name, Object value) {
    VariableWrites.set(frame, object, name, value);
    return value;
  }

  @Builtin(
      doc =
          """
          Removes a variable that `this` or a controlled object holds itself, so that an inherited
          one shows again. Returns E_NONE, or raises E_VARNF.
          > rm_var("nothing") raises E_VARNF
          """)
  public static ErrorCode rmVar(Frame frame, String name) {
    return rmVar(frame, frame.self(), name);
  }

  @Builtin
  public static ErrorCode rmVar(Frame frame, WorldObject object, String name) {
    frame.requireSelfOrControl(object);
    frame.slice().charge(Ticks.CHANGE_SHAPE + 4L * object.shape().size());
    if (!frame.world().variables().remove(object, name)) {
      throw missing(object, name);
    }
    return E_NONE;
  }

  @Builtin(
      doc =
          """
          Returns 1 if an object has or inherits a variable of this name.
          > has_var(#0, "nothing") => 0
          """)
  public static boolean hasVar(WorldObject object, String name) {
    return object.shape().find(name) != null;
  }

  @Builtin(
      doc =
          """
          Describes a variable that `getvar` could read, as a map of `name`, `type` (its word),
          `public`, and `holder`, the object whose value is seen.
          > {setvar("n", 1), var_info(this, "N")["type"]} => {1, "num"}
          """)
  public static CoolMap varInfo(Frame frame, WorldObject object, String name) {
    Slot slot = readableSlot(frame, object, name);
    return new Description(frame.slice())
        .put("name", slot.variable().name())
        .put("type", slot.variable().type().word())
        .put("public", slot.isPublic())
        .put("holder", Objects.requireNonNullElse(slot.holder(), object))
        .build();
  }

  @Builtin(
      doc =
          """
          Returns the objects, in order of id, that hold a str variable of this name themselves
          with `text` in it, in any case. Only variables that `getvar` could read are searched.
          > find_objects("name", "no such thing") => {}
          """)
  public static CoolList findObjects(Frame frame, String variable, String text) {
    String key = Strings.fold(variable);
    String part = Strings.fold(text);
    return Description.objects(
        frame.slice(), frame.world().select(object -> holdsText(frame, object, key, part)));
  }

  private static boolean holdsText(Frame frame, WorldObject object, String key, String part) {
    int index = object.shape().indexOf(key);
    if (index < 0 || !Strings.is(object.state().value(index))) {
      return false;
    }
    Slot slot = object.shape().find(key);
    if (slot == null || !(slot.isPublic() || frame.authority().controls(object))) {
      return false;
    }
    String value = slot.read(object).toString();
    frame.slice().chargeText(value.length() / 2);
    return part.length() <= value.length() && Strings.search(Strings.fold(value), part, 0) >= 0;
  }

  private static Slot readableSlot(Frame frame, WorldObject object, String name) {
    Slot slot = object.shape().find(name);
    if (slot == null || !slot.isPublic()) {
      frame.requireReadable(object);
    }
    if (slot == null) {
      throw missing(object, name);
    }
    return slot;
  }

  private static CoolError missing(WorldObject object, String name) {
    String shown = Literals.abbreviate(name, NameCache.LONGEST_NAME);
    return new CoolError(E_VARNF, object + " has no variable " + shown);
  }
}
