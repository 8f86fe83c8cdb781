package permafrost.net.telnet;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/** Bytes gathered over several reads, up to a limit. It holds no memory while it is empty. */
final class BoundedBytes {
  private static final byte[] EMPTY = {};

  private final int limit;
  private byte[] bytes = EMPTY;
  private int length;
  private boolean overflowed;

  BoundedBytes(int limit) {
    this.limit = limit;
  }

  void append(ByteBuf more) {
    int needed = length + more.readableBytes();
    if (overflowed || needed > limit) {
      clear();
      overflowed = true;
      return;
    }
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(needed, Math.min(2 * length, limit)));
    }
    more.readBytes(bytes, length, more.readableBytes());
    length = needed;
  }

  /** Whether more than the limit has come since the last {@link #clear}, and been dropped. */
  boolean hasOverflowed() {
    return overflowed;
  }

  byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }

  void clear() {
    bytes = EMPTY;
    length = 0;
    overflowed = false;
  }
}
