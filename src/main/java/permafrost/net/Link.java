package permafrost.net;

import java.net.InetAddress;
import java.util.List;

/** One connection as the world sees it. Any thread may ask about it. */
public interface Link {
  /** Where a connection comes from, and how: {@code transport} is "telnet" or "web". */
  record Origin(InetAddress address, String transport, boolean secure) {}

  /** An input on its way to the world. */
  record Arrival(Link link, Input input) {}

  /**
   * Output on its way from the world.
   *
   * @param consumed how many more inputs the world has dealt with, so that as many may follow
   */
  record Delivery(Link link, List<Output> output, int consumed) {}

  Origin origin();

  Client client();

  /** Carries out a delivery. Only {@link Network#send} calls this, on the network's thread. */
  void deliver(List<Output> output, int consumed);
}
