package permafrost.net.client;

import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/**
 * A host as an admin lists it: {@code HOST} for the usual ports of http and https, or {@code
 * HOST:PORT} for that port alone.
 */
public record HostPattern(String host, int port) {
  private static final int USUAL_PORTS = -1;

  /** The pattern that the text spells, or null if it is not one. */
  public static @Nullable HostPattern parse(String text) {
    try {
      Url url = Url.parse("http://" + text);
      boolean hasPort = text.matches(".*:[0-9]+");
      return text.matches(".*[/?#].*")
          ? null
          : new HostPattern(url.host(), hasPort ? url.port() : USUAL_PORTS);
    } catch (CoolError malformed) {
      return null;
    }
  }

  /** The host and port of this very URL. */
  public static HostPattern of(Url url) {
    return new HostPattern(url.host(), url.port());
  }

  public boolean matches(Url url) {
    return host.equals(url.host())
        && (port == USUAL_PORTS ? url.hasUsualPort() : port == url.port());
  }
}
