package permafrost.net.web;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The names that this server goes by, which keep other sites' pages from using a visitor's browser
 * to reach it. Such a page gives itself away by its {@code Origin}; or, if it has pointed its own
 * name at this machine (DNS rebinding), by its {@code Host}.
 */
final class Site {
  /** The parts of a Host or Origin header, in lower case. The port is -1 if none was given. */
  record Address(String scheme, String name, int port) {
    static @Nullable Address ofHost(@Nullable String header) {
      return header == null ? null : ofOrigin("http://" + header);
    }

    static @Nullable Address ofOrigin(String header) {
      try {
        var uri = new URI(header.toLowerCase(Locale.ROOT));
        return uri.getScheme() == null || uri.getHost() == null
            ? null
            : new Address(uri.getScheme(), uri.getHost(), uri.getPort());
      } catch (URISyntaxException e) {
        return null;
      }
    }

    int portOr(int usual) {
      return port == -1 ? usual : port;
    }

    boolean isLoopback() {
      InetAddress literal = NetUtil.createInetAddressFromIpAddressString(name);
      return literal == null ? name.equals("localhost") : literal.isLoopbackAddress();
    }

    boolean isNumeric() {
      return NetUtil.createInetAddressFromIpAddressString(name) != null;
    }
  }

  private final Set<String> names;

  /** Takes each name as an admin may write it: bare, with a port, or as the page's address. */
  Site(Collection<String> names) {
    this.names = names.stream().map(Site::nameIn).collect(Collectors.toUnmodifiableSet());
  }

  static String nameIn(String text) {
    Address address = text.contains("://") ? Address.ofOrigin(text) : Address.ofHost(text);
    if (address == null) {
      throw new IllegalArgumentException("'" + text + "' is not a name such as mud.example.org");
    }
    return address.name();
  }

  /** Nobody else can rebind a numeric address, {@code localhost}, or a name of the admin's. */
  boolean goesBy(Address host) {
    return host.isNumeric() || host.isLoopback() || names.contains(host.name());
  }

  /** Whether a page from {@code origin}, which asked for {@code host}, is this server's own. */
  boolean served(Address origin, Address host) {
    boolean sameName = origin.name().equals(host.name());
    // A TLS proxy has a port of its own, and may pass on a Host without it, or this server's.
    boolean throughProxy = origin.scheme().equals("https") && (sameName || origin.isLoopback());
    return (sameName && origin.port() == host.port())
        || throughProxy
        || names.contains(origin.name());
  }
}
