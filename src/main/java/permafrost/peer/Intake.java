package permafrost.peer;

import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A bounded queue of the packets from one sender that wait to be read. Any thread may use it. */
public final class Intake {
  private static final long USUAL_CAPACITY = 4 << 20;
  private static final int BYTES_PER_PACKET = 256;

  /** Several times what the most visitors that a world takes can read. */
  private static final long PACED_BYTES_PER_SECOND = 16 << 20;

  private final Refusals refusals;
  private final long capacity;
  private final @Nullable Bucket pace;
  private final Queue<byte[]> packets = new ArrayDeque<>();
  private volatile long bytes;

  public Intake(Refusals refusals) {
    this(refusals, USUAL_CAPACITY);
  }

  public Intake(Refusals refusals, long capacity) {
    this(refusals, capacity, null);
  }

  private Intake(Refusals refusals, long capacity, @Nullable Bucket pace) {
    this.refusals = refusals;
    this.capacity = capacity;
    this.pace = pace;
  }

  /**
   * For a stranger's packets whose reading is charged to nobody: it takes only so many a second.
   */
  public static Intake paced(Refusals refusals) {
    Bucket pace =
        Bucket.builder()
            .addLimit(
                limit ->
                    limit
                        .capacity(PACED_BYTES_PER_SECOND)
                        .refillGreedy(PACED_BYTES_PER_SECOND, Duration.ofSeconds(1)))
            .withNanosecondPrecision()
            .build();
    return new Intake(refusals, USUAL_CAPACITY, pace);
  }

  public Refusals refusals() {
    return refusals;
  }

  public synchronized void offer(byte[] packet) {
    if (packet.length > PacketFormat.MAX_BYTES) {
      refusals.add("a packet", "it is longer than " + PacketFormat.MAX_BYTES + " bytes");
    } else if (bytes + BYTES_PER_PACKET + packet.length > capacity) {
      refusals.add("a packet", "they come faster than this world reads them");
    } else if (pace != null && !pace.tryConsume(BYTES_PER_PACKET + packet.length)) {
      refusals.add("a packet", "over " + PACED_BYTES_PER_SECOND + " bytes a second are coming");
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
