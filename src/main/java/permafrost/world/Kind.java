package permafrost.world;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.value.NeverInline;
import permafrost.value.Strings;

/**
 * An object's parents and members: all that decides which method answers it. Objects with the same
 * parents and no members of their own share one kind, and so share its caches and those of call
 * sites. The caches hold until {@link Caches} empties them, as it does when the epoch ends.
 */
public final class Kind implements Caches.Cache {
  private static final int BYTES_PER_KIND = 400;
  private static final int BYTES_PER_ANCESTOR = 8;

  private static final AtomicInteger SERIALS = new AtomicInteger();

  final World world;
  private final List<WorldObject> parents;
  private final Members members;

  private final int serial = SERIALS.incrementAndGet();

  private final Shape emptyShape;
  private @Nullable Lookups lookups;

  private static final class Lookups {
    final List<WorldObject> ancestors;
    final int links;
    @Nullable List<WorldObject> owners;
    final NameCache<Optional<Routine>> methods;
    final Map<Class<?>, Object> derived = new HashMap<>(2);

    Lookups(World world, List<WorldObject> ancestors, int links) {
      this.methods = new NameCache<>(world);
      this.ancestors = ancestors;
      this.links = links;
    }
  }

  Kind(World world, List<WorldObject> parents, Members members) {
    this.world = world;
    this.parents = List.copyOf(parents);
    this.members = members;
    this.emptyShape = new Shape(this, new Variable[0]);
  }

  public List<WorldObject> parents() {
    return parents;
  }

  /** A number for caches to file it under, which kinds that were made together do not share. */
  public int serial() {
    return serial;
  }

  public Members members() {
    return members;
  }

  /** The shape of an object of this kind that has no variables of its own. */
  public Shape emptyShape() {
    return emptyShape;
  }

  /** Every ancestor, in the order in which methods, variables, verbs and states are searched. */
  public List<WorldObject> ancestors() {
    return lookups().ancestors;
  }

  /** Who owns the ancestors, other than {@code #0}. */
  public List<WorldObject> ancestorOwners() {
    Lookups current = lookups();
    if (current.owners == null) {
      current.owners =
          current.ancestors.stream()
              .map(WorldObject::owner)
              .filter(owner -> !owner.equals(world.system()))
              .distinct()
              .toList();
    }
    return current.owners;
  }

  /** How many parents this kind and its ancestors have between them. */
  int links() {
    return lookups().links;
  }

  /** The method that answers this name: the last blocked one in the order, or else the first. */
  public @Nullable Routine method(String name) {
    NameCache<Optional<Routine>> methods = lookups().methods;
    Optional<Routine> known = methods.get(name);
    if (known == null) {
      known = methods.put(name, Optional.ofNullable(searchMethod(Strings.fold(name))));
    }
    return known.orElse(null);
  }

  @NeverInline
  private @Nullable Routine searchMethod(String key) {
    Routine found = members.methods().get(key);
    for (WorldObject ancestor : searchOrder()) {
      Routine inherited = ancestor.members().methods().get(key);
      if (inherited != null && (found == null || inherited.is(Modifier.BLOCKED))) {
        found = inherited;
      }
    }
    return found;
  }

  /** The code of the state of this name, own or inherited. */
  public @Nullable Routine state(String key) {
    Routine own = members.states().get(key);
    if (own != null) {
      return own;
    }
    for (WorldObject ancestor : searchOrder()) {
      Routine inherited = ancestor.members().states().get(key);
      if (inherited != null) {
        return inherited;
      }
    }
    return null;
  }

  /** Something that a later layer works out from this kind, kept as long as the other caches. */
  public <T> T derived(Class<T> type, Function<Kind, T> derive) {
    Map<Class<?>, Object> derived = lookups().derived;
    Object known = derived.get(type);
    if (known == null) {
      known = derive.apply(this);
      derived.put(type, known);
    }
    return type.cast(known);
  }

  /** The ancestors, for a search that the running task pays for if they are unusually many. */
  List<WorldObject> searchOrder() {
    List<WorldObject> ancestors = ancestors();
    world.chargeSearch(ancestors.size());
    return ancestors;
  }

  @Override
  public void empty() {
    lookups = null;
  }

  private Lookups lookups() {
    Lookups current = lookups;
    return current != null ? current : startLookups();
  }

  @NeverInline
  private Lookups startLookups() {
    List<WorldObject> order = new ArrayList<>();
    int steps = visit(parents, new HashSet<>(), order);
    world.chargeSearch(4L * steps);
    Collections.reverse(order);
    world.caches().signUpForEpoch(this, BYTES_PER_KIND + (long) BYTES_PER_ANCESTOR * order.size());
    lookups = new Lookups(world, List.copyOf(order), steps);
    return lookups;
  }

  /** Notes each object after its parents, last parent first: the search order in reverse. */
  private static int visit(
      List<WorldObject> objects, Set<WorldObject> seen, List<WorldObject> order) {
    int steps = objects.size();
    for (int i = objects.size() - 1; i >= 0; i--) {
      WorldObject object = objects.get(i);
      if (seen.add(object)) {
        steps += visit(object.parents(), seen, order);
        order.add(object);
      }
    }
    return steps;
  }
}
