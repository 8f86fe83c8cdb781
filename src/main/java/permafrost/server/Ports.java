package permafrost.server;

import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.game.Game;
import permafrost.net.Network;
import permafrost.net.TrustedProxies;
import permafrost.net.telnet.Telnet;
import permafrost.net.web.PageQueue;
import permafrost.net.web.WebPort;
import permafrost.store.Store;
import permafrost.value.Styles;

/** The ports that the admin asked for. Netty is slow to start, so it does so on another thread. */
final class Ports implements AutoCloseable {
  private final ServerOptions options;
  private final CompletableFuture<Network> network;
  private final long startSeconds = Instant.now().getEpochSecond();
  private final Monitoring monitoring = new Monitoring();
  private final PageQueue pageQueue;
  private final List<String> otherPorts = new ArrayList<>();
  private CompletableFuture<InetSocketAddress> telnet = new CompletableFuture<>();
  private volatile @Nullable Game game;

  Ports(ServerOptions options, Mailbox mailbox) {
    this.options = options;
    pageQueue = new PageQueue(mailbox::wake);
    network =
        CompletableFuture.supplyAsync(
            () ->
                new Network(
                    options.connectionLimits(),
                    arrivals -> mailbox.post(world -> world.receive(arrivals))));
  }

  /** Starts to bind. Whoever connects before the world is ready is greeted when it is. */
  void open() {
    telnet = network.thenApplyAsync(this::bindAll);
  }

  /** Waits until every port is bound, and throws if one cannot be. */
  Network awaitOpen() {
    Server.await(telnet);
    return Server.await(network);
  }

  PageQueue pageQueue() {
    return pageQueue;
  }

  /** Says where the server can be reached, and gives the telnet port. */
  int announce(Game running, Store store, Consumer<String> console) {
    game = running;
    monitoring.watch(running, store);
    InetSocketAddress address = Server.await(telnet);
    otherPorts.forEach(console);
    console.accept("Permafrost is listening on " + text(address));
    return address.getPort();
  }

  @Override
  public void close() {
    Server.await(network).close();
  }

  private InetSocketAddress bindAll(Network started) {
    try {
      TrustedProxies proxies = new TrustedProxies(options.trustedProxies);
      if (options.tlsPort != null) {
        Telnet secure = new Telnet(started, proxies, options.certificates(), this::status);
        otherPorts.add("Telnet over TLS is at " + text(bind(started, options.tlsPort, secure)));
      }
      if (options.web.port != null) {
        bindWeb(started, options.web.port, proxies);
      }
      return bind(started, options.port, new Telnet(started, proxies, null, this::status));
    } catch (IOException e) {
      throw new ServerException(String.valueOf(e.getMessage()));
    }
  }

  private void bindWeb(Network started, int port, TrustedProxies proxies) throws IOException {
    WebOptions web = options.web;
    var settings =
        new WebPort.Settings(
            web.tls ? options.certificates() : null, proxies, web.hostNames, web.metricsReaders);
    var pages =
        new WebPort.Pages(pageQueue, options.http.maxBodyBytes, options.http.pagesPerSecond);
    InetSocketAddress address =
        bind(started, port, new WebPort(started, settings, pages, monitoring));
    otherPorts.add("The web client is at " + (web.tls ? "https://" : "http://") + text(address));
  }

  private InetSocketAddress bind(Network started, int port, Consumer<Channel> protocol)
      throws IOException {
    return started.listen(new InetSocketAddress(options.bind, port), protocol);
  }

  private static String text(InetSocketAddress address) {
    return NetUtil.toSocketAddressString(
        NetUtil.toAddressString(address.getAddress()), address.getPort());
  }

  /** What MUD listings are told, by MSSP. */
  private Map<String, String> status() {
    Game running = game;
    Map<String, String> status = new LinkedHashMap<>();
    status.put("NAME", Styles.strip(options.name).replaceAll("\\s+", " "));
    status.put("PLAYERS", Integer.toString(running == null ? 0 : running.census().players()));
    status.put("UPTIME", Long.toString(startSeconds));
    status.put("CODEBASE", "Permafrost");
    status.put("FAMILY", "CoolMUD");
    status.put("UTF-8", "1");
    return status;
  }
}
