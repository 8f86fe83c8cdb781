package permafrost.world;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;

/**
 * An object of one world. It is its own id, so that a message to an object in hand needs no lookup.
 * A value may outlive the object, which then no longer {@link #exists}.
 */
public final class WorldObject extends ObjId {
  static final int NOT_LOGGED = -1;

  ObjectState state;

  /** The place of this object's latest entry in the undo log. */
  int logIndex = NOT_LOGGED;

  /** Null until something depends on this object, which for most objects is never. */
  @Nullable Dependents dependents;

  WorldObject(long id, Shape absent) {
    super(id);
    state = new ObjectState(absent, this);
  }

  WorldObject(long id, ObjectState unborn) {
    super(id);
    state = unborn;
  }

  /** The present state, which the open transaction may still change. */
  public ObjectState state() {
    return state;
  }

  public boolean exists() {
    return state.exists();
  }

  public Shape shape() {
    return state.shape;
  }

  public Kind kind() {
    return state.shape.kind();
  }

  public List<WorldObject> parents() {
    return kind().parents();
  }

  public Members members() {
    return kind().members();
  }

  public WorldObject owner() {
    return state.owner;
  }

  public @Nullable WorldObject location() {
    return state.location;
  }

  public CoolList contents() {
    return state.contents;
  }

  public Status status() {
    return state.status;
  }

  public Role role() {
    return state.status.role();
  }

  public boolean isWizard() {
    return role() == Role.WIZARD;
  }

  /** Whether this object has a role. {@code #0} has one too, but nobody plays it. */
  public boolean isPlayer() {
    return role() != Role.NONE && id() != 0;
  }

  /** Whether code with this authority controls that object. */
  public boolean controls(WorldObject object) {
    return isWizard() || (id() >= 0 && (equals(object) || equals(object.owner())));
  }

  public boolean inheritsFrom(ObjId ancestor) {
    return kind().searchOrder().contains(ancestor);
  }

  /** The value of a variable, own or inherited, or null if there is none. */
  public @Nullable Object get(String name) {
    Slot slot = shape().find(name);
    return slot == null ? null : slot.read(this);
  }

  Dependents dependents() {
    if (dependents == null) {
      dependents = new Dependents();
    }
    return dependents;
  }
}
