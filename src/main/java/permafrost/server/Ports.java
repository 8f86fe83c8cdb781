package permafrost.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.game.Game;
import permafrost.net.Network;
import permafrost.net.TrustedProxies;
import permafrost.net.web.PageQueue;
import permafrost.net.web.WebPort;
import permafrost.store.Store;

/** The ports that the admin asked for. Netty is slow to start, so it does so on another thread. */
final class Ports implements AutoCloseable {
  private final ServerOptions options;
  private final CompletableFuture<Network> network;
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
    console.accept("Permafrost is listening on " + TelnetPorts.text(address));
    return address.getPort();
  }

  @Override
  public void close() {
    Server.await(network).close();
  }

  private InetSocketAddress bindAll(Network started) {
    try {
      if (options.web.port != null) {
        bindWeb(started, options.web.port);
      }
      return new TelnetPorts(options, this::players).bind(started, otherPorts::add);
    } catch (IOException e) {
      throw new ServerException(String.valueOf(e.getMessage()));
    }
  }

  private void bindWeb(Network started, int port) throws IOException {
    TrustedProxies proxies = new TrustedProxies(options.trustedProxies);
    WebOptions web = options.web;
    var settings =
        new WebPort.Settings(
            web.tls ? options.certificates() : null, proxies, web.hostNames, web.metricsReaders);
    var pages =
        new WebPort.Pages(pageQueue, options.http.maxBodyBytes, options.http.pagesPerSecond);
    InetSocketAddress address =
        started.listen(
            new InetSocketAddress(options.bind, port),
            new WebPort(started, settings, pages, monitoring));
    otherPorts.add(
        "The web client is at " + (web.tls ? "https://" : "http://") + TelnetPorts.text(address));
  }

  private long players() {
    Game running = game;
    return running == null ? 0 : running.census().players();
  }
}
