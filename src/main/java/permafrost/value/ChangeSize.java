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

  /** The keys and indexes that lead to the part being compared. Each change in it repeats them. */
  private long pathBytes;

  private ChangeSize(LongConsumer meter) {
    this.meter = meter;
  }

  /** The meter is told of the work, in ticks, as it is done. */
  public static long between(@Nullable Object before, Object after, LongConsumer meter) {
    if (before == after) {
      return 0;
    }
    long whole = Values.footprint(after);
    return before == null || whole < SMALL ? whole : new ChangeSize(meter).ofPart(before, after);
  }

  private long ofPart(Object before, Object after) {
    long whole = Values.footprint(after);
    if (whole < SMALL) {
      return pathBytes + whole;
    } else if (before instanceof CoolList a && after instanceof CoolList b) {
      return ofLists(a, b);
    } else if (before instanceof CoolMap a && after instanceof CoolMap b) {
      return ofMaps(a, b);
    } else if (before instanceof LongString a && after instanceof LongString b && b.continues(a)) {
      return pathBytes + b.length() - a.length();
    }
    return pathBytes + whole;
  }

  private long ofLists(CoolList before, CoolList after) {
    long dropped = after.droppedSince(before);
    if (dropped < 0 || dropped > before.size()) {
      return pathBytes + Values.footprint(after);
    }
    boolean hasLostSome = dropped > 0 || after.size() < before.size();
    long size = hasLostSome ? pathBytes : 0;
    for (int index = 0; index < after.size(); ) {
      int old = (int) dropped + index;
      int shared = old < before.size() ? before.sharedRun(old, after, index) : 0;
      if (shared == 0) {
        Object now = after.get(index);
        size += old < before.size() ? ofChanged(0, before.get(old), now) : ofNew(now);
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
        size += ofNew(before.keyAt(at));
      } else if (before.keyAt(at) == after.keyAt(at)) {
        size += ofChanged(Values.footprint(after.keyAt(at)), before.valueAt(at), after.valueAt(at));
      } else {
        break;
      }
    }
    // A key can be added only at the end, so all that follows a new one is stored again.
    for (at = at == Trie.END ? at : after.next(at); at != Trie.END; at = after.next(at + 1)) {
      size += ofNew(after.keyAt(at)) + ofNew(after.valueAt(at));
    }
    return size;
  }

  private long ofNew(Object part) {
    meter.accept(1);
    return pathBytes + Totals.footprintOf(part);
  }

  private long ofChanged(long keyBytes, Object before, Object after) {
    meter.accept(1);
    if (before == after) {
      return 0;
    }
    pathBytes += PLACE + keyBytes;
    long size = ofPart(before, after);
    pathBytes -= PLACE + keyBytes;
    return size;
  }
}
