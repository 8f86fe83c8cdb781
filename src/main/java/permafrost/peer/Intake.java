package permafrost.peer;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The packets from one peer that the world thread has yet to read, and the record of what was
 * refused. Both are bounded whatever the peer sends. Any thread may use it.
 */
public final class Intake {
  private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

  private static final long USUAL_CAPACITY = 4 << 20;
  private static final int BYTES_PER_PACKET = 256;
  private static final long NANOS_BETWEEN_LOG_LINES = TimeUnit.SECONDS.toNanos(10);

  private final String peer;
  private final long capacity;
  private final Queue<byte[]> packets = new ArrayDeque<>();
  private volatile long bytes;
  private long refusals;
  private long nextLogLine = System.nanoTime();

  public Intake(String peer) {
    this(peer, USUAL_CAPACITY);
  }

  public Intake(String peer, long capacity) {
    this.peer = peer;
    this.capacity = capacity;
  }

  public synchronized void offer(byte[] packet) {
    if (packet.length > PacketFormat.MAX_BYTES) {
      refuse("a packet", "it is longer than " + PacketFormat.MAX_BYTES + " bytes");
    } else if (bytes + BYTES_PER_PACKET + packet.length > capacity) {
      refuse("a packet", "they come faster than this world reads them");
    } else {
      bytes += BYTES_PER_PACKET + packet.length;
      packets.add(packet);
    }
  }

  public boolean isEmpty() {
    return bytes == 0;
  }

  public synchronized byte[] take() {
    byte[] packet = packets.remove();
    bytes -= BYTES_PER_PACKET + packet.length;
    return packet;
  }

  public synchronized void refuse(String what, @Nullable String why) {
    refusals++;
    long now = System.nanoTime();
    if (now - nextLogLine >= 0) {
      nextLogLine = now + NANOS_BETWEEN_LOG_LINES;
      LOG.warn("Refused {} from {}: {} ({} refused so far)", what, peer, why, refusals);
    }
  }

  synchronized long refusals() {
    return refusals;
  }
}
