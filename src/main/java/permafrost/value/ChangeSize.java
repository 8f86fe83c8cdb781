package permafrost.value;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * About how many bytes it takes to store one value in place of another, for whoever must pay.
 *
 * <p>A {@link Delta} may be much smaller, but is slow to find, and two small ones can add up to a
 * big one. This measure only asks which places hold the very same part, so the size of two changes
 * together is never more than the sum of theirs.
 */
public final class ChangeSize {
  /** A value with a smaller footprint counts whole. */
  static final int SMALL = 1024;

  /**
   * What a place that had another value counts, besides its text or parts: a short number and a
   * comma.
   */
  private static final int PLACE = 4;

  private final LongConsumer meter;

  private ChangeSize(LongConsumer meter) {
    this.meter = meter;
  }

  /** The meter is told of the work, in ticks, as it is done. */
  public static long between(@Nullable Object before, Object after, LongConsumer meter) {
    if (before == after) {
      return 0;
    }
    long whole = Values.footprint(after);
    return before == null || whole < SMALL ? whole : new ChangeSize(meter).ofBig(before, after);
  }

  private long ofBig(Object before, Object after) {
    if (before instanceof CoolList a && after instanceof CoolList b) {
      return ofLists(a, b);
    } else if (before instanceof CoolMap a && after instanceof CoolMap b) {
      return ofMaps(a, b);
    } else if (before instanceof LongString a && after instanceof LongString b && b.continues(a)) {
      return b.length() - (long) a.length();
    }
    return Values.footprint(after);
  }

  private long ofLists(CoolList before, CoolList after) {
    long dropped = after.droppedSince(before);
    if (dropped < 0 || dropped > before.size()) {
      return Values.footprint(after);
    }
    long size = 0;
    for (int index = 0; index < after.size(); ) {
      int old = (int) dropped + index;
      int shared = old < before.size() ? before.sharedRun(old, after, index) : 0;
      if (shared == 0) {
        size += ofPlace(old < before.size() ? before.get(old) : null, after.get(index));
      }
      index += Math.max(1, shared);
    }
    return size;
  }

  private long ofMaps(CoolMap before, CoolMap after) {
    long size = 0;
    long at = before.nextDifference(after, 0);
    for (; at != Trie.END && before.hasEntryAt(at); at = before.nextDifference(after, at + 1)) {
      if (!after.hasEntryAt(at)) {
        size += ofPlace(null, before.keyAt(at));
      } else if (before.keyAt(at) == after.keyAt(at)) {
        size += ofPlace(before.valueAt(at), after.valueAt(at));
      } else {
        break;
      }
    }
    // A key can be added only at the end, so all that follows a new one is stored again.
    for (at = at == Trie.END ? at : after.next(at); at != Trie.END; at = after.next(at + 1)) {
      size += ofPlace(null, after.keyAt(at)) + ofPlace(null, after.valueAt(at));
    }
    return size;
  }

  private long ofPlace(@Nullable Object before, Object after) {
    meter.accept(1);
    if (before == null) {
      return Totals.footprintOf(after);
    }
    return before == after ? 0 : PLACE + between(before, after, meter);
  }
}
