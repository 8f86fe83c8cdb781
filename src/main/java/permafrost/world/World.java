package permafrost.world;

import static permafrost.value.ErrorCode.E_MAXREC;
import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.NeverInline;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Ticks;
import permafrost.value.Type;

/**
 * The objects and tables of one world, and with its {@link VariableChanges}, the only ways to
 * change them. Each change keeps parents, locations and contents consistent, and goes through the
 * open {@link Transaction}. Who may make a change is decided by later layers. One thread uses a
 * world.
 */
public final class World {
  /** Leaves room above the highest id that source may name. */
  public static final long MAX_ID = 1L << 52;

  /** Searches this short are part of every operation's price, whether or not a cache saves them. */
  private static final int FREE_SEARCH = 64;

  private final Caches caches = new Caches(this);

  /** The shape of every object that does not exist. */
  final Shape absentShape = Shape.ofAbsentObjects(this);

  private final Kind rootKind = new Kind(this, List.of(), Members.NONE);
  private final WorldObject nobody = new WorldObject(-1, absentShape);
  private final ObjectTable objects = new ObjectTable();
  private final Transaction transaction = new Transaction(this);
  private final Map<String, Table<?, ?>> tables = new HashMap<>();
  private final VariableChanges variables = new VariableChanges(this);
  private final WorldName worldName;
  private final Quotas quotas;
  private final Payers payers;
  private final Teams teams;
  private final Table<String, Long> lastNumbers;
  private final Map<String, Counter> counters = new HashMap<>();
  private final WorldObject system;

  private long nextId = 1;
  private int size;
  private LongConsumer meter = ticks -> {};
  private @Nullable EditListener editListener;

  /** A bare world, which holds only an empty {@code #0}. */
  public World() {
    lastNumbers = open("counters", Codec.of(Long.class));
    worldName = new WorldName(this);
    quotas = new Quotas(this);
    payers = new Payers(this);
    teams = new Teams(this);
    system = new WorldObject(0, nobody.state);
    objects.add(system);
    ObjectState state = new ObjectState(rootKind.emptyShape(), system);
    state.status = Status.PLAIN.withRole(Role.WIZARD);
    restore(system, state);
  }

  /** {@code #0}: a wizard that nobody plays, whose variables are the {@code $names}. */
  public WorldObject system() {
    return system;
  }

  /** {@code #-1} as an authority, which controls nothing. */
  public WorldObject nobody() {
    return nobody;
  }

  public WorldName name() {
    return worldName;
  }

  public Transaction transaction() {
    return transaction;
  }

  public VariableChanges variables() {
    return variables;
  }

  public Quotas quotas() {
    return quotas;
  }

  public Payers payers() {
    return payers;
  }

  public Teams teams() {
    return teams;
  }

  public Caches caches() {
    return caches;
  }

  /** The table of this name, whose rows are COOL values unless it has been {@link #open}ed. */
  @SuppressWarnings("unchecked")
  public Table<Object, Object> table(String name) {
    Table<?, ?> table = tables.get(name);
    return (Table<Object, Object>) (table != null ? table : open(name, Codec.of(Object.class)));
  }

  /** Decodes the rows of a table, for the one part of the server that uses it from now on. */
  public <K, R> Table<K, R> open(String name, Codec<K, R> codec) {
    Table<K, R> table = new Table<>(name, codec, transaction);
    Table<?, ?> stored = tables.put(name, table);
    if (stored != null) {
      stored.rows().forEach((key, row) -> table.load(key, stored.encode(row)));
      stored.retire();
    }
    return table;
  }

  /** The stored counter of this name. */
  public Counter counter(String name) {
    return counters.computeIfAbsent(name, key -> new Counter(key, lastNumbers, transaction));
  }

  public Collection<Table<?, ?>> tables() {
    return Collections.unmodifiableCollection(tables.values());
  }

  public long nextId() {
    return nextId;
  }

  /** How many objects exist. */
  public int size() {
    return size;
  }

  /** Names who pays, in ticks, for the work that only an unusually large world or object causes. */
  public void setMeter(LongConsumer newMeter) {
    meter = newMeter;
  }

  public void setEditListener(EditListener listener) {
    editListener = listener;
  }

  /** The existing object that this value names, or null. */
  public @Nullable WorldObject find(@Nullable Object value) {
    return value instanceof WorldObject object && object.exists() ? object : findById(value);
  }

  @NeverInline
  private @Nullable WorldObject findById(@Nullable Object value) {
    WorldObject found = value instanceof ObjId id && id.id() >= 0 ? objects.get(id.id()) : null;
    return found != null && found.exists() ? found : null;
  }

  /** The existing object with this id. Raises E_OBJNF if there is none. */
  public WorldObject get(ObjId id) {
    WorldObject object = find(id);
    if (object == null) {
      throw new CoolError(
          E_OBJNF, id.remote() == null ? "there is no object " + id : id + " is in another world");
    }
    return object;
  }

  /** The existing object that {@code $name} or {@code $team.name} stands for, or null. */
  public @Nullable WorldObject named(String name) {
    return ObjectNames.find(this, name);
  }

  /** An object as source names it best: by its {@code $name}, its {@link TeamName}, or its id. */
  public String nameOf(ObjId id) {
    return ObjectNames.of(this, id);
  }

  /**
   * The one instance for this id, whether or not the object exists yet, or still: stored owners,
   * authors and parents are read through here, in any order.
   */
  public WorldObject reference(long id) {
    WorldObject object = id < 0 ? nobody : objects.get(id);
    if (object == null) {
      object = new WorldObject(id, nobody.state);
      objects.add(object);
    }
    return object;
  }

  /** Like {@link #reference(long)}, and for a remote id, a new stand-in. */
  public WorldObject reference(ObjId id) {
    RemoteId remote = id.remote();
    return remote == null ? reference(id.id()) : new RemoteObject(remote, nobody.state);
  }

  /** Visits every object in order of id. The action must not create any. */
  public void forEach(Consumer<WorldObject> action) {
    objects.forEach(action);
  }

  /** The objects that pass a test, in order of id. The running task pays for the search. */
  public List<WorldObject> select(Predicate<WorldObject> test) {
    meter.accept((long) Ticks.TEST_OBJECT * size);
    List<WorldObject> found = new ArrayList<>();
    objects.forEach(
        object -> {
          if (test.test(object)) {
            found.add(object);
          }
        });
    return found;
  }

  /** The object with the least id above this one, for a walk that the world may change under. */
  public @Nullable WorldObject after(long id) {
    return objects.after(id);
  }

  public List<WorldObject> children(WorldObject parent) {
    if (parent.dependents == null || parent.dependents.children == 0) {
      return List.of();
    }
    return select(object -> object.parents().contains(parent));
  }

  /** The kind of an object with these parents, which are distinct, and these members. */
  public Kind kind(List<WorldObject> parents, Members members) {
    if (members.count() > 0) {
      caches.count(members.bytes()); // A call site may keep this code after it is replaced.
      return new Kind(this, parents, members);
    }
    if (parents.isEmpty()) {
      return rootKind;
    }
    return parents.get(0).dependents().sharedKind(this, parents);
  }

  /** Makes an empty object with the next id. */
  public WorldObject create(List<WorldObject> parents, WorldObject owner) {
    quotas.require(payers.payerFor(owner), Quota.OBJECTS, 1);
    WorldObject object = new WorldObject(nextId++, nobody.state);
    objects.add(object);
    return makeEmpty(object, parents, owner);
  }

  /** Makes an empty object with a chosen id, which no existing object has. */
  public WorldObject createAt(long id, List<WorldObject> parents, WorldObject owner) {
    if (id < 0 || id > MAX_ID || reference(id).exists()) {
      throw new CoolError(E_RANGE, "an object cannot be made with the id #" + id);
    }
    quotas.require(payers.payerFor(owner), Quota.OBJECTS, 1);
    WorldObject object = reference(id);
    reserveIdsBelow(id + 1);
    return makeEmpty(object, parents, owner);
  }

  private WorldObject makeEmpty(WorldObject object, List<WorldObject> parents, WorldObject owner) {
    transaction.replace(object, new ObjectState(kind(parents, Members.NONE).emptyShape(), owner));
    payers.made(object);
    return object;
  }

  /** Destroys an object. Its contents go to where it was, and its children get its parents. */
  public void destroy(WorldObject object, WorldObject destroyer) {
    if (object.equals(system)) {
      throw new CoolError(E_PERM, "#0 cannot be destroyed");
    }
    while (!object.contents().isEmpty()) {
      move(get((ObjId) object.contents().get(0)), object.location());
    }
    for (WorldObject child : children(object)) {
      List<WorldObject> parents = new ArrayList<>(child.parents());
      int place = parents.indexOf(object);
      parents.remove(place);
      parents.addAll(place, object.parents());
      setParents(child, parents);
    }
    teams.audit(destroyer, object.owner(), "destroyed", object);
    if (editListener != null) {
      editListener.destroying(object, destroyer);
    }
    move(object, null);
    payers.release(object);
    payers.endTransfersTo(object);
    teams.forget(object);
    transaction.replace(object, new ObjectState(absentShape, object.owner()));
    transaction.forgetIfPassing(object);
  }

  /** Replaces the parents; a repeated one counts once. Raises E_MAXREC for a cycle. */
  public void setParents(WorldObject object, List<WorldObject> parents) {
    List<WorldObject> distinct = List.copyOf(new LinkedHashSet<>(parents));
    for (WorldObject parent : distinct) {
      if (parent.isA(object)) {
        throw new CoolError(E_MAXREC, object + " would be its own ancestor");
      }
    }
    setKind(object, kind(distinct, object.members()));
  }

  public void setMembers(WorldObject object, Members members, WorldObject editor) {
    members.checkVerbs();
    Members before = object.members();
    chargeSearch(4L * members.count());
    setKind(object, kind(object.parents(), members));
    teams.audit(editor, object.owner(), "changed the code of", object);
    if (editListener != null) {
      editListener.edited(object, before, editor);
    }
  }

  public void setOwner(WorldObject object, WorldObject owner) {
    payers.release(object);
    ObjectState state = object.state.copy();
    state.owner = owner;
    transaction.replace(object, state);
  }

  public void setStatus(WorldObject object, Status status) {
    edit(object).status = status;
  }

  /** Puts a thing last in a place, or nowhere. Raises E_MAXREC if it would be inside itself. */
  public void move(WorldObject thing, @Nullable WorldObject to) {
    requireNoCycle(thing, to);
    WorldObject from = thing.location();
    if (from == null && to == null) {
      return;
    }
    if (from != null) {
      CoolList left = from.contents();
      int index = left.indexOf(thing);
      chargeSearch(index == 0 ? 0 : left.size() / 4);
      edit(from).contents = left.remove(index);
    }
    if (to != null) {
      edit(to).contents = to.contents().append(thing);
    }
    edit(thing).location = to;
  }

  /** Raises E_MAXREC if the place is the thing or is inside it. */
  public void requireNoCycle(WorldObject thing, @Nullable WorldObject place) {
    int depth = 0;
    for (WorldObject around = place; around != null; around = around.location()) {
      if (around.equals(thing)) {
        throw new CoolError(E_MAXREC, thing + " would be inside itself");
      }
      depth++;
    }
    chargeSearch(depth);
  }

  /** Writes a variable, own or inherited, or declares it with the type of the value. */
  public void set(WorldObject object, String name, Object value) {
    Slot slot = object.shape().find(name);
    if (slot == null) {
      variables.declare(object, new Variable(name, Type.of(value), false), value);
    } else {
      slot.write(object, this, slot.variable().admit(value));
    }
  }

  /** Gives an object a stored state, or with null none, outside any transaction. */
  public void restore(WorldObject object, @Nullable ObjectState state) {
    replaceState(object, state == null ? nobody.state : state);
    reserveIdsBelow(object.id() + 1);
    settle(object, /* isFirst= */ true);
  }

  /** Ends a load: counts who pays, and drops each {@link #reference} that led to no object. */
  public void forgetAbsent() {
    payers.countStored();
    objects.absent().forEach(this::forgetIfAbsent);
  }

  /** Keeps new objects from getting any id below this one. */
  public void reserveIdsBelow(long id) {
    nextId = Math.max(nextId, id);
  }

  /** Makes an earlier {@link #nextId} the next again, after a rollback of which nobody saw ids. */
  public void takeBackIdsFrom(long id) {
    nextId = id;
  }

  List<Snapshot.Page> copyCommitted() {
    return objects.copyCommitted();
  }

  ObjectState edit(WorldObject object) {
    return transaction.edit(object);
  }

  private void setKind(WorldObject object, Kind kind) {
    chargeSearch(object.shape().size());
    ObjectState state = object.state.copy();
    state.shape = Shape.of(kind, state.shape.variables());
    transaction.replace(object, state);
  }

  /** Swaps an object's state, forward or back, and keeps every count and cache in step. */
  void replaceState(WorldObject object, ObjectState state) {
    ObjectState old = object.state;
    object.state = state;
    count(old, -1);
    count(state, 1);
    if (old.shape != state.shape || !old.owner.equals(state.owner)) {
      invalidateThrough(object);
    }
  }

  private void count(ObjectState state, int sign) {
    if (state.shape == absentShape) {
      return;
    }
    size += sign;
    Dependents.count(state, sign);
  }

  /** An object with no children needs no new epoch, since its own shape or kind is new. */
  void invalidateThrough(WorldObject object) {
    if (object.dependents != null && object.dependents.hasBeenParent) {
      caches.endEpoch();
    }
  }

  /** Makes an object's present state the committed one. */
  void settle(WorldObject object, boolean isFirst) {
    object.state.seal();
    Dependents.recountBytes(object.state, 0);
    if (isFirst) {
      objects.noteFirstState(object);
    } else {
      objects.noteChange(object);
    }
    forgetIfAbsent(object);
  }

  /** Drops a destroyed object from the table, unless others still name it as their owner. */
  void forgetIfAbsent(WorldObject object) {
    if (!object.exists() && (object.dependents == null || !object.dependents.ownsAnything())) {
      objects.remove(object);
      object.dependents = null; // Values may keep the object itself, and are charged little for it.
    }
  }

  /** Makes the running task pay, if there is one, for work that is done on the world's behalf. */
  public void charge(long ticks) {
    meter.accept(ticks);
  }

  void chargeSearch(long steps) {
    if (steps > FREE_SEARCH) {
      meter.accept(steps);
    }
  }
}
