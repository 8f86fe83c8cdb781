package permafrost.server;

import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.broker.Broker;
import permafrost.broker.Subjects;
import permafrost.game.Game;
import permafrost.peer.Peers;
import permafrost.world.World;

/** The server's connection to its broker, if the admin asked for one, and what runs over it. */
final class BrokerPort implements AutoCloseable {
  private final LinkOptions options;
  private final @Nullable Broker broker;

  /** Connects, and throws if the broker is refused. One that is only down is tried again later. */
  BrokerPort(LinkOptions options) {
    this.options = options;
    broker =
        options.brokers.isEmpty()
            ? null
            : Broker.connect(options.brokers, options.authorities, Peers.MAX_PACKET_BYTES);
  }

  /** Call it before the world's code is compiled. Without the option, the stored name stays. */
  void name(World world) {
    if (options.worldName != null) {
      world.name().set(options.worldName);
    }
  }

  /** Starts to carry the packets of the game's links. */
  void link(Game game, Mailbox mailbox) {
    Broker open = broker;
    if (open == null) {
      return;
    }
    Peers peers = game.machine().peers();
    String own = game.machine().world().name().get();
    List<String> names = options.peers.stream().distinct().toList();
    peers.link(
        names, (peer, packet) -> open.publish(Subjects.link(own, peer), packet), game::warnWizards);
    for (String peer : names) {
      open.subscribe(
          Subjects.link(peer, own),
          packet -> {
            peers.receive(peer, packet);
            mailbox.wake();
          });
    }
  }

  @Override
  public void close() {
    if (broker != null) {
      broker.close();
    }
  }
}
