package permafrost.server;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import permafrost.net.Certificates;
import permafrost.net.Network;
import permafrost.net.TrustedProxies;
import permafrost.net.telnet.Telnet;
import permafrost.value.Styles;

/** The telnet ports of a server or a gate: the plain one, and one with TLS if it was asked for. */
final class TelnetPorts {
  private final ServerOptions options;
  private final LongSupplier players;
  private final long startSeconds = Instant.now().getEpochSecond();

  /** {@code players} counts those who are logged in, and is asked on the network's thread. */
  TelnetPorts(ServerOptions options, LongSupplier players) {
    this.options = options;
    this.players = players;
  }

  /** Gives the address of the plain port, and tells {@code news} of any other. */
  InetSocketAddress bind(Network network, Consumer<String> news) throws IOException {
    if (options.tlsPort != null) {
      news.accept(
          "Telnet over TLS is at " + text(bind(network, options.tlsPort, options.certificates())));
    }
    return bind(network, options.port, null);
  }

  private InetSocketAddress bind(Network network, int port, @Nullable Certificates certificates)
      throws IOException {
    TrustedProxies proxies = new TrustedProxies(options.trustedProxies);
    Telnet telnet = new Telnet(network, proxies, certificates, this::status);
    return network.listen(new InetSocketAddress(options.bind, port), telnet);
  }

  static String text(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(
        NetUtil.toAddressString(address.getAddress()), address.getPort());
  }

  /** What MUD listings are told, by MSSP. */
  private Map<String, String> status() {
    Map<String, String> status = new LinkedHashMap<>();
    status.put("NAME", Styles.strip(options.name).replaceAll("\\s+", " "));
    status.put("PLAYERS", Long.toString(players.getAsLong()));
    status.put("UPTIME", Long.toString(startSeconds));
    status.put("CODEBASE", "Permafrost");
    status.put("FAMILY", "CoolMUD");
    status.put("UTF-8", "1");
    return status;
  }
}
