package permafrost.transcript;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import permafrost.game.Game;

/** Carries packets between the worlds of a test, in memory. Each world is linked to all others. */
final class Network {
  private final List<String> names;
  private final Map<String, Game> games = new HashMap<>();
  private final Set<String> unplugged = new HashSet<>();
  private final Queue<Runnable> inFlight = new ArrayDeque<>();

  Network(List<String> names) {
    this.names = names;
  }

  /** Links a game that has just started, in place of any earlier one of its name. */
  void join(String name, Game game) {
    games.put(name, game);
    List<String> peers = names.stream().filter(peer -> !peer.equals(name)).toList();
    game.machine().peers().link(peers, (to, packet) -> send(name, to, packet), game::warnWizards);
  }

  private void send(String from, String to, byte[] packet) {
    if (!unplugged.contains(from) && !unplugged.contains(to)) {
      inFlight.add(() -> gameOf(to).machine().peers().receive(from, packet));
    }
  }

  private Game gameOf(String name) {
    return Objects.requireNonNull(games.get(name));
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
