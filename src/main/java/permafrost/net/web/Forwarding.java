package permafrost.net.web;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.net.TrustedProxies;

/** What proxies say of a request, believed only as far as the admin has named them. */
final class Forwarding {
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[0-9.]+):[0-9]+");
  private static final List<String> PROXY_HEADERS = List.of("forwarded", "via", "x-real-ip");

  private Forwarding() {}

  /**
   * The visitor's address. Each proxy appends the address that it heard from, so the list is read
   * from its end, and all before the first stranger is whatever that stranger chose to write.
   */
  static InetAddress visitor(InetAddress peer, HttpHeaders headers, TrustedProxies proxies) {
    String[] hops = String.join(",", headers.getAll("x-forwarded-for")).split(",", -1);
    InetAddress visitor = peer;
    for (int i = hops.length - 1; i >= 0 && proxies.contains(visitor); i--) {
      InetAddress earlier = parse(hops[i].strip());
      if (earlier == null) {
        break;
      }
      visitor = earlier;
    }
    return visitor;
  }

  /** Whether a named proxy says that the visitor reached it over TLS. */
  static boolean wasSecure(InetAddress peer, HttpHeaders headers, TrustedProxies proxies) {
    return proxies.contains(peer) && "https".equalsIgnoreCase(headers.get("x-forwarded-proto"));
  }

  /** Whether any proxy, named or not, has left its mark. */
  static boolean wasRelayed(HttpHeaders headers) {
    return headers.names().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .anyMatch(name -> name.startsWith("x-forwarded-") || PROXY_HEADERS.contains(name));
  }

  private static @Nullable InetAddress parse(String hop) {
    Matcher withPort = WITH_PORT.matcher(hop);
    return NetUtil.createInetAddressFromIpAddressString(
        withPort.matches() ? withPort.group(1) : hop);
  }
}
