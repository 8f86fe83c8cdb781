package permafrost.embed;

/**
 * Adds native methods to a server. Name the class in {@code
 * META-INF/services/permafrost.embed.Plugin} of a jar, and put the jar in the data folder's {@code
 * plugins/}. A plugin can do all that the server's own code can.
 */
public interface Plugin {
  /** Called once, on the world thread, before any COOL code runs. */
  void register(NativeMethods natives);
}
