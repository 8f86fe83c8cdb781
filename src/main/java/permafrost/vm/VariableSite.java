package permafrost.vm;

import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_TYPE;
import static permafrost.value.ErrorCode.E_VARNF;

import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.Literals;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.Caches;
import permafrost.world.NameCache;
import permafrost.world.NumCell;
import permafrost.world.Slot;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * One object variable as one routine uses it. It remembers where the variable is stored for several
 * shapes, a shape being the layout of an object's variables.
 */
public final class VariableSite implements Caches.Cache {
  private final String name;
  private final boolean isComputed;
  private @Nullable Slot latest;

  /** By the serial number of the shape. Null until the site has looked twice. */
  private @Nullable Slot @Nullable [] others;

  public VariableSite(String name) {
    this(name, false);
  }

  private VariableSite(String name, boolean isComputed) {
    this.name = name;
    this.isComputed = isComputed;
  }

  /** A site for one use, where the name is computed as in {@code object.(name) = value}. */
  @NeverInline
  public static Object named(Slice slice, Object name) {
    if (!Strings.is(name)) {
      throw new CoolError(E_TYPE, "a variable's name must be a str, got " + Values.describe(name));
    }
    String text = name.toString();
    slice.charge(Ticks.LOOK_UP_METHOD);
    slice.chargeText(text.length());
    return new VariableSite(text, true);
  }

  public String name() {
    return name;
  }

  public static Object read(Slice slice, Object site, WorldObject object) {
    return ((VariableSite) site).require(slice, object).read(object);
  }

  /** Reads {@code $name}. */
  public static Object readSystem(Slice slice, Object site) {
    return read(slice, site, slice.world().system());
  }

  /** Like {@link #read}, but gives the value as it is stored: unfrozen, or in a {@link NumCell}. */
  public static Object peek(Slice slice, Object site, WorldObject object) {
    return ((VariableSite) site).require(slice, object).peek(object);
  }

  /** Like {@link #read}, for code that only looks at the value, which may be editable. */
  public static Object borrow(Slice slice, Object site, WorldObject object) {
    return NumCell.unwrap(peek(slice, site, object));
  }

  /** Like {@link #read}, for code that edits the value and then writes it. */
  @NeverInline
  public static Object readToEdit(Slice slice, Object site, WorldObject object) {
    return ((VariableSite) site).require(slice, object).readToEdit(object, slice.world());
  }

  /**
   * Reads a variable ahead of a loop. A missing one is no error yet, since the loop may never use
   * it: it gives something that is no num, which sends that use to {@link #read}.
   */
  @NeverInline
  public static Object prefetch(Slice slice, Object site, WorldObject object) {
    Slot slot = ((VariableSite) site).find(slice, object);
    return slot == null ? site : slot.read(object);
  }

  /** Writes a num, and gives what the variable then holds. */
  public static Object writeNum(long value, Slice slice, Object site, WorldObject object) {
    return ((VariableSite) site).require(slice, object).writeNum(object, slice.world(), value);
  }

  /** Writes any value, and gives what the variable then holds. */
  public static Object write(Object value, Slice slice, Object site, WorldObject object) {
    Slot slot = ((VariableSite) site).require(slice, object);
    Object admitted = slot.variable().admit(value);
    slot.write(object, slice.world(), admitted);
    return admitted;
  }

  private Slot require(Slice slice, WorldObject object) {
    Slot slot = find(slice, object);
    if (slot == null) {
      throw missing(object);
    }
    return slot;
  }

  @Nullable Slot find(Slice slice, WorldObject object) {
    Slot slot = latest;
    return slot != null && slot.fits(object, slice.world())
        ? slot
        : findAmongOthers(slice.world(), object);
  }

  private @Nullable Slot findAmongOthers(World world, WorldObject object) {
    Slot slot = others == null ? null : others[CallSite.placeOf(object.shape().serial())];
    return slot != null && slot.fits(object, world) ? slot : lookUp(world, object);
  }

  private @Nullable Slot lookUp(World world, WorldObject object) {
    Slot slot = object.shape().find(name);
    if (slot == null || isComputed) {
      return slot;
    }
    if (latest != null && others == null) {
      world.caches().count(CallSite.BYTES_FOR_MANY);
    }
    if (latest == null) {
      world.caches().signUp(this, CallSite.BYTES_FOR_ONE);
    } else {
      others = others == null ? new Slot[CallSite.PLACES] : others;
      others[CallSite.placeOf(object.shape().serial())] = slot;
    }
    latest = slot;
    return slot;
  }

  @Override
  public void empty() {
    latest = null;
    others = null;
  }

  private CoolError missing(WorldObject object) {
    if (!object.exists()) {
      return new CoolError(E_OBJNF, object + " has been destroyed");
    }
    if (isComputed) {
      String shown = Literals.abbreviate(name, NameCache.LONGEST_NAME);
      return new CoolError(E_VARNF, object + " has no variable " + shown);
    }
    return object.id() == 0
        ? UnknownName.ofSystemName(object, name)
        : new CoolError(E_VARNF, object + " has no variable '" + name + "'");
  }
}
