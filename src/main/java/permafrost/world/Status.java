package permafrost.world;

/**
 * The facts that few objects have, kept apart so that all the others can share {@link #PLAIN}.
 *
 * @param state the name of the state that the object is in, or empty
 */
public record Status(Role role, boolean published, String state) {
  public static final Status PLAIN = new Status(Role.NONE, false, "");

  public Status withRole(Role newRole) {
    return new Status(newRole, published, state);
  }

  public Status withPublished(boolean nowPublished) {
    return new Status(role, nowPublished, state);
  }

  public Status withState(String newState) {
    return new Status(role, published, newState);
  }
}
