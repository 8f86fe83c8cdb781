package permafrost.server;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.broker.Broker;
import permafrost.broker.Subjects;
import permafrost.game.Game;
import permafrost.game.LinkWiring;
import permafrost.game.Relays;
import permafrost.net.Link;
import permafrost.net.Network;
import permafrost.relay.FarEnd;
import permafrost.world.World;

/** The server's connection to its broker, if the admin asked for one, and what runs over it. */
final class BrokerPort implements AutoCloseable {
  private final LinkOptions options;
  private final @Nullable Broker broker;
  private @Nullable Relays relays;

  /** Connects, and throws if the broker is refused. One that is only down is tried again later. */
  BrokerPort(LinkOptions options) {
    this.options = options;
    broker = options.brokers.isEmpty() ? null : options.connect();
  }

  /** Call it before the world's code is compiled. Without the option, the stored name stays. */
  void name(World world) {
    if (options.worldName != null) {
      world.name().set(options.worldName);
    }
  }

  /** Starts to carry the packets of the game's links, travellers and gates. */
  void link(Game game, Mailbox mailbox) {
    Broker open = broker;
    if (open == null) {
      return;
    }
    Relays ends = game.relays();
    relays = ends;
    BiConsumer<String, Consumer<byte[]>> listen =
        (subject, reader) -> open.subscribe(subject, reader.andThen(packet -> mailbox.wake()));
    new LinkWiring(open::publish, listen).link(game, options.peers.stream().distinct().toList());
    if (options.gates) {
      String own = game.machine().world().name().get();
      FarEnd.Wire toGates = (gate, packet) -> open.publish(Subjects.toGate(own, gate), packet);
      listen.accept(Subjects.fromGates(own), ends.addGateEnd(toGates, open::isConnected)::offer);
    }
    ends.gatherOverheard();
  }

  /** Where the game's output should go: to the broker if it is relayed, and else to the sockets. */
  Consumer<List<Link.Delivery>> before(Network sockets) {
    if (broker == null) {
      return sockets::send;
    }
    return deliveries -> {
      List<Link.Delivery> local = FarEnd.divert(deliveries);
      if (!local.isEmpty()) {
        sockets.send(local);
      }
    };
  }

  /** Call it after the store's last sync, which lets the last output go. */
  @Override
  public void close() {
    if (relays != null) {
      relays.sayGoodbye();
    }
    if (broker != null) {
      broker.close();
    }
  }
}
