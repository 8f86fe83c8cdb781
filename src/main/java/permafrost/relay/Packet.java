package permafrost.relay;

import java.nio.ByteBuffer;
import java.util.List;
import permafrost.peer.Malformed;

/**
 * What one message of the broker holds.
 *
 * @param number its place among the packets that its sender has put on the trunk, from 0
 */
record Packet(Kind kind, Trunk.Id trunk, long number, ByteBuffer body) {
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 2 + 4 * Long.BYTES;
  private static final List<Kind> KINDS = List.of(Kind.values());

  /** Their order is part of the format. */
  enum Kind {
    /** Whole frames, or the last part of some. */
    FRAMES,
    /** A part of some frames that are too long for one packet. */
    PART,
    /** The near end asks for a sign of life, or the far end gives one. */
    PING,
    /** The far end cannot go on with the trunk. It has no number. */
    RESET,
    /** The sender is stopping. */
    GOODBYE
  }

  Packet(Kind kind, Trunk.Id trunk, long number) {
    this(kind, trunk, number, ByteBuffer.allocate(0));
  }

  static Packet read(byte[] bytes) throws Malformed {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER_BYTES || in.get() != VERSION) {
      throw new Malformed("it is not of version " + VERSION + " of the relay's protocol");
    }
    int kind = in.get();
    if (kind < 0 || kind >= KINDS.size()) {
      throw new Malformed("it is of an unknown kind");
    }
    Trunk.Id trunk = new Trunk.Id(in.getLong(), in.getLong(), in.getLong());
    return new Packet(KINDS.get(kind), trunk, in.getLong(), in.slice());
  }

  @SuppressWarnings("EnumOrdinal") // The kinds are listed in the order of their codes.
  byte[] toBytes() {
    return ByteBuffer.allocate(HEADER_BYTES + body.remaining())
        .put(VERSION)
        .put((byte) kind.ordinal())
        .putLong(trunk.near())
        .putLong(trunk.far())
        .putLong(trunk.attempt())
        .putLong(number)
        .put(body.duplicate())
        .array();
  }
}
