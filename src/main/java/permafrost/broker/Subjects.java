package permafrost.broker;

/**
 * The subjects on which parties talk. The sender's name has a fixed place in each, so a broker that
 * lets each user publish only under her own name makes the sender unforgeable.
 */
public final class Subjects {
  private Subjects() {}

  /** What the durable link from one world to another sends. */
  public static String link(String from, String to) {
    return betweenWorlds("link", from, to);
  }

  /** All that a world must be allowed to publish. */
  public static String allFrom(String world) {
    return betweenWorlds("*", world, "*");
  }

  /** All that a world must be allowed to subscribe to. */
  public static String allTo(String world) {
    return betweenWorlds("*", "*", world);
  }

  private static String betweenWorlds(String kind, String from, String to) {
    return String.join(".", "permafrost", "world", kind, from, to);
  }
}
