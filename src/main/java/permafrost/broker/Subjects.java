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

  /** What the players of one world type while they visit another. */
  public static String visitors(String home, String host) {
    return betweenWorlds("visit", home, host);
  }

  /** What they are shown there. */
  public static String hosting(String host, String home) {
    return betweenWorlds("host", host, home);
  }

  /** What all the gates of a world send it. No peer may use this subject, nor the next two. */
  public static String fromGates(String world) {
    return "permafrost.gate.in." + world;
  }

  /** What a world sends the gate that has this id. */
  public static String toGate(String world, long gate) {
    return toGates(world).replace("*", Long.toString(gate));
  }

  /** What a world sends any of its gates. */
  public static String toGates(String world) {
    return "permafrost.gate.out." + world + ".*";
  }

  /** All that a world must be allowed to publish for its peers. */
  public static String allFrom(String world) {
    return betweenWorlds("*", world, "*");
  }

  /** All that a world must be allowed to subscribe to for its peers. */
  public static String allTo(String world) {
    return betweenWorlds("*", "*", world);
  }

  private static String betweenWorlds(String kind, String from, String to) {
    return String.join(".", "permafrost", "world", kind, from, to);
  }
}
