package permafrost.world;

import permafrost.value.RemoteId;

/**
 * Stands in for an object of another world where a call needs a {@link WorldObject}: as its caller,
 * its player or its authority. It does not exist here and has no role. As a value, it is its remote
 * id.
 */
final class RemoteObject extends WorldObject {
  private final RemoteId remote;

  RemoteObject(RemoteId remote, ObjectState absent) {
    super(remote.id(), absent);
    this.remote = remote;
  }

  @Override
  public RemoteId remote() {
    return remote;
  }

  @Override
  public long number() {
    return remote.number();
  }

  @Override
  public String toString() {
    return remote.toString();
  }
}
