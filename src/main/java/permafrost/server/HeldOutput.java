package permafrost.server;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import permafrost.net.Link;
import permafrost.store.Store;

/**
 * Hands the game's output to the store, which passes it to the network once every commit before it
 * is synced.
 *
 * <p>Output goes in groups, since each costs every connection in it a write. While one is held, the
 * next gathers for a little while, and then joins it: a slow disk must find its next sync waiting.
 */
final class HeldOutput {
  private static final long GATHERING_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

  /** Past this many, output waits in the outboxes, where its size is bounded. */
  private static final int MAX_GROUPS = 32;

  private final Game game;
  private final Store store;
  private final Consumer<List<Link.Delivery>> network;
  private final Runnable onRelease;

  /** When each group that is still held was handed over. */
  private final Queue<Long> held = new ArrayBlockingQueue<>(MAX_GROUPS);

  private long lastHandOver;

  HeldOutput(Game game, Store store, Consumer<List<Link.Delivery>> network, Runnable onRelease) {
    this.game = game;
    this.store = store;
    this.network = network;
    this.onRelease = onRelease;
  }

  /** Hands over the next group, unless it should gather for longer. */
  void offer() {
    if (nanosToGather() <= 0) {
      List<Link.Delivery> group = game.takeDeliveries();
      if (!group.isEmpty()) {
        lastHandOver = System.nanoTime();
        held.add(lastHandOver);
        store.afterSync(() -> release(group));
      }
    }
  }

  /** Hands over all that there is, for the store's last sync. */
  void finish() {
    List<Link.Delivery> last = game.takeDeliveries();
    store.afterSync(() -> network.accept(last));
  }

  /** How long it will be until there is something to {@link #offer}, if nothing else happens. */
  long nanosUntilDue() {
    long millis = Math.max(0, game.nextDelivery() - System.currentTimeMillis());
    return Math.max(TimeUnit.MILLISECONDS.toNanos(millis), nanosToGather());
  }

  /** How long the oldest group has been held, or 0. */
  long nanosHeld() {
    Long since = held.peek();
    return since == null ? 0 : System.nanoTime() - since;
  }

  private long nanosToGather() {
    int groups = held.size();
    if (groups == MAX_GROUPS) {
      return Long.MAX_VALUE;
    }
    return groups == 0 ? 0 : GATHERING_NANOS - (System.nanoTime() - lastHandOver);
  }

  private void release(List<Link.Delivery> group) {
    network.accept(group);
    held.remove();
    onRelease.run();
  }
}
