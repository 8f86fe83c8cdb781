package permafrost.server;

import java.util.ArrayList;
import java.util.List;
import permafrost.net.Link;
import permafrost.task.Wait;

/**
 * The connections that have output to send, and which of them send it now.
 *
 * <p>A write to a socket costs more than most commands do. So replies go first, and while a crowd
 * is typing, a player who was written to just now gets what she overhears a moment later, with
 * whatever else comes meanwhile.
 */
final class Deliveries {
  /** So many replies in one group make a crowd. */
  static final int CROWD = 16;

  static final long MOMENT_MILLIS = 10;

  private final List<Connection> waiting = new ArrayList<>();
  private long lastCrowd;
  private long nextDue = Wait.NEVER;

  void add(Connection connection) {
    waiting.add(connection);
    nextDue = 0;
  }

  /** When there will be something to {@link #take}, or {@link Wait#NEVER}. */
  long nextDue() {
    return nextDue;
  }

  /** The output that is to go now, one delivery a connection. */
  List<Link.Delivery> take(long now) {
    List<Link.Delivery> deliveries = new ArrayList<>(waiting.size());
    List<Connection> hearers = new ArrayList<>(waiting.size());
    for (Connection connection : waiting) {
      if (connection.awaitsReply()) {
        deliveries.add(connection.takeDelivery(now));
      } else {
        hearers.add(connection);
      }
    }
    lastCrowd = deliveries.size() >= CROWD ? now : lastCrowd;
    waiting.clear();
    nextDue = Wait.NEVER;
    for (Connection hearer : hearers) {
      if (isRecent(lastCrowd, now) && isRecent(hearer.lastDelivery(), now)) {
        waiting.add(hearer);
        nextDue = Math.min(nextDue, hearer.lastDelivery() + MOMENT_MILLIS);
      } else {
        deliveries.add(hearer.takeDelivery(now));
      }
    }
    return deliveries;
  }

  /** A time in the future is not, since the clock may have been set back. */
  private static boolean isRecent(long time, long now) {
    return time <= now && now < time + MOMENT_MILLIS;
  }
}
