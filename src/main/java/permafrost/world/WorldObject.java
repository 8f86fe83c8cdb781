package permafrost.world;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.ObjId;

/**
 * An object of one world. It is its own id, so that a message to an object in hand needs no lookup.
 * A value may outlive the object, which then no longer {@link #exists}.
 */
public sealed class WorldObject extends ObjId permits RemoteObject {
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

  /** A player's role. A team is a builder. */
  public Role role() {
    return isTeam() ? Role.BUILDER : state.status.role();
  }

  public boolean isWizard() {
    return state.status.role() == Role.WIZARD;
  }

  public boolean canBuild() {
    return role().includes(Role.BUILDER);
  }

  /** Whether this object has been given a role. {@code #0} has one too, but nobody plays it. */
  public boolean isPlayer() {
    return state.status.role() != Role.NONE && id() != 0;
  }

  public @Nullable Team team() {
    return dependents == null ? null : dependents.team;
  }

  public boolean isTeam() {
    return team() != null;
  }

  /** Whether that is a team, and this is on it. */
  public boolean isOn(WorldObject team) {
    return team.isTeam() && team.kind().world.teams().includes(team, this);
  }

  /** Whether code with this authority controls that object. */
  public boolean controls(WorldObject object) {
    WorldObject owner = object.owner();
    if (id() < 0) {
      return remote() != null && isOn(owner);
    }
    return isWizard() || equals(object) || equals(owner) || isOn(owner);
  }

  /**
   * Whether this authority has every right that another has. A member who may not build lacks one
   * of her team's.
   */
  public boolean covers(WorldObject other) {
    return isWizard() || (id() >= 0 && equals(other)) || (isOn(other) && canBuild());
  }

  /** The author of code that this editor saves on an object: the team that owns it, or else she. */
  public WorldObject authorOn(WorldObject object) {
    return object.owner().isTeam() && covers(object.owner()) ? object.owner() : this;
  }

  public boolean hasChildren() {
    return dependents != null && dependents.children > 0;
  }

  public boolean inheritsFrom(ObjId ancestor) {
    return kind().searchOrder().contains(ancestor);
  }

  /** Whether this is that object, or inherits from it. */
  public boolean isA(ObjId kind) {
    return equals(kind) || inheritsFrom(kind);
  }

  /** The value of a variable, own or inherited, or null if there is none. */
  public @Nullable Object get(String name) {
    Slot slot = shape().find(name);
    return slot == null ? null : slot.read(this);
  }

  /** As {@link Slot#peek}, given the {@link Slot#ownIndex}. */
  public Object peek(int ownIndex) {
    return state.values[ownIndex];
  }

  Dependents dependents() {
    if (dependents == null) {
      dependents = new Dependents();
    }
    return dependents;
  }
}
