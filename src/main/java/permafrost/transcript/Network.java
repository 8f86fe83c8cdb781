package permafrost.transcript;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import permafrost.broker.Subjects;
import permafrost.game.Game;
import permafrost.peer.Peers;
import permafrost.relay.RelayEnd;

/** Carries packets between the worlds of a test, in memory. Each world is linked to all others. */
final class Network {
  private final List<String> names;

  /** Who reads each subject, as on a broker. */
  private final Map<String, Consumer<byte[]>> readers = new HashMap<>();

  private final Set<String> unplugged = new HashSet<>();
  private final Queue<Runnable> inFlight = new ArrayDeque<>();

  Network(List<String> names) {
    this.names = names;
  }

  /** Links a game that has just started, in place of any earlier one of its name. */
  void join(String name, Game game) {
    Peers peers = game.machine().peers();
    List<String> others = names.stream().filter(peer -> !peer.equals(name)).toList();
    peers.link(
        others, (to, packet) -> wire(name, to, Subjects::link).accept(packet), game::warnWizards);
    for (String peer : others) {
      RelayEnd travel = game.relays().addTravelEnd(peer, wire(name, peer, Subjects::visitors));
      RelayEnd host = game.relays().addHostEnd(peer, wire(name, peer, Subjects::hosting));
      readers.put(Subjects.hosting(peer, name), travel::offer);
      readers.put(Subjects.visitors(peer, name), host::offer);
      readers.put(Subjects.link(peer, name), packet -> peers.receive(peer, packet));
    }
  }

  private Consumer<byte[]> wire(String from, String to, BinaryOperator<String> subjects) {
    String subject = subjects.apply(from, to);
    return packet -> {
      if (!unplugged.contains(from) && !unplugged.contains(to)) {
        inFlight.add(() -> Objects.requireNonNull(readers.get(subject)).accept(packet));
      }
    };
  }

  /** Loses all that is sent to or from a world, until it is plugged in again. */
  void unplug(String name) {
    unplugged.add(name);
  }

  void plug(String name) {
    unplugged.remove(name);
  }

  /** Hands over what has been sent, and says whether there was anything. */
  boolean deliver() {
    boolean hasAny = !inFlight.isEmpty();
    while (!inFlight.isEmpty()) {
      inFlight.remove().run();
    }
    return hasAny;
  }
}
