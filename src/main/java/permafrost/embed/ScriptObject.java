package permafrost.embed;

import static permafrost.value.ErrorCode.E_OBJNF;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_VARNF;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.vm.Messages;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/**
 * A COOL object, as Java sees it: an id in one engine. Once the object is gone, whatever needs it
 * throws a {@link ScriptException} with E_OBJNF.
 *
 * <p>Values cross as {@code Long}, {@code Double}, {@code String}, {@code List}, {@code Map},
 * {@code ScriptObject} and {@link ErrorCode}. On the way in, the other boxed primitives, any {@code
 * CharSequence} or {@code Collection}, and arrays of objects do too; anything else, or null, is an
 * {@link IllegalArgumentException}. Lists and maps are copied.
 */
public final class ScriptObject {
  final Bridge bridge;
  final ObjId id;

  ScriptObject(Bridge bridge, ObjId id) {
    this.bridge = bridge;
    this.id = id;
  }

  /** Its number. For an object of another world, that is negative; {@link #toString} names it. */
  public long id() {
    return id.id();
  }

  public boolean exists() {
    return bridge.world().find(id) != null;
  }

  /**
   * Calls a method, protected or not, with the authority of the object's owner, and returns its
   * result. For a method that sleeps or waits, use {@link #start}.
   *
   * @throws ScriptException if it fails or tries to wait; then all that it did is undone
   */
  public Object call(String method, Object... arguments) {
    WorldObject object = existing();
    return bridge.runToEnd(object, message(object, method, arguments));
  }

  /**
   * Runs a method up to its end or its first wait. The future gets its result or its {@link
   * ScriptException}, on the engine's thread, so do not block that thread on it.
   */
  public CompletableFuture<Object> start(String method, Object... arguments) {
    WorldObject object = existing();
    return bridge.start(object, message(object, method, arguments));
  }

  /**
   * Reads a variable, own or inherited, public or not.
   *
   * @throws ScriptException with E_VARNF if there is none
   */
  public Object get(String variable) {
    Object value = existing().get(variable);
    if (value == null) {
      throw noVariable(variable);
    }
    return bridge.values().toJava(value);
  }

  /**
   * Writes a variable, own or inherited.
   *
   * @throws ScriptException with E_VARNF if there is none, or E_TYPE if it is of another type
   */
  public void set(String variable, Object value) {
    WorldObject object = existing();
    if (object.get(variable) == null) {
      throw noVariable(variable);
    }
    Object converted = bridge.values().toCool(value);
    bridge.change(slice -> slice.world().set(object, variable, slice.checked(converted)));
  }

  /** The name of the state that the object is in. */
  public Optional<String> state() {
    return Optional.of(existing().status().state()).filter(name -> !name.isEmpty());
  }

  /**
   * Puts the object in a state, or with null in none. Its code starts when the clock next moves.
   */
  public void setState(@Nullable String name) {
    WorldObject object = existing();
    bridge.change(slice -> bridge.scheduler().enterState(object, name == null ? "" : name));
  }

  /** Destroys the object and ends its tasks. Unlike COOL's {@code destroy}, it calls no hooks. */
  public void destroy() {
    WorldObject object = existing();
    if (object.isPlayer()) {
      throw new ScriptException(E_PERM, "only COOL code can destroy a player");
    }
    bridge.change(
        slice -> {
          bridge.scheduler().dropTasksOf(object);
          slice.world().destroy(object, object.owner());
        });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScriptObject that && bridge == that.bridge && id.equals(that.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id.toString();
  }

  private Function<Slice, Object> message(WorldObject object, String method, Object[] arguments) {
    Object[] converted = new Object[arguments.length];
    for (int i = 0; i < arguments.length; i++) {
      converted[i] = bridge.values().toCool(arguments[i]);
    }
    return slice -> {
      for (Object argument : converted) {
        slice.checked(argument);
      }
      return Messages.find(slice, object, method)
          .call(slice, object, converted, object, object.owner(), 1);
    };
  }

  private WorldObject existing() {
    WorldObject object = bridge.world().find(id);
    if (object == null) {
      throw new ScriptException(E_OBJNF, "there is no object " + id);
    }
    return object;
  }

  private ScriptException noVariable(String name) {
    return new ScriptException(E_VARNF, id + " has no variable '" + name + "'");
  }
}
