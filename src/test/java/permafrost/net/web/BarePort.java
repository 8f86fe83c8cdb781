package permafrost.net.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import permafrost.account.AddressRange;
import permafrost.net.ConnectionLimits;
import permafrost.net.Input;
import permafrost.net.Link;
import permafrost.net.Network;
import permafrost.net.Output;
import permafrost.net.TrustedProxies;

/** A web port with no world behind it: the test reads its input and writes its output. */
final class BarePort implements WebPort.Monitor, AutoCloseable {
  static final TrustedProxies LOOPBACK_PROXY =
      new TrustedProxies(List.of(AddressRange.parse("127.0.0.1")));

  volatile String trouble;

  private final List<Link.Arrival> arrivals = new CopyOnWriteArrayList<>();
  private final WebPort.Pages pages = new WebPort.Pages(new PageQueue(() -> {}), 0, 0);
  private final Network network;

  BarePort(ConnectionLimits limits) {
    network = new Network(limits, arrivals::addAll);
  }

  int listen() throws IOException {
    return listen(TrustedProxies.NONE, List.of());
  }

  int listen(TrustedProxies proxies, List<AddressRange> metricsReaders) throws IOException {
    var settings = new WebPort.Settings(null, proxies, List.of("mud.example.org"), metricsReaders);
    return listen(new WebPort(network, settings, pages, this));
  }

  int listenWithPatience(Duration patience) throws IOException {
    var settings = new WebPort.Settings(null, TrustedProxies.NONE, List.of(), List.of());
    return listen(new WebPort(network, settings, pages, this, patience));
  }

  private int listen(WebPort port) throws IOException {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return network.listen(address, port).getPort();
  }

  /** The first connection to have become a session. */
  Link link() {
    WebClient.soon().until(() -> !arrivals.isEmpty());
    return arrivals.get(0).link();
  }

  List<Input> inputs() {
    return arrivals.stream().map(Link.Arrival::input).toList();
  }

  void send(Output... output) {
    network.send(List.of(new Link.Delivery(link(), List.of(output), 0)));
  }

  @Override
  public String trouble() {
    return trouble;
  }

  @Override
  public String metrics() {
    return "a_meter 1\n";
  }

  @Override
  public void close() {
    network.close();
  }
}
