package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * The right to change one list or map in place. Trie nodes that were made under a token carry it,
 * and may be written while it is open; all others are copied first. Closing a token also ends the
 * rights of the parts edited inside its value, so freezing takes O(1) at any depth.
 */
final class EditToken {
  /** The token of the list or map that this one is edited inside. */
  @Nullable EditToken outer;

  private boolean closed;

  boolean isOpen() {
    EditToken token = this;
    while (!token.closed && token.outer != null) {
      token = token.outer;
    }
    return !token.closed;
  }

  void close() {
    closed = true;
  }
}
