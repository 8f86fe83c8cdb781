package permafrost.game;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Builders that outboxes have finished with. New ones would be much of all that a command
 * allocates, and one kept by each outbox would be much of what an idle player takes.
 */
final class SpareBuilders {
  private static final int MAX_KEPT = 512;
  private static final int FIRST_CAPACITY = 128;
  private static final int MAX_CAPACITY = 1024;

  private final Deque<StringBuilder> spares = new ArrayDeque<>();

  /** An empty builder. */
  StringBuilder take() {
    return spares.isEmpty() ? new StringBuilder(FIRST_CAPACITY) : spares.pop();
  }

  void giveBack(StringBuilder builder) {
    if (spares.size() < MAX_KEPT && builder.capacity() <= MAX_CAPACITY) {
      builder.setLength(0);
      spares.push(builder);
    }
  }
}
