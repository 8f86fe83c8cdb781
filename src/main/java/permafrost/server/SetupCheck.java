package permafrost.server;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the mistakes in options that no single value shows, before anything is started. */
public final class SetupCheck {
  private SetupCheck() {}

  /** Throws a {@link SetupException} for the first mistake. */
  public static void of(ServerOptions options) {
    Map<Integer, String> ports = new HashMap<>();
    claim(ports, "port", options.port);
    claim(ports, "tls-port", options.tlsPort);
    claim(ports, "web-port", options.web.port);
    options.links.check();
    if (options.watch != null && !Files.isDirectory(options.watch)) {
      throw new SetupException("watch names " + options.watch + ", which is not a folder.");
    }
    var unused = SecretsFile.read(options.data);
    if (options.tlsPort != null || (options.web.tls && options.web.port != null)) {
      requireCertificates(options);
    }
  }

  private static void claim(Map<Integer, String> ports, String option, @Nullable Integer port) {
    String other = port == null || port == 0 ? null : ports.put(port, option);
    if (other != null) {
      throw new SetupException(
          "%s and %s are both %s; give each a port of its own.".formatted(other, option, port));
    }
  }

  private static void requireCertificates(ServerOptions options) {
    try {
      var unused = options.certificates();
    } catch (IOException e) {
      throw new SetupException(String.valueOf(e.getMessage()));
    }
  }
}
