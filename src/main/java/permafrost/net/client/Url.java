package permafrost.net.client;

import static permafrost.value.ErrorCode.E_RANGE;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/**
 * An http or https URL. Its path may hold a secret, so no message quotes it.
 *
 * @param host a name in lower case, or an address in its one usual spelling
 * @param target the path and query, as they are sent
 */
public record Url(boolean isSecure, String host, int port, String target) {
  private static final int MAX_LENGTH = 8192;
  private static final int MAX_PORT = 65_535;

  /** Raises E_RANGE if the text is no such URL. */
  public static Url parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new CoolError(E_RANGE, "a URL can have at most " + MAX_LENGTH + " characters");
    }
    URI uri = URI.create(uriOf(text).toASCIIString());
    boolean isSecure = "https".equalsIgnoreCase(uri.getScheme());
    if (!isSecure && !"http".equalsIgnoreCase(uri.getScheme())) {
      throw new CoolError(E_RANGE, "a URL must start with https:// or http://");
    } else if (uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > MAX_PORT) {
      throw new CoolError(E_RANGE, "the URL has no valid host and port");
    } else if (uri.getRawUserInfo() != null) {
      throw new CoolError(E_RANGE, "a URL cannot hold a login; send an Authorization header");
    }
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(uri.getHost());
    String host = literal == null ? uri.getHost() : NetUtil.toAddressString(literal);
    int port = uri.getPort() < 0 ? usualPort(isSecure) : uri.getPort();
    String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    return new Url(isSecure, host.toLowerCase(Locale.ROOT), port, path + query);
  }

  private static URI uriOf(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new CoolError(E_RANGE, "the URL is malformed; put text into it with url_encode");
    }
  }

  private static int usualPort(boolean isSecure) {
    return isSecure ? 443 : 80;
  }

  /** Where a Location header in the reply to this URL points. */
  Url resolve(String location) {
    String origin = (isSecure ? "https://" : "http://") + authority();
    if (location.startsWith("?")) {
      // URI.resolve would drop the last part of the path.
      return parse(origin + target.split("\\?", 2)[0] + location);
    }
    return parse(uriOf(origin + target).resolve(uriOf(location)).toString());
  }

  /** The address that the host spells, or null if it is a name. */
  public @Nullable InetAddress literal() {
    return NetUtil.createInetAddressFromIpAddressString(host);
  }

  boolean hasUsualPort() {
    return port == usualPort(isSecure);
  }

  boolean hasOriginOf(Url other) {
    return isSecure == other.isSecure && host.equals(other.host) && port == other.port;
  }

  /** The host, and the port if that is unusual, as in a Host header. */
  public String authority() {
    String name = host.contains(":") ? "[" + host + "]" : host;
    return hasUsualPort() ? name : name + ":" + port;
  }

  @Override
  public String toString() {
    return authority();
  }
}
