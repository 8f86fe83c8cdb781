package permafrost.value;

import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in insertion order, whose keys match as {@code ==} does.
 *
 * <p>Each new key takes the next position, for good: entry {@code n} is slots {@code 2n} and {@code
 * 2n + 1} of a {@link Trie}. Removal leaves a gap, and the trie drops nodes that are all gap. So no
 * operation ever rebuilds a map, and each takes O(log n) plus the size of its key, whichever
 * version it starts from. A {@link KeyIndex} finds the positions, except in a map of a few light
 * keys.
 */
public final class CoolMap extends Container {
  public static final CoolMap EMPTY = new CoolMap();

  /** Up to this many keys are searched one by one. */
  private static final int FEW = 8;

  private Object[] entries = Trie.EMPTY;
  private byte shift;
  private Object @Nullable [] index;
  private long nextPosition;
  private int size;

  /** Remembers the key last read, since {@code m[k] = m[k] + 1} is about to write it. */
  private static final class Editor {
    @Nullable Object key;
    long position;
  }

  private CoolMap() {}

  public static Builder builder() {
    return new Builder(EMPTY);
  }

  /** A builder that starts with this map's entries, without copying them. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  @Override
  public int size() {
    return size;
  }

  public @Nullable Object get(Object key) {
    long position = find(key);
    if (position == KeyIndex.ABSENT) {
      return null;
    }
    // A list or map that is only looked up may be editable, and so another key by next time.
    if (editor instanceof Editor last && !(key instanceof Container)) {
      last.key = key;
      last.position = position;
    }
    return valueAt(position);
  }

  /** The map with this value for the key. A key that is there keeps its place and its spelling. */
  public CoolMap with(Object key, Object value) {
    CoolMap result = copy();
    result.put(key, value);
    return result;
  }

  /** Like {@link #with}, but the result is editable, and an editable map is changed in place. */
  public CoolMap edit(Object key, Object value) {
    CoolMap result = this;
    if (editor == null) {
      result = copy();
      result.editor = new Editor();
    }
    result.put(key, value);
    return result;
  }

  public CoolMap without(Object key) {
    long position = find(key);
    if (position == KeyIndex.ABSENT) {
      return this;
    } else if (size == 1) {
      return EMPTY;
    }
    CoolMap result = copy();
    result.entries = Trie.clear(Trie.clear(entries, shift, 2 * position), shift, 2 * position + 1);
    result.index = index == null ? null : KeyIndex.remove(index, key);
    result.size--;
    result.countRemoved(Totals.of(key).plus(Totals.of(valueAt(position))));
    return result;
  }

  public CoolList keys() {
    return column(this::keyAt);
  }

  public CoolList values() {
    return column(this::valueAt);
  }

  public void forEach(BiConsumer<Object, Object> action) {
    for (long at = next(0); at != Trie.END; at = next(at + 1)) {
      action.accept(keyAt(at), valueAt(at));
    }
  }

  /** Exact equality: unlike {@code ==}, case and order count, and 1 differs from 1.0. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CoolMap that
        && size == that.size
        && fullSize == that.fullSize
        && keys().equals(that.keys())
        && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return 31 * keys().hashCode() + values().hashCode();
  }

  @Override
  Totals contents() {
    return Trie.totals(entries, shift);
  }

  /** The first position, {@code from} or later, that has an entry, or {@link Trie#END}. */
  long next(long from) {
    return toPosition(Trie.nextFilled(entries, shift, 2 * from));
  }

  /** The first position, {@code from} or later, where the two maps do not share their entry. */
  long nextDifference(CoolMap other, long from) {
    int height = Math.max(shift, other.shift);
    Object[] mine = Trie.raise(entries, shift, height);
    Object[] theirs = Trie.raise(other.entries, other.shift, height);
    return toPosition(Trie.nextDifference(mine, theirs, height, 2 * from));
  }

  /** Whether the position is beyond all that this map has ever used. */
  boolean endsBefore(long position) {
    return position >= nextPosition;
  }

  boolean hasEntryAt(long position) {
    return !endsBefore(position) && Trie.find(entries, shift, 2 * position) != null;
  }

  Object keyAt(long position) {
    return Trie.get(entries, shift, 2 * position);
  }

  Object valueAt(long position) {
    return Trie.get(entries, shift, 2 * position + 1);
  }

  private static long toPosition(long slot) {
    return slot == Trie.END ? Trie.END : slot / 2;
  }

  private CoolList column(LongFunction<Object> cell) {
    Object[] cells = new Object[size];
    long position = -1;
    for (int i = 0; i < size; i++) {
      position = next(position + 1);
      cells[i] = cell.apply(position);
    }
    return CoolList.of(cells);
  }

  private long find(Object key) {
    if (index != null) {
      return KeyIndex.find(index, key);
    }
    for (int position = 0; position < nextPosition; position++) {
      Object candidate = Trie.slot(entries, 2 * position);
      if (candidate != null && Values.equal(key, candidate)) {
        return position;
      }
    }
    return KeyIndex.ABSENT;
  }

  private CoolMap copy() {
    CoolMap copy = new CoolMap();
    copy.entries = entries;
    copy.shift = shift;
    copy.index = index;
    copy.nextPosition = nextPosition;
    copy.size = size;
    copy.copyTotals(this);
    return copy;
  }

  private void put(Object key, Object value) {
    checkNesting(value);
    long position = editor instanceof Editor last && last.key == key ? last.position : find(key);
    if (position == KeyIndex.ABSENT) {
      add(key, value);
    } else {
      replace(2 * position + 1, value);
    }
  }

  private void replace(long slot, Object value) {
    Object before = Trie.swap(entries, shift, slot, value, editor);
    if (before == null) {
      before = Trie.get(entries, shift, slot);
      entries = Trie.put(entries, shift, slot, value, editor);
    }
    countReplaced(before, value);
  }

  private void add(Object key, Object value) {
    countAdded(1, Totals.of(key).plus(Totals.of(value)));
    // Even a frozen map's new nodes are written twice here, so they need a token meanwhile.
    Object token = editor == null ? new Object() : editor;
    long position = nextPosition++;
    // A heavy key is hashed as it arrives, when its size is paid for, and not by a later addition.
    if (index != null || position == FEW || !Values.isLight(key)) {
      index = KeyIndex.add(index == null ? indexAll(token) : index, key, position, token);
    }
    int needed = Trie.shiftFor(2 * position, shift);
    entries = Trie.put(Trie.raise(entries, shift, needed), needed, 2 * position, key, token);
    entries = Trie.put(entries, needed, 2 * position + 1, value, token);
    shift = (byte) needed;
    size++;
  }

  private Object[] indexAll(Object token) {
    Object[] root = Trie.EMPTY;
    for (long at = next(0); at != Trie.END; at = next(at + 1)) {
      root = KeyIndex.add(root, keyAt(at), at, token);
    }
    return root;
  }

  /** Collects the entries of a new map. Of equal keys, the first stays, with the last value. */
  public static final class Builder {
    private CoolMap map;

    private Builder(CoolMap map) {
      this.map = map;
    }

    public Builder put(Object key, Object value) {
      map = map.edit(key, value);
      return this;
    }

    public CoolMap build() {
      map.freeze();
      return map;
    }
  }
}
