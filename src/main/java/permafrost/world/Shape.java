package permafrost.world;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import permafrost.value.NeverInline;
import permafrost.value.Strings;

/**
 * A kind, and the variables that an object holds itself, in the order of its values. Objects that
 * gained the same variables in the same order share a shape, so a name is looked up once for all.
 */
public final class Shape implements Caches.Cache {
  /** Each shape has its own array, so sharing long chains of them would cost quadratic memory. */
  private static final int MAX_SHARED_VARIABLES = 32;

  private static final int BYTES_PER_SHAPE = 300;
  private static final int BYTES_PER_INDEX = 64;

  private static final AtomicInteger SERIALS = new AtomicInteger();

  private final int serial = SERIALS.incrementAndGet();
  private final Kind kind;
  private final Variable[] variables;

  private @Nullable Map<Variable, Shape> successors;
  private @Nullable Map<String, Integer> indexes;
  private @Nullable Slots slots;

  /** True for the one shape that the objects which do not exist have. */
  final boolean isOfAbsentObjects;

  /** Where names were found in this epoch. */
  private final class Slots implements Caches.Cache {
    final NameCache<Optional<Slot>> byName = new NameCache<>(kind.world);

    @Override
    public void empty() {
      slots = null;
    }
  }

  Shape(Kind kind, Variable[] variables) {
    this(kind, variables, false);
  }

  private Shape(Kind kind, Variable[] variables, boolean isOfAbsentObjects) {
    this.kind = kind;
    this.variables = variables;
    this.isOfAbsentObjects = isOfAbsentObjects;
  }

  static Shape ofAbsentObjects(World world) {
    return new Shape(new Kind(world, List.of(), Members.NONE), new Variable[0], true);
  }

  public Kind kind() {
    return kind;
  }

  /** As {@link Kind#serial}. */
  public int serial() {
    return serial;
  }

  /** How many variables an object of this shape holds itself. */
  public int size() {
    return variables.length;
  }

  public Variable variable(int index) {
    return variables[index];
  }

  public List<Variable> variables() {
    return Collections.unmodifiableList(Arrays.asList(variables));
  }

  /** The index of the own variable with this key, or -1. */
  public int indexOf(String key) {
    if (indexes == null) {
      kind.world.chargeSearch(4L * variables.length);
      prepareToCache((long) BYTES_PER_INDEX * variables.length);
      indexes = new HashMap<>();
      for (int i = 0; i < variables.length; i++) {
        indexes.put(variables[i].key(), i);
      }
    }
    return indexes.getOrDefault(key, -1);
  }

  /** Where an object of this shape finds a variable, own or inherited. The name ignores case. */
  public @Nullable Slot find(String name) {
    if (slots == null) {
      Slots empty = new Slots();
      kind.world.caches().signUpForEpoch(empty, BYTES_PER_SHAPE);
      slots = empty;
    }
    NameCache<Optional<Slot>> current = slots.byName;
    Optional<Slot> known = current.get(name);
    if (known == null) {
      known = current.put(name, Optional.ofNullable(search(Strings.fold(name))));
    }
    return known.orElse(null);
  }

  @NeverInline
  private @Nullable Slot search(String key) {
    WorldObject holder = null;
    int index = indexOf(key);
    Variable variable = index < 0 ? null : variables[index];
    boolean isPublic = variable != null && variable.isPublic();
    for (WorldObject ancestor : kind.searchOrder()) {
      Shape above = ancestor.shape();
      int found = above.indexOf(key);
      if (found >= 0) {
        isPublic |= above.variables[found].isPublic();
        if (variable == null) {
          holder = ancestor;
          index = found;
          variable = above.variables[found];
        }
      }
    }
    return variable == null ? null : new Slot(this, holder, index, variable, isPublic);
  }

  /** This shape with one more variable, which must be new to it. */
  public Shape with(Variable variable) {
    Shape next = successors == null ? null : successors.get(variable);
    if (next != null) {
      return next;
    }
    Variable[] more = Arrays.copyOf(variables, variables.length + 1);
    more[variables.length] = variable;
    next = new Shape(kind, more);
    prepareToCache(bytesOf(variable) + (long) Integer.BYTES * more.length);
    if (more.length <= MAX_SHARED_VARIABLES) {
      if (successors == null) {
        successors = new HashMap<>(2);
      }
      successors.put(variable, next);
    }
    return next;
  }

  /** The shape of an object of that kind that holds these variables. */
  public static Shape of(Kind kind, List<Variable> variables) {
    if (variables.size() > MAX_SHARED_VARIABLES) {
      kind.world.caches().count(variables.stream().mapToLong(Shape::bytesOf).sum());
      return new Shape(kind, variables.toArray(new Variable[0]));
    }
    Shape shape = kind.emptyShape();
    for (Variable variable : variables) {
      shape = shape.with(variable);
    }
    return shape;
  }

  @Override
  public void empty() {
    successors = null;
    indexes = null;
  }

  /** Call this before filling the successors or the indexes, since it may empty them. */
  private void prepareToCache(long bytes) {
    kind.world.caches().count(bytes);
    if (successors == null && indexes == null) {
      kind.world.caches().signUp(this, BYTES_PER_SHAPE);
    }
  }

  /** A cache may keep a shape, and so its variables' names, after its objects are gone. */
  private static long bytesOf(Variable variable) {
    return BYTES_PER_INDEX + (long) variable.name().length();
  }
}
