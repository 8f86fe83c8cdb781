package permafrost.peer;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;

/**
 * The messages from one peer that have arrived and not yet run, and the stored marks of those that
 * have. The queue itself is not stored, since the peer keeps each message until it has run.
 */
final class Inbox {
  /** Twice what a peer that keeps to the protocol has under way. */
  private static final long CAPACITY = 2 * Window.BYTES + 2L * PacketFormat.MAX_BYTES;

  private static final int MAX_RUNS = 1_000;

  record Arrival(Mark mark, String text) {}

  private final String peer;
  private final LinkTables tables;
  private final Queue<Packet.Line> queue = new ArrayDeque<>();
  private long bytes;

  Inbox(String peer, LinkTables tables) {
    this.peer = peer;
    this.tables = tables;
  }

  /** The last message that has run. */
  Mark done() {
    return Objects.requireNonNullElse(tables.done.get(peer), Mark.NONE);
  }

  /** The number of the last message that has arrived. */
  long queued() {
    return done().number() + queue.size();
  }

  int size() {
    return queue.size();
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  /**
   * Queues those of a packet's messages that come next, and says whether there was room. Those that
   * are here already, or follow a lost packet, are passed over.
   */
  boolean offer(Packet packet) {
    long next = queued() + 1 - packet.first();
    while (next >= 0 && next < packet.lines().size()) {
      Packet.Line line = packet.lines().get((int) next++);
      if (bytes + Outbox.bytesOf(line.text()) > CAPACITY) {
        return false;
      }
      bytes += Outbox.bytesOf(line.text());
      queue.add(line);
    }
    return true;
  }

  /**
   * Takes the next message and marks it as run, in the open transaction and under no savepoint, so
   * that one which fails does not come again. Gives null for one that ran before a fork.
   */
  @Nullable Arrival take() {
    Packet.Line line = queue.remove();
    bytes -= Outbox.bytesOf(line.text());
    Mark mark = new Mark(line.run(), done().number() + 1);
    if (mark.run() != done().run()) {
      rememberRun();
    }
    tables.done.put(peer, mark);
    return mark.number() <= lastDoneIn(mark.run()) ? null : new Arrival(mark, line.text());
  }

  void clear() {
    queue.clear();
    bytes = 0;
  }

  /** Goes on after this mark, whatever came before: for the end of a fork. */
  void continueAfter(Mark mark) {
    clear();
    rememberRun();
    tables.done.put(peer, mark);
  }

  /** Keeps how far the present run has come, since a restored peer may offer its messages again. */
  private void rememberRun() {
    Mark last = done();
    if (last.number() > lastDoneIn(last.run())) {
      CoolMap runs = runs().with(last.run(), last.number());
      tables.doneByRun.put(peer, runs.size() > MAX_RUNS ? runs.without(runs.firstKey()) : runs);
    }
  }

  private long lastDoneIn(long run) {
    return runs().get(run) instanceof Long number ? number : 0;
  }

  private CoolMap runs() {
    return Objects.requireNonNullElse(tables.doneByRun.get(peer), CoolMap.EMPTY);
  }
}
