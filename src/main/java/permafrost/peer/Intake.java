package permafrost.peer;

import java.util.ArrayDeque;
import java.util.Queue;

/** A bounded queue of the packets from one sender that wait to be read. Any thread may use it. */
public final class Intake {
  private static final long USUAL_CAPACITY = 4 << 20;
  private static final int BYTES_PER_PACKET = 256;

  private final Refusals refusals;
  private final long capacity;
  private final Queue<byte[]> packets = new ArrayDeque<>();
  private volatile long bytes;

  public Intake(Refusals refusals) {
    this(refusals, USUAL_CAPACITY);
  }

  public Intake(Refusals refusals, long capacity) {
    this.refusals = refusals;
    this.capacity = capacity;
  }

  public Refusals refusals() {
    return refusals;
  }

  public synchronized void offer(byte[] packet) {
    if (packet.length > PacketFormat.MAX_BYTES) {
      refusals.add("a packet", "it is longer than " + PacketFormat.MAX_BYTES + " bytes");
    } else if (bytes + BYTES_PER_PACKET + packet.length > capacity) {
      refusals.add("a packet", "they come faster than this world reads them");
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
}
