package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * The right to change one list or map in place, and the trie nodes that are marked with it. The
 * right to change a part ends with the right to change the whole, so freezing takes O(1) at any
 * depth.
 */
final class Editor {
  /** The editor of the list or map that this one is edited inside. */
  @Nullable Editor outer;

  /** The key last read from a map, since {@code m[k] = m[k] + 1} is about to write it. */
  @Nullable Object lastKey;

  long lastPosition;
  private boolean closed;

  boolean isOpen() {
    Editor editor = this;
    while (!editor.closed && editor.outer != null) {
      editor = editor.outer;
    }
    return !editor.closed;
  }

  boolean hasJustRead(Object key) {
    return key == lastKey || (key instanceof Long && key.equals(lastKey));
  }

  void close() {
    closed = true;
    lastKey = null;
  }
}
