package permafrost.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The 32-way trie under lists and maps: a sparse array whose versions share what they have in
 * common.
 *
 * <p>A node is a bare array, so that a read follows one reference a level. A {@code shift} says how
 * high a node is: 0 for a leaf, and 5 more for each level above. A node has up to 32 slots, null
 * where there is nothing, and after them a tag. The tag is either the one {@link EditToken} that
 * may write the node in place, or the cached {@link Totals} of everything under the node. Caching
 * totals thus takes a node from its token, and they can never be stale.
 */
final class Trie {
  static final int BITS = 5;
  static final int WIDTH = 1 << BITS;
  static final int MASK = WIDTH - 1;

  /** A node with no slots. Its totals are cached from the start, so nothing ever writes to it. */
  static final Object[] EMPTY = {Totals.NONE};

  /** A position after all others. */
  static final long END = Long.MAX_VALUE;

  /** A node starts with this many slots, which keeps small maps small. */
  private static final int FEW_SLOTS = 8;

  private Trie() {}

  /** A leaf that holds just these values, of which there may be up to 32. */
  static Object[] leafOf(Object[] values) {
    return Arrays.copyOf(values, values.length + 1);
  }

  /** The leaf that holds a position, which must be filled. */
  static Object[] leaf(Object[] root, int shift, long position) {
    if (shift == 0) {
      return root;
    }
    return shift == BITS
        ? (Object[]) root[(int) position >>> BITS & MASK]
        : deepLeaf(root, shift, position);
  }

  /** The value at a position, which must be filled. */
  static Object get(Object[] root, int shift, long position) {
    return leaf(root, shift, position)[(int) position & MASK];
  }

  /** The value at any position within the root's span. */
  static @Nullable Object find(Object[] root, int shift, long position) {
    return slot(leafOrEmpty(root, shift, position), (int) position & MASK);
  }

  /** The leaf of any position within the root's span, or {@link #EMPTY}. */
  static Object[] leafOrEmpty(Object[] root, int shift, long position) {
    if (shift == 0) {
      return root;
    }
    return shift == BITS
        ? child(root, (int) position >>> BITS & MASK)
        : deepLeaf(root, shift, position);
  }

  /** Most tries have two levels at most, so their callers are spared a copy of this loop. */
  @NeverInline
  private static Object[] deepLeaf(Object[] root, int shift, long position) {
    Object[] node = root;
    for (int level = shift; level > 0; level -= BITS) {
      node = child(node, (int) (position >>> level) & MASK);
    }
    return node;
  }

  /**
   * Whether the token may write this slot in place. Totals are cached from the leaves up, so no
   * node above such a one has any that could go stale.
   */
  static boolean mayWrite(Object[] node, int index, @Nullable EditToken token) {
    return token != null && node[node.length - 1] == token && index < node.length - 1;
  }

  static @Nullable Object slot(Object[] node, int index) {
    return index < node.length - 1 ? node[index] : null;
  }

  private static Object[] child(Object[] node, int index) {
    Object child = slot(node, index);
    return child == null ? EMPTY : (Object[]) child;
  }

  /** The node with one slot set: itself if {@code token} may write it, or else a copy. */
  static Object[] withSlot(
      Object[] node, int index, @Nullable Object item, @Nullable EditToken token) {
    int slots = node.length - 1;
    Object[] result = node;
    if (!mayWrite(node, index, token)) {
      int newSlots = index < slots ? slots : Math.max(FEW_SLOTS, 2 * Integer.highestOneBit(index));
      // Unlike System.arraycopy, this skips the collector's barriers.
      result = Arrays.copyOf(node, newSlots + 1, Object[].class);
      result[slots] = null;
      result[newSlots] = token;
    }
    // Skipping a needless store also skips the collector's write barrier.
    if (result[index] != item) {
      result[index] = item;
    }
    return result;
  }

  /** The node without one slot, or null if nothing would be left in it. */
  static Object @Nullable [] withoutSlot(Object[] node, int index, @Nullable EditToken token) {
    for (int other = 0; other < node.length - 1; other++) {
      if (other != index && node[other] != null) {
        return withSlot(node, index, null, token);
      }
    }
    return null;
  }

  /** Puts a value at a position within the root's span, and gives the root that then holds it. */
  static Object[] put(
      Object[] node, int shift, long position, Object value, @Nullable EditToken token) {
    int index = (int) (position >>> shift) & MASK;
    Object item =
        shift == 0 ? value : put(child(node, index), shift - BITS, position, value, token);
    return withSlot(node, index, item, token);
  }

  /** The leaf of a filled position, if the token may write it. */
  static Object @Nullable [] writableLeaf(
      Object[] root, int shift, long position, @Nullable EditToken token) {
    Object[] leaf = leaf(root, shift, position);
    return mayWrite(leaf, 0, token) ? leaf : null;
  }

  /** Replaces the value in a position's leaf, and gives the old one. */
  static Object swap(Object[] leaf, long position, Object value) {
    Object before = leaf[(int) position & MASK];
    leaf[(int) position & MASK] = value;
    return before;
  }

  /** Puts in a whole leaf, given as its 32 values, at the position of the first. */
  static Object[] putLeaf(
      Object[] node, int shift, long position, Object[] values, @Nullable EditToken token) {
    if (shift == 0) {
      Object[] leaf = new Object[WIDTH + 1];
      System.arraycopy(values, 0, leaf, 0, WIDTH);
      return leaf;
    }
    int index = (int) (position >>> shift) & MASK;
    Object[] child = putLeaf(child(node, index), shift - BITS, position, values, token);
    return withSlot(node, index, child, token);
  }

  /** Empties a filled position, and drops the nodes that this leaves empty. */
  static Object[] clear(Object[] node, int shift, long position, @Nullable EditToken token) {
    int index = (int) (position >>> shift) & MASK;
    Object[] child = shift == 0 ? EMPTY : clear(child(node, index), shift - BITS, position, token);
    Object[] rest =
        child == EMPTY ? withoutSlot(node, index, token) : withSlot(node, index, child, token);
    return rest == null ? EMPTY : rest;
  }

  /** Keeps only the positions from {@code first} to {@code last}, counted from the node's start. */
  static Object[] keep(Object[] node, int shift, long first, long last) {
    long span = (long) WIDTH << shift;
    if (first <= 0 && last >= span - 1) {
      return node;
    }
    int low = (int) (Math.max(first, 0) >>> shift);
    int high = (int) (Math.min(last, span - 1) >>> shift);
    Object[] kept = new Object[high + 2];
    System.arraycopy(node, low, kept, low, high - low + 1);
    if (shift > 0) {
      kept[low] = keepInChild(node, shift, low, first, last);
      if (high != low) {
        kept[high] = keepInChild(node, shift, high, first, last);
      }
    }
    return kept;
  }

  private static Object[] keepInChild(Object[] node, int shift, int index, long first, long last) {
    long start = (long) index << shift;
    return keep(child(node, index), shift - BITS, first - start, last - start);
  }

  /** The least shift, from {@code shift} up, at which a root spans the position. */
  static int shiftFor(long position, int shift) {
    int needed = shift;
    while (position >>> needed >= WIDTH) {
      needed += BITS;
    }
    return needed;
  }

  /** The same contents under a root of a greater or equal shift. */
  static Object[] raise(Object[] root, int shift, int newShift) {
    Object[] raised = root;
    for (int level = shift; level < newShift && root != EMPTY; level += BITS) {
      raised = withSlot(EMPTY, 0, raised, null);
    }
    return raised;
  }

  /**
   * The first position, {@code from} or later, where two tries of one height do not hold the very
   * same reference, or {@link #END}. Nodes that they share are skipped unread.
   */
  static long nextDifference(Object[] a, Object[] b, int shift, long from) {
    if (a == b) {
      return END;
    }
    for (long index = from >>> shift; index < WIDTH; index++) {
      if (slot(a, (int) index) == slot(b, (int) index)) {
        continue;
      } else if (shift == 0) {
        return index;
      }
      long start = index << shift;
      long found =
          nextDifference(
              child(a, (int) index),
              child(b, (int) index),
              shift - BITS,
              Math.max(0, from - start));
      if (found != END) {
        return start + found;
      }
    }
    return END;
  }

  /** The first filled position, {@code from} or later, or {@link #END}. */
  static long nextFilled(Object[] root, int shift, long from) {
    return nextDifference(root, EMPTY, shift, from);
  }

  /** The totals of the values under a node. Each node is measured only once. */
  static Totals totals(Object[] node, int shift) {
    int slots = node.length - 1;
    if (node[slots] instanceof Totals cached) {
      return cached;
    }
    Totals totals = Totals.NONE;
    if (shift == 0) {
      totals = Totals.of(node, slots);
    } else {
      for (int index = 0; index < slots; index++) {
        totals = totals.plus(totals(child(node, index), shift - BITS));
      }
    }
    node[slots] = totals;
    return totals;
  }
}
