package permafrost.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;

/** Where a broker is, and how to log in there. It is always printed without the password. */
public record BrokerAddress(boolean usesTls, String host, int port, String user, String password) {
  private static final int STANDARD_PORT = 4222;
  private static final int MAX_PORT = 65_535;

  /**
   * Reads {@code nats://USER:PASSWORD@HOST:PORT}, or the same with {@code tls://}.
   *
   * @throws IllegalArgumentException with a message that quotes nothing secret
   */
  public static BrokerAddress parse(String url) {
    URI uri = uriOf(url.strip());
    String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    boolean usesTls = scheme.equals("tls");
    boolean hasPath = uri.getRawPath() != null && uri.getRawPath().length() > 1;
    boolean hasMore = hasPath || uri.getRawQuery() != null || uri.getRawFragment() != null;
    boolean isKnown = usesTls || scheme.equals("nats");
    if (!isKnown || uri.getHost() == null || uri.getPort() > MAX_PORT || hasMore) {
      throw notAUrl();
    }
    String[] login = String.valueOf(uri.getRawUserInfo()).split(":", 2);
    if (login.length < 2 || login[0].isEmpty() || login[1].isEmpty()) {
      throw new IllegalArgumentException(
          "the URL needs a user and a password, as in nats://east:PASSWORD@localhost:4222");
    }
    if (!usesTls && !isLoopback(uri.getHost())) {
      throw new IllegalArgumentException(
          "a broker that is not on this machine needs TLS, so its URL must start with tls://");
    }
    int port = uri.getPort() < 0 ? STANDARD_PORT : uri.getPort();
    return new BrokerAddress(usesTls, uri.getHost(), port, decoded(login[0]), decoded(login[1]));
  }

  private static URI uriOf(String url) {
    try {
      return new URI(url);
    } catch (URISyntaxException e) {
      throw notAUrl(); // Its own message would quote the URL.
    }
  }

  private static IllegalArgumentException notAUrl() {
    return new IllegalArgumentException(
        "expected nats://USER:PASSWORD@HOST:PORT, or the same with tls://; in the password, write"
            + " a sign such as @, / or # as %40, %2F or %23");
  }

  /** No name but this one is looked up, since another could lead elsewhere tomorrow. */
  private static boolean isLoopback(String host) {
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
    return address == null ? host.equalsIgnoreCase("localhost") : address.isLoopbackAddress();
  }

  /** In a URL, unlike a form, a plus stands for itself. */
  private static String decoded(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return (usesTls ? "tls://" : "nats://") + host + ":" + port;
  }
}
