package permafrost.peer;

import java.util.ArrayList;
import java.util.List;

/** The part of an outbox that is under way. Messages that get no answer are sent again. */
final class Window {
  /** No more is sent while this much is unconfirmed, which bounds what the peer must queue. */
  static final long BYTES = 1 << 20;

  private static final long RESEND_MILLIS = 1_000;

  private final Outbox outbox;

  /** The number of the last message that was sent. */
  private long sent;

  /** The bytes of those up to it that are still in the outbox. */
  private long bytes;

  private long progressTime;

  Window(Outbox outbox) {
    this.outbox = outbox;
    sent = outbox.confirmed().number();
  }

  /** Takes in how far the peer has come. Its mark must have passed {@link Outbox#canConfirm}. */
  void advance(Packet.Progress progress, long now) {
    long confirmed = outbox.confirmed().number();
    long done = progress.done().number();
    for (long number = confirmed + 1; number <= Math.min(done, sent); number++) {
      bytes -= bytesAt(number);
    }
    outbox.confirm(progress.done());
    sent = Math.max(sent, done);
    if (done > confirmed) {
      progressTime = now;
    } else if (now - progressTime >= RESEND_MILLIS) {
      rewindTo(Math.max(done, progress.queued()));
      progressTime = now;
    }
  }

  /** Has everything that is unconfirmed sent again. */
  void rewind() {
    rewindTo(outbox.confirmed().number());
  }

  private void rewindTo(long number) {
    while (sent > number) {
      bytes -= bytesAt(sent--);
    }
  }

  boolean hasMore() {
    // The size is asked first since it needs no look-up, and most outboxes are empty.
    return outbox.size() > 0 && bytes < BYTES && sent < outbox.lastNumber();
  }

  long nextNumber() {
    return sent + 1;
  }

  /** The next messages, as many as one packet holds. */
  List<Packet.Line> take(long now) {
    if (bytes == 0) {
      progressTime = now;
    }
    List<Packet.Line> lines = new ArrayList<>();
    long length = 0;
    while (hasMore()) {
      Outbox.Row row = outbox.get(sent + 1);
      if (!lines.isEmpty() && length + row.text().length() > MessageFormat.MAX_LENGTH) {
        break;
      }
      length += PacketFormat.BYTES_PER_LINE + row.text().length();
      lines.add(new Packet.Line(row.run(), row.text()));
      bytes += Outbox.bytesOf(row.text());
      sent++;
    }
    return lines;
  }

  private long bytesAt(long number) {
    return Outbox.bytesOf(outbox.get(number).text());
  }
}
