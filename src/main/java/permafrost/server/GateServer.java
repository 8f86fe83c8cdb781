package permafrost.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import permafrost.broker.Broker;
import permafrost.broker.Subjects;
import permafrost.net.Network;
import permafrost.peer.RandomIds;
import permafrost.relay.Gate;
import permafrost.relay.RelayEnd;

/** A running gate: its ports, its connection to the broker, and the {@link Gate} between them. */
public final class GateServer implements AutoCloseable {
  private final Broker broker;
  private final Gate gate;
  private final Network network;
  private int port;

  private GateServer(ServerOptions options, String world) {
    long id = RandomIds.next();
    String toWorld = Subjects.fromGates(world);
    broker = options.links.connect();
    gate = new Gate(id, packet -> broker.publish(toWorld, packet));
    network = new Network(options.connectionLimits(), gate::receive);
    network.repeat(gate::beat, RelayEnd.BEAT);
    broker.subscribe(
        Subjects.toGate(world, id),
        packet -> {
          if (gate.offer(packet)) {
            network.execute(gate::readPackets);
          }
        });
  }

  /**
   * Starts a gate, which then runs on threads of its own. The world need not be up.
   *
   * @param console gets the lines that say where it listens
   */
  public static GateServer start(ServerOptions options, Consumer<String> console) {
    String world = options.links.worldName;
    if (world == null || options.links.brokers.isEmpty()) {
      throw new SetupException("A gate needs nats, the URL of a broker, and world-name.");
    }
    SetupCheck.of(options);
    GateServer server = new GateServer(options, world);
    try {
      InetSocketAddress address =
          new TelnetPorts(options, server.gate::players).bind(server.network, console);
      server.port = address.getPort();
      console.accept("The gate to " + world + " is listening on " + TelnetPorts.text(address));
      return server;
    } catch (IOException e) {
      server.close();
      throw new ServerException(String.valueOf(e.getMessage()));
    }
  }

  public int port() {
    return port;
  }

  /** Hangs up on everyone, and tells the world. */
  @Override
  public void close() {
    network.execute(gate::close);
    network.close();
    broker.close();
  }
}
