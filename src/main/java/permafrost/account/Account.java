package permafrost.account;

import permafrost.world.WorldObject;

/**
 * The name and password that lead to a player. The name stays as it was when she was created,
 * whatever world code calls her.
 *
 * @param passwordHash empty if the account is locked
 */
public record Account(WorldObject player, String name, String passwordHash) {
  /** Leaves the hash out, in case this ever reaches a log. */
  @Override
  public String toString() {
    return name + " (" + player + ")";
  }
}
