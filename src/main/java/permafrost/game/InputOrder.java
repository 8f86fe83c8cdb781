package permafrost.game;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import permafrost.task.Wait;
import permafrost.value.ObjId;

/**
 * The order in which connections have their input handled. Turns go round one input at a time, so a
 * player who pastes a thousand lines holds up another by one. The visitors from one world share one
 * place in the round, so that holds for that world too.
 */
final class InputOrder {
  private record Held(Connection connection, long until) {}

  private final LongSupplier clock;
  private final Queue<Connection> ready = new ArrayDeque<>();
  private final Queue<Held> held = new PriorityQueue<>(Comparator.comparingLong(Held::until));

  /** For each world that has a visitor in the round, those of its visitors who come after her. */
  private final Map<String, Queue<Connection>> behind = new HashMap<>();

  /** By player and not by connection, so that connecting again does not end a hold. */
  private final Map<ObjId, Long> holds = new HashMap<>();

  InputOrder(LongSupplier clock) {
    this.clock = clock;
  }

  void add(Connection connection) {
    String world = connection.homeWorld();
    if (world != null && behind.containsKey(world)) {
      behind.get(world).add(connection);
      return;
    } else if (world != null) {
      behind.put(world, new ArrayDeque<>());
    }
    ready.add(connection);
  }

  private @Nullable Connection poll() {
    Connection next = ready.poll();
    String world = next == null ? null : next.homeWorld();
    Queue<Connection> others = world == null ? null : behind.get(world);
    if (others != null && others.isEmpty()) {
      behind.remove(world);
    } else if (others != null) {
      ready.add(others.remove());
    }
    return next;
  }

  void hold(ObjId player, long untilMillis) {
    holds.merge(player, untilMillis, Math::max);
  }

  @Nullable Connection next() {
    if (holds.isEmpty() && held.isEmpty()) {
      return poll();
    }
    long now = clock.getAsLong();
    while (nextRelease() <= now) {
      add(held.remove().connection());
    }
    for (Connection next; (next = poll()) != null; ) {
      long until = heldUntil(next, now);
      if (until <= now) {
        return next;
      }
      held.add(new Held(next, until));
    }
    return null;
  }

  long nextRelease() {
    return held.isEmpty() ? Wait.NEVER : held.element().until();
  }

  private long heldUntil(Connection connection, long now) {
    ObjId player = connection.player();
    if (player == null || connection.isLeaving()) {
      return now;
    }
    Long until = holds.computeIfPresent(player, (same, end) -> end > now ? end : null);
    return until == null ? now : until;
  }
}
