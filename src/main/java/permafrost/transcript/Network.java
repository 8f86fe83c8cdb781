package permafrost.transcript;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import permafrost.game.Game;
import permafrost.game.LinkWiring;

/** Carries packets between the worlds of a test, in memory. Each world is linked to all others. */
final class Network {
  private record Reader(String world, Consumer<byte[]> handler) {}

  private final List<String> names;

  /** Who reads each subject, as on a broker. */
  private final Map<String, Reader> readers = new HashMap<>();

  private final Set<String> unplugged = new HashSet<>();
  private final Queue<Runnable> inFlight = new ArrayDeque<>();

  Network(List<String> names) {
    this.names = names;
  }

  /** Links a game that has just started, in place of any earlier one of its name. */
  void join(String name, Game game) {
    LinkWiring wiring =
        new LinkWiring(
            (subject, packet) -> send(name, subject, packet),
            (subject, handler) -> readers.put(subject, new Reader(name, handler)));
    wiring.link(game, names.stream().filter(peer -> !peer.equals(name)).toList());
  }

  private void send(String sender, String subject, byte[] packet) {
    if (!unplugged.contains(sender) && !unplugged.contains(readerOf(subject).world())) {
      inFlight.add(() -> readerOf(subject).handler().accept(packet));
    }
  }

  private Reader readerOf(String subject) {
    return Objects.requireNonNull(readers.get(subject));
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
