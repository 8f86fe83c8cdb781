package permafrost.vm;

import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_TYPE;
import static permafrost.value.ErrorCode.E_VARNF;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.Literals;
import permafrost.value.NeverInline;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.Cells;
import permafrost.world.NameCache;
import permafrost.world.Shape;
import permafrost.world.Slot;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Some object variables as one routine uses them: all those of {@code this}, or one of another
 * object. It remembers their {@link Places} for each shape, a shape being the layout of an object's
 * variables.
 */
public final class VariableSite extends SiteCache<Places> {
  private static final int BYTES_PER_NAME = 4;

  private final List<String> names;

  /** The folded names of those whose own indexes each {@link Places} finds at once. */
  final List<String> firstKeys = new ArrayList<>();

  private final boolean isComputed;
  private @Nullable Places latest;

  public VariableSite(String name) {
    this(List.of(name));
  }

  public VariableSite(List<String> names) {
    this(names, false);
  }

  private VariableSite(List<String> names, boolean isComputed) {
    this.names = List.copyOf(names);
    this.isComputed = isComputed;
    for (String name : names.subList(0, Math.min(names.size(), Places.FIRST_VARIABLES))) {
      firstKeys.add(Strings.fold(name));
    }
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
    return new VariableSite(List.of(text), true);
  }

  public List<String> names() {
    return names;
  }

  /** Where an object now has the variables of a site. */
  public static Places placesIn(Slice slice, Object site, WorldObject object) {
    return ((VariableSite) site).placesOf(slice.world(), object.shape());
  }

  Places placesOf(World world, Shape shape) {
    Places places = latest;
    return places != null && places.shape == shape ? places : findAmongOthers(world, shape);
  }

  @NeverInline
  private Places findAmongOthers(World world, Shape shape) {
    Places places = recall(shape, shape.serial());
    return places != null ? places : newPlaces(world, shape);
  }

  @Override
  void forgetLatest() {
    latest = null;
  }

  // The next four serve a site of one variable.

  /** Reads {@code $name}. */
  public static Object readSystem(Slice slice, Object site) {
    WorldObject system = slice.world().system();
    Object value = Places.peek(placesIn(slice, site, system), 0, system);
    return Cells.unwrapUnless(value, ObjId.class);
  }

  /** {@code object.name}, for code that only looks at the value, which may be editable. */
  @NeverInline
  public static Object borrow(Slice slice, Object site, WorldObject object) {
    return Cells.unwrap(Places.peek(placesIn(slice, site, object), 0, object));
  }

  /** {@link Places#readToEdit} for {@code object.name}. */
  @NeverInline
  public static Object readToEdit(Slice slice, Object site, WorldObject object) {
    return Places.readToEdit(placesIn(slice, site, object), 0, object);
  }

  @Nullable Slot find(Slice slice, WorldObject object) {
    return placesIn(slice, this, object).find(0);
  }

  @NeverInline
  private Places newPlaces(World world, Shape shape) {
    Places places = new Places(this, world, shape);
    if (isComputed) {
      return places;
    }
    world.caches().count(Places.BYTES + (long) BYTES_PER_NAME * names.size());
    remember(world, shape, shape.serial(), places);
    latest = places;
    return places;
  }

  CoolError missing(WorldObject object, int index) {
    String name = names.get(index);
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
