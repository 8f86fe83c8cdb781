package permafrost.value;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What lists and maps have in common: a full size and a nesting that are known without walking the
 * value, and editing in place.
 *
 * <p>A container is frozen unless it came from {@code edit}. An editable one has a single holder (a
 * variable, a builder, or another editable container), who freezes it before letting anyone else
 * see it or any part of it.
 */
public abstract sealed class Container permits CoolList, CoolMap {
  private static final int MAX_SHOWN = 100_000;

  private static final int OWN_BYTES = 48;

  /** Null once this container itself has been frozen. */
  @Nullable EditToken token;

  int fullSize;
  int footprint = OWN_BYTES;
  byte depth = 1;

  /** The number of elements, or of keys. */
  public abstract int size();

  /** The totals of all that this holds, through the caches in the trie. */
  abstract Totals contents();

  public boolean isEmpty() {
    return size() == 0;
  }

  /** Ends editing in place: from now on this value never changes. */
  public final void freeze() {
    EditToken current = token; // Read once: another thread may be freezing a committed value too.
    if (current != null) {
      current.close();
      token = null;
    }
  }

  /** Freezes a value if it is editable, before anything else gets hold of it. */
  public static Object share(Object value) {
    // Testing for a final class takes one load, and for this one it takes two.
    if (value instanceof CoolMap map) {
      map.freeze();
    } else if (value instanceof CoolList list) {
      list.freeze();
    }
    return value;
  }

  /** Whether a value can no longer change. Assertions ask this wherever a value is passed on. */
  public static boolean isFrozen(Object value) {
    return !(value instanceof Container container && container.isEditable());
  }

  final boolean isEditable() {
    EditToken current = token;
    return current != null && current.isOpen();
  }

  /**
   * Ties an editable part that was just put in to this container's token, and updates the totals,
   * given those of the part before.
   */
  final void adopt(Totals before, Container part) {
    Objects.requireNonNull(part.token).outer = token;
    countReplaced(before, part);
  }

  /** Cut short, so that taking one for a name cannot fill the heap. See {@link Literals#print}. */
  @Override
  public String toString() {
    return Literals.abbreviate(this, MAX_SHOWN);
  }

  /** Raises E_QUOTA if the value is nested too deeply to go in a list or map. */
  static void checkNesting(Object value) {
    checkDepth(Values.depth(value));
  }

  /** Raises E_QUOTA if a value of this depth cannot go in a list or map. */
  public static void checkDepth(int depthInside) {
    if (depthInside >= Values.MAX_DEPTH) {
      throw new CoolError(
          ErrorCode.E_QUOTA, "lists and maps cannot nest more than " + Values.MAX_DEPTH + " deep");
    }
  }

  final void copyTotals(Container from) {
    fullSize = from.fullSize;
    footprint = from.footprint;
    depth = from.depth;
  }

  @NeverInline
  final void measure() {
    fullSize = 0;
    footprint = OWN_BYTES;
    depth = 1;
    countAdded(size(), contents());
  }

  /** Brings the totals up to date after so many elements or keys have been added. */
  final void countAdded(int count, Totals added) {
    grow(count + added.size(), added.footprint(), added.depth());
  }

  /** Like {@link #countAdded} for one value, with nothing allocated. */
  final void countValue(int count, Object added) {
    if (added instanceof Container part) {
      grow((long) count + part.fullSize, (long) Totals.SLOT_BYTES + part.footprint, part.depth);
    } else {
      adjust(count + Values.size(added), Totals.footprintOf(added));
    }
  }

  private void grow(long moreSize, long moreFootprint, int depthInside) {
    checkDepth(depthInside);
    adjust(moreSize, moreFootprint);
    depth = (byte) Math.max(depth, depthInside + 1);
  }

  /** Brings the totals up to date after an element or key has been removed. */
  final void countRemoved(Totals removed, int depthOfAnother) {
    if (canSubtract(removed, depthOfAnother)) {
      adjust(-1 - removed.size(), -removed.footprint());
    } else {
      measure();
    }
  }

  /** Brings the totals up to date after one value has taken another's place. */
  final void countReplaced(Object before, Object after) {
    if (before instanceof String old
        && after instanceof String text
        && footprint < Integer.MAX_VALUE) {
      adjust(text.length() - old.length(), text.length() - old.length());
    } else if (!(Values.isNumber(before) && Values.isNumber(after))) {
      countReplaced(Totals.of(before), after);
    }
  }

  /** Like {@link #countReplaced}, where what was there before added only its slot. */
  final void countInPlaceOfNumber(Object after) {
    if (!Values.isNumber(after)) {
      grow(Values.size(after), Values.footprint(after), Values.depth(after));
    }
  }

  private void countReplaced(Totals removed, Object after) {
    if (canSubtract(removed, Values.depth(after))) {
      grow(
          Values.size(after) - removed.size(),
          Totals.footprintOf(after) - removed.footprint(),
          Values.depth(after));
    } else {
      measure();
    }
  }

  /**
   * Whether the totals can be updated without measuring anew: not if they have reached their cap,
   * or if the one deepest part may have gone.
   */
  private boolean canSubtract(Totals removed, int depthOfAnother) {
    boolean mayBeShallower = removed.depth() + 1 == depth && depthOfAnother < removed.depth();
    return footprint < Integer.MAX_VALUE && !mayBeShallower;
  }

  private void adjust(long moreSize, long moreFootprint) {
    fullSize = (int) Math.min(fullSize + moreSize, Integer.MAX_VALUE);
    footprint = (int) Math.min(footprint + moreFootprint, Integer.MAX_VALUE);
  }

  /** For assertions. {@link Type#of} throws for what is no COOL value, such as an Integer. */
  static boolean mayHold(Object value) {
    Type type = Type.of(value);
    return (type != Type.LIST && type != Type.MAP) || isFrozen(value);
  }
}
