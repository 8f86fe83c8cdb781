package permafrost.game;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import permafrost.broker.Subjects;
import permafrost.peer.Peers;
import permafrost.relay.RelayEnd;

/** Puts a game's messages and travellers on the subjects of a broker, real or in memory. */
public final class LinkWiring {
  private final BiConsumer<String, byte[]> publish;
  private final BiConsumer<String, Consumer<byte[]>> subscribe;

  /** Each function takes a subject first. */
  public LinkWiring(
      BiConsumer<String, byte[]> publish, BiConsumer<String, Consumer<byte[]>> subscribe) {
    this.publish = publish;
    this.subscribe = subscribe;
  }

  /** Links a game, before it boots, to the worlds of these names. */
  public void link(Game game, List<String> names) {
    Peers peers = game.machine().peers();
    String own = game.machine().world().name().get();
    peers.link(
        names,
        (peer, packet) -> publish.accept(Subjects.link(own, peer), packet),
        game::warnWizards);
    for (String peer : names) {
      RelayEnd travel = game.relays().addTravelEnd(peer, wireTo(Subjects.visitors(own, peer)));
      RelayEnd host = game.relays().addHostEnd(peer, wireTo(Subjects.hosting(own, peer)));
      subscribe.accept(Subjects.hosting(peer, own), travel::offer);
      subscribe.accept(Subjects.visitors(peer, own), host::offer);
      subscribe.accept(Subjects.link(peer, own), packet -> peers.receive(peer, packet));
    }
  }

  private Consumer<byte[]> wireTo(String subject) {
    return packet -> publish.accept(subject, packet);
  }
}
