package permafrost.relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import permafrost.peer.Malformed;

/** One end's side of an unbroken run of numbered packets in each direction. */
final class Trunk {
  private static final int PACKET_BYTES = 256 << 10;

  /** Bounds what is kept of frames whose last part has not come. */
  private static final int MAX_JOINED_BYTES = 8 << 20;

  /**
   * What every packet of a trunk bears. Each end draws its own id at random, so that no packet from
   * an earlier life of either fits.
   *
   * @param attempt grows with each trunk that the near end starts
   */
  record Id(long near, long far, long attempt) {}

  interface Reader {
    void read(SessionFrame frame) throws Malformed;
  }

  final Id id;
  private final Consumer<byte[]> wire;
  private ByteBuf unsent = Unpooled.buffer();
  private ByteBuf parts = Unpooled.buffer(0);
  private long sent;
  private long received;

  Trunk(Id id, Consumer<byte[]> wire) {
    this.id = id;
    this.wire = wire;
  }

  /** Adds a frame to those that the next {@link #flush} sends. */
  void add(SessionFrame frame) {
    FrameFormat.write(frame, unsent);
    if (unsent.readableBytes() >= PACKET_BYTES) {
      flush();
      unsent = Unpooled.buffer(); // A buffer never gives back the room that it grew to.
    }
  }

  boolean hasUnsent() {
    return unsent.isReadable();
  }

  void flush() {
    while (unsent.isReadable()) {
      ByteBuffer body =
          unsent.readSlice(Math.min(unsent.readableBytes(), PACKET_BYTES)).nioBuffer();
      Packet.Kind kind = unsent.isReadable() ? Packet.Kind.PART : Packet.Kind.FRAMES;
      wire.accept(new Packet(kind, id, sent++, body).toBytes());
    }
    unsent.clear();
  }

  /** Sends the frames so far, and then a packet with no body. */
  void signal(Packet.Kind kind) {
    flush();
    wire.accept(new Packet(kind, id, sent++).toBytes());
  }

  /** Whether a packet was lost on the way, before this one. */
  boolean hasGapBefore(Packet packet) {
    return packet.number() > received;
  }

  /** Takes the next packet, and gives the reader each frame that it completes. */
  void receive(Packet packet, Reader reader) throws Malformed {
    if (packet.number() < received) {
      throw new Malformed("it is a replay");
    } else if (parts.readableBytes() + packet.body().remaining() > MAX_JOINED_BYTES) {
      throw new Malformed("its frames are longer than " + MAX_JOINED_BYTES + " bytes");
    }
    ByteBuf frames = Unpooled.wrappedBuffer(packet.body());
    if (packet.kind() == Packet.Kind.PART) {
      parts.writeBytes(frames);
    } else if (parts.isReadable()) {
      frames = parts.writeBytes(frames);
      parts = Unpooled.buffer(0);
    }
    while (frames.isReadable()) {
      reader.read(FrameFormat.read(frames));
    }
    // Only now, so that a malformed packet leaves a gap, and the trunk is replaced.
    received++;
  }
}
