package permafrost.value;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in insertion order, whose keys match as {@code ==} does.
 *
 * <p>Each new key takes the next position, for good: entry {@code n} is slots {@code 2n} and {@code
 * 2n + 1} of a {@link Trie}. Removal leaves a gap, and the trie drops nodes that are all gap. So no
 * operation rebuilds any but a tiny map, and each takes O(log n) plus the size of its key,
 * whichever version it starts from. A {@link KeyIndex} finds the positions, except in a map of a
 * few light keys.
 */
public final class CoolMap extends Container {
  public static final CoolMap EMPTY = new CoolMap();

  private static final int ENTRIES_PER_LEAF = Trie.WIDTH / 2;

  /** The most keys that {@link #withValues} can serve, since they must lie in one leaf. */
  public static final int MAX_TEMPLATE_KEYS = ENTRIES_PER_LEAF;

  /** Up to this many keys are searched one by one. */
  private static final int FEW = 8;

  private Object[] entries = Trie.EMPTY;
  private byte shift;
  private Object @Nullable [] index;
  private long nextPosition;
  private int size;

  /** See {@link PositionGuesses}. */
  private char family;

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
    Object value = valueIfAt(PositionGuesses.recall(family, size, key), key);
    return value != null ? value : valueOrNull(searchAndRemember(key));
  }

  /** Like {@link #get}, for a key that is likely to be at this position. */
  public @Nullable Object get(Object key, int position) {
    Object value = valueIfAt(position, key);
    return value != null ? value : get(key);
  }

  /** The value for a site's key if one comparison finds it, and otherwise null. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public @Nullable Object getIfAsBefore(KeySite site) {
    // If the root is no leaf then its slots hold nodes, and none is the key.
    int slot = 2 * site.lastPosition;
    return Trie.slot(entries, slot) == site.key ? entries[slot + 1] : null;
  }

  /** The value for a site's key. The site remembers where that was. */
  public @Nullable Object getAndRemember(KeySite site) {
    long position = find(site.key);
    site.lastPosition = (char) position;
    return valueOrNull(position);
  }

  /**
   * A map with this one's keys, whose index it shares, and other values. This one must be a
   * <i>template</i>: its values are all numbers, and no key has ever been removed from it.
   *
   * @param keysAndValues the template's keys, each followed by its new value. If there is a spare
   *     slot after them, the map keeps the array.
   */
  public CoolMap withValues(Object[] keysAndValues) {
    CoolMap result = copy();
    result.entries = keysAndValues.length % 2 == 1 ? keysAndValues : Trie.leafOf(keysAndValues);
    for (int slot = 1; slot < keysAndValues.length; slot += 2) {
      assert mayHold(keysAndValues[slot]);
      result.countInPlaceOfNumber(keysAndValues[slot]);
    }
    return result;
  }

  /** The map with this value for the key. A key that is there keeps its place and its spelling. */
  public CoolMap with(Object key, Object value) {
    freeze();
    return (CoolMap) share(edit(key, value));
  }

  /** Like {@link #with}, but the result is editable, and an editable map is changed in place. */
  public CoolMap edit(Object key, Object value) {
    checkNesting(value);
    CoolMap result = editable();
    result.put(key, value);
    return result;
  }

  /**
   * The fast path of {@code m[k] = m[k] + 1}: {@link #edit} in place, for a number in place of a
   * number, which changes no total. False, with nothing done, in any other case.
   */
  public boolean replaceNumber(Object key, Object value) {
    if (!Values.isNumber(value) || !isEditable()) {
      return false;
    }
    int guess = PositionGuesses.recall(family, size, key);
    Object[] leaf = leafOrEmpty(guess);
    int slot = 2 * guess & Trie.MASK;
    boolean isPlain =
        PositionGuesses.isPlainlySame(key, Trie.slot(leaf, slot))
            && Trie.mayWrite(leaf, slot, token)
            && Values.isNumber(leaf[slot + 1]);
    if (isPlain) {
      leaf[slot + 1] = value;
    }
    return isPlain;
  }

  /** Like {@link #edit} for a value that was itself just edited, and had these totals before. */
  public CoolMap editPart(Object key, Totals before, Container part) {
    CoolMap result = editable();
    result.swap(result.find(key), part);
    result.adopt(before, part);
    return result;
  }

  public CoolMap without(Object key) {
    freeze();
    return (CoolMap) share(editWithout(key));
  }

  /** Like {@link #without}, but the result may be editable, as for {@link #edit}. */
  public CoolMap editWithout(Object key) {
    long position = find(key);
    if (position == KeyIndex.ABSENT) {
      return this;
    } else if (size == 1) {
      return EMPTY;
    }
    CoolMap result = editable();
    result.remove(key, position);
    return result;
  }

  /** The oldest key of a map that is not empty. */
  public Object firstKey() {
    return keyAt(next(0));
  }

  public CoolList keys() {
    return column(0);
  }

  public CoolList values() {
    return column(1);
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
    return hasEntryAt(from) ? from : toPosition(Trie.nextFilled(entries, shift, 2 * from));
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

  /** The slot at this offset in each entry: 0 for the keys, and 1 for the values. */
  private CoolList column(int offset) {
    Object[] cells = new Object[size];
    int count = 0;
    for (long first = 0; count < size; first += ENTRIES_PER_LEAF) {
      first = next(first) & -ENTRIES_PER_LEAF;
      Object[] leaf = Trie.leaf(entries, shift, 2 * first);
      for (int slot = offset; slot < leaf.length - 1; slot += 2) {
        if (leaf[slot] != null) {
          cells[count++] = leaf[slot];
        }
      }
    }
    return CoolList.of(cells);
  }

  private @Nullable Object valueOrNull(long position) {
    return position == KeyIndex.ABSENT ? null : valueAt(position);
  }

  private long find(Object key) {
    int guess = PositionGuesses.recall(family, size, key);
    return valueIfAt(guess, key) != null ? guess : searchAndRemember(key);
  }

  @NeverInline
  private long searchAndRemember(Object key) {
    long position = index == null ? search(key) : KeyIndex.findLikely(index, key);
    if (position != KeyIndex.ABSENT) {
      PositionGuesses.remember(family, size, key, position);
    }
    return position;
  }

  /** Checks a guess at a key's position. It takes next to no time, and so may miss a right one. */
  private @Nullable Object valueIfAt(int position, Object key) {
    Object[] leaf = leafOrEmpty(position);
    int slot = 2 * position & Trie.MASK;
    return PositionGuesses.isPlainlySame(key, Trie.slot(leaf, slot)) ? leaf[slot + 1] : null;
  }

  private Object[] leafOrEmpty(int position) {
    return endsBefore(position) ? Trie.EMPTY : Trie.leafOrEmpty(entries, shift, 2L * position);
  }

  private long search(Object key) {
    for (int position = 0; position < nextPosition; position++) {
      Object candidate = Trie.slot(entries, 2 * position);
      if (candidate != null && Values.equal(key, candidate)) {
        return position;
      }
    }
    return KeyIndex.ABSENT;
  }

  /** This map if it is editable, or else an equal one that is. */
  private CoolMap editable() {
    if (isEditable()) {
      return this;
    }
    CoolMap copy = copy();
    copy.token = new EditToken();
    return copy;
  }

  private CoolMap copy() {
    CoolMap copy = new CoolMap();
    copy.entries = entries;
    copy.shift = shift;
    copy.index = index;
    copy.nextPosition = nextPosition;
    copy.size = size;
    copy.family = nextPosition == 0 ? PositionGuesses.newFamily() : family;
    copy.copyTotals(this);
    return copy;
  }

  private void put(Object key, Object value) {
    assert mayHold(key) && mayHold(value);
    int guess = PositionGuesses.recall(family, size, key);
    if (valueIfAt(guess, key) != null) {
      countReplaced(swap(guess, value), value);
      return;
    }
    boolean isTiny = index == null && size < FEW && footprint < ChangeSize.SMALL;
    if (isTiny && nextPosition == FEW && search(key) == KeyIndex.ABSENT) {
      closeGaps();
    }
    // A heavy key is hashed as it arrives, when its size is paid for, and not by a later addition.
    boolean isIndexed = index != null || nextPosition == FEW || !Values.isLight(key);
    int hash = isIndexed ? KeyIndex.quickHash(key) : 0;
    long position = index == null ? search(key) : KeyIndex.find(index, key, hash);
    if (position != KeyIndex.ABSENT) {
      PositionGuesses.remember(family, size, key, position);
      countReplaced(swap(position, value), value);
      return;
    }
    countValue(1, key);
    countValue(0, value);
    if (isIndexed) {
      index = KeyIndex.add(index == null ? indexAll() : index, key, hash, nextPosition, token);
    }
    append(key, value);
  }

  private Object swap(long position, Object value) {
    long slot = 2 * position + 1;
    Object[] leaf = Trie.writableLeaf(entries, shift, slot, token);
    if (leaf != null) {
      return Trie.swap(leaf, slot, value);
    }
    Object before = valueAt(position);
    entries = Trie.put(entries, shift, slot, value, token);
    return before;
  }

  private void append(Object key, Object value) {
    PositionGuesses.remember(family, size + 1, key, nextPosition);
    long slot = 2 * nextPosition++;
    int needed = Trie.shiftFor(slot, shift);
    Object[] leaf = needed == shift ? Trie.leafOrEmpty(entries, shift, slot) : Trie.EMPTY;
    if (!Trie.mayWrite(leaf, (int) slot & Trie.MASK, token)) {
      entries = Trie.put(Trie.raise(entries, shift, needed), needed, slot, key, token);
      shift = (byte) needed;
      leaf = Trie.leaf(entries, shift, slot);
    }
    leaf[(int) slot & Trie.MASK] = key;
    leaf[(int) (slot + 1) & Trie.MASK] = value;
    size++;
  }

  private void remove(Object key, long position) {
    Totals removed = Totals.of(keyAt(position)).plus(Totals.of(valueAt(position)));
    entries = Trie.clear(entries, shift, 2 * position, token);
    entries = Trie.clear(entries, shift, 2 * position + 1, token);
    index = index == null ? null : KeyIndex.remove(index, key, token);
    size--;
    // In a map of like things, any other shows that the map is as deep as before.
    countRemoved(removed, removed.depth() == 0 ? 0 : Values.depth(valueAt(next(0))));
  }

  /**
   * Spares a tiny map whose keys come and go an index. A change to one counts whole in any case.
   */
  @NeverInline
  private void closeGaps() {
    Object[] old = entries;
    entries = Trie.EMPTY;
    nextPosition = 0;
    size = 0;
    for (int slot = 0; slot < 2 * FEW; slot += 2) {
      Object key = Trie.slot(old, slot);
      if (key != null) {
        append(key, old[slot + 1]);
      }
    }
  }

  @NeverInline
  private Object[] indexAll() {
    Object[] root = Trie.EMPTY;
    for (long at = next(0); at != Trie.END; at = next(at + 1)) {
      root = KeyIndex.add(root, keyAt(at), KeyIndex.quickHash(keyAt(at)), at, token);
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
