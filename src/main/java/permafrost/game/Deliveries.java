package permafrost.game;

import java.util.ArrayList;
import java.util.List;
import permafrost.net.Link;
import permafrost.task.Wait;
import permafrost.value.Styles;

/**
 * The connections that have output to send, and which of them send it now.
 *
 * <p>A write to a socket costs more than most commands do. So replies go first, and while a crowd
 * is typing, a player who was written to just now gets what she overhears a moment later, with
 * whatever else comes meanwhile.
 *
 * <p>All outboxes share one limit. Commands stop well short of it, until the output has been taken,
 * so only a huge slice or a flood of background tasks has its text cut.
 */
final class Deliveries {
  /** With this many replies in one group, overheard output may be held back for a moment. */
  static final int CROWD = 16;

  static final long MOMENT_MILLIS = 10;

  /** The characters that a connection may overhear however much the others have. */
  private static final int OWN_ROOM = 1024;

  private final long limit;
  private final List<Connection> waiting = new ArrayList<>();
  private final SpareBuilders builders = new SpareBuilders();
  private long size;
  private long fromCommands;
  private String lastPlainText = "";
  private long lastCrowd;
  private long nextDue = Wait.NEVER;

  /** Takes a twelfth of the heap at most, and as much again in the group that is on its way. */
  Deliveries() {
    this(Runtime.getRuntime().maxMemory() / 12 / Character.BYTES);
  }

  Deliveries(long limit) {
    this.limit = limit;
  }

  SpareBuilders builders() {
    return builders;
  }

  /** The characters in all outboxes. */
  long size() {
    return size;
  }

  void addToSize(long characters) {
    size += characters;
  }

  /** How many more characters an outbox may overhear, given how many it has. */
  long roomToOverhear(int has) {
    return Math.max(limit - size, OWN_ROOM - has);
  }

  /** Notes how much output a command made, for anyone. */
  void noteCommand(long characters) {
    fromCommands += characters;
  }

  /**
   * Whether commands should wait until the output has been taken. Only their own output counts, or
   * a background task could keep them waiting for ever.
   */
  boolean isCongested() {
    return fromCommands > limit / 8;
  }

  void add(Connection connection) {
    waiting.add(connection);
    nextDue = 0;
  }

  /** When there will be something to {@link #take}, or {@link Wait#NEVER}. */
  long nextDue() {
    return nextDue;
  }

  /** The output that is to go now, mostly in one delivery a connection. */
  List<Link.Delivery> take(long now) {
    List<Link.Delivery> deliveries = new ArrayList<>(waiting.size());
    List<Connection> hearers = new ArrayList<>(waiting.size());
    for (Connection connection : waiting) {
      if (connection.awaitsReply()) {
        connection.takeOutput(now, deliveries);
      } else {
        hearers.add(connection);
      }
    }
    lastCrowd = deliveries.size() >= CROWD ? now : lastCrowd;
    boolean mayWait = isRecent(lastCrowd, now) && !isCongested();
    fromCommands = 0;
    waiting.clear();
    nextDue = Wait.NEVER;
    for (Connection hearer : hearers) {
      if (mayWait && isRecent(hearer.lastDelivery(), now)) {
        waiting.add(hearer);
        nextDue = Math.min(nextDue, hearer.lastDelivery() + MOMENT_MILLIS);
      } else {
        hearer.takeOutput(now, deliveries);
      }
    }
    return deliveries;
  }

  /** A time in the future is not recent, since the clock may have been set back. */
  private static boolean isRecent(long time, long now) {
    return time <= now && now < time + MOMENT_MILLIS;
  }

  /** Whether a text needs no rendering. One that a whole room hears is read only once. */
  @SuppressWarnings("ReferenceEquality") // Comparing them would take as long as reading.
  boolean isPlain(String text) {
    if (text != lastPlainText && Styles.plainLength(text) == text.length()) {
      lastPlainText = text;
    }
    return text == lastPlainText;
  }
}
