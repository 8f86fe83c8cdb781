package permafrost.server;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.ToDoubleFunction;
import permafrost.peer.LinkStatus;
import permafrost.peer.LinkStatus.State;
import permafrost.peer.Peers;

/** The meters of one link, each tagged with the name of its peer. */
final class LinkMeters {
  private static final String PREFIX = "permafrost.link.";

  private final MeterRegistry registry;
  private final Peers peers;
  private final String peer;

  private LinkMeters(MeterRegistry registry, Peers peers, String peer) {
    this.registry = registry;
    this.peers = peers;
    this.peer = peer;
  }

  static void register(MeterRegistry registry, Peers peers) {
    peers.names().forEach(peer -> new LinkMeters(registry, peers, peer).register());
  }

  private void register() {
    gauge("up", "1 if the link carries messages", link -> link.state() == State.UP ? 1 : 0);
    gauge("forked", "1 if it waits for a wizard", link -> link.state() == State.FORKED ? 1 : 0);
    gauge("backlog", "Messages that the peer has not confirmed", LinkStatus::backlog);
    gauge("backlog.bytes", "The memory of those messages", LinkStatus::backlogBytes);
    counter("sent", "Messages that the peer has confirmed", LinkStatus::sent);
    counter("received", "Messages of the peer's that have run", LinkStatus::received);
    counter("refused", "Packets and messages that were refused", LinkStatus::refused);
  }

  private void gauge(String name, String description, ToDoubleFunction<LinkStatus> figure) {
    Gauge.builder(PREFIX + name, peers, all -> figure.applyAsDouble(all.lastStatus(peer)))
        .tag("peer", peer)
        .description(description)
        .register(registry);
  }

  private void counter(String name, String description, ToDoubleFunction<LinkStatus> figure) {
    FunctionCounter.builder(PREFIX + name, peers, all -> figure.applyAsDouble(all.lastStatus(peer)))
        .tag("peer", peer)
        .description(description)
        .register(registry);
  }
}
