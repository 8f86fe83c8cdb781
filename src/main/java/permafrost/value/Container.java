package permafrost.value;

import org.jspecify.annotations.Nullable;

/**
 * What lists and maps have in common: a full size and a nesting that are known without walking the
 * value, and editing in place.
 *
 * <p>A container is frozen unless it came from {@code edit}. An editable one has a single holder (a
 * local variable of compiled code, or a builder), who freezes it before letting anyone else see it.
 */
abstract sealed class Container permits CoolList, CoolMap {
  /** The token that marks the trie nodes that this container alone may write; null if frozen. */
  @Nullable Object editor;

  int fullSize;
  byte depth = 1;

  /** The number of elements, or of keys. */
  public abstract int size();

  /** The totals of all that this holds, through the caches in the trie. */
  abstract Totals contents();

  public boolean isEmpty() {
    return size() == 0;
  }

  /** Ends editing in place: from now on this value never changes. */
  public void freeze() {
    if (editor != null) {
      editor = null;
    }
  }

  @Override
  public String toString() {
    return Literals.print(this);
  }

  /** Raises E_QUOTA if the value is nested too deeply to go in a list or map. */
  static void checkNesting(Object value) {
    checkDepth(Values.depth(value));
  }

  static void checkDepth(int depthInside) {
    if (depthInside >= Values.MAX_DEPTH) {
      throw new CoolError(
          ErrorCode.E_QUOTA, "lists and maps cannot nest more than " + Values.MAX_DEPTH + " deep");
    }
  }

  final void copyTotals(Container from) {
    fullSize = from.fullSize;
    depth = from.depth;
  }

  final void measure() {
    Totals contents = contents();
    checkDepth(contents.depth());
    fullSize = (int) Math.min(size() + contents.size(), Totals.VAST);
    depth = (byte) (contents.depth() + 1);
  }

  /** Brings the totals up to date after an element or key has been added. */
  final void countAdded(long size, int depthInside) {
    checkDepth(depthInside);
    fullSize = (int) Math.min(fullSize + 1L + size, Totals.VAST);
    depth = (byte) Math.max(depth, depthInside + 1);
  }

  /** Brings the totals up to date after an element or key has been removed. */
  final void countRemoved(long size, int depthInside) {
    if (fullSize == Totals.VAST || (depthInside > 0 && depthInside + 1 == depth)) {
      measure();
    } else {
      fullSize -= (int) (1 + size);
    }
  }

  /** Brings the totals up to date after one value has taken another's place. */
  final void countReplaced(Object before, Object after) {
    int depthBefore = Values.depth(before);
    int depthAfter = Values.depth(after);
    if (fullSize == Totals.VAST || (depthAfter < depthBefore && depthBefore + 1 == depth)) {
      measure();
    } else {
      countAdded(Values.size(after) - Values.size(before) - 1, depthAfter);
    }
  }
}
