package permafrost.value;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list: full leaves in a {@link Trie}, and the last 1 to 32 elements in a tail. A list
 * of up to 32 elements is just its tail.
 *
 * <p>Element {@code i} is at position {@code start + i}, so dropping the head of a queue moves
 * nothing. Versions share a tail: the first to append takes the next free slot, which the others
 * never read. Any thread may read a list, but only one at a time may append to it.
 *
 * <p>Reading, replacing, appending and slicing take O(log n) at worst. Inserting or removing copies
 * the elements after the index, unless the first is removed.
 */
public final class CoolList extends Container implements Iterable<Object> {
  public static final CoolList EMPTY = new CoolList(Trie.EMPTY, 0, new Object[0], 0, 0);

  /** The room for elements that an editable list starts with. */
  private static final int FIRST_ROOM = 4;

  private Object[] root;
  private final byte shift;
  private Object[] tail;
  private long start;
  private int size;

  /** How many slots of the tail come before the end of the list. */
  private byte tailLength;

  private CoolList(Object[] root, int shift, Object[] tail, long start, int size) {
    this.root = root;
    this.shift = (byte) shift;
    this.tail = tail;
    this.start = start;
    this.size = size;
    this.tailLength = (byte) (start + size - tailStart());
  }

  /** A list of these values. It may keep the array, so the caller must not change it. */
  public static CoolList of(Object... values) {
    if (values.length == 0) {
      return EMPTY;
    }
    CoolList list = values.length <= Trie.WIDTH ? small(values) : EMPTY.extended(values);
    assert Arrays.stream(values).allMatch(Container::mayHold);
    list.countAdded(values.length, Totals.of(values, values.length));
    return list;
  }

  public static CoolList copyOf(Collection<?> values) {
    return of(values.toArray());
  }

  public static Builder builder() {
    return new Builder();
  }

  private static CoolList small(Object[] values) {
    // A String[] would refuse other values in the copies that later versions are made from.
    boolean holdsAnything = values.getClass() == Object[].class;
    Object[] tail = holdsAnything ? values : Arrays.copyOf(values, values.length, Object[].class);
    return new CoolList(Trie.EMPTY, 0, tail, 0, values.length);
  }

  @Override
  public int size() {
    return size;
  }

  public Object get(int index) {
    return getUnchecked(Objects.checkIndex(index, size));
  }

  /** Like {@link #get}, for an index that is known to be within the list. */
  public Object getUnchecked(int index) {
    int slot = slotInTail(index);
    return slot >= 0 ? tail[slot] : Trie.get(root, shift, start + index);
  }

  /** The index of the first element that is {@code ==} to the value, or -1. */
  public int indexOf(Object value) {
    for (int index = 0; index < size; ) {
      Object[] leaf = leafOf(index);
      int first = (int) (start + index) & Trie.MASK;
      int end = Math.min(Trie.WIDTH, first + size - index);
      for (int slot = first; slot < end; slot++) {
        if (Values.equal(value, leaf[slot])) {
          return index + slot - first;
        }
      }
      index += end - first;
    }
    return -1;
  }

  public CoolList append(Object value) {
    assert mayHold(value);
    int used = tailLength;
    CoolList result;
    if (used == Trie.WIDTH) {
      result = extended(new Object[] {value});
    } else {
      Object[] newTail = mayShareTail(value) ? tail : copyTail(Math.min(Trie.WIDTH, 2 * used + 2));
      newTail[used] = value;
      result = new CoolList(root, shift, newTail, start, size + 1);
    }
    result.copyTotals(this);
    result.countValue(1, value);
    return result;
  }

  /** Like {@link #append}, but the result may be editable, as for {@link #edit}. */
  public CoolList editAppend(Object value) {
    assert mayHold(value);
    int used = tailLength;
    boolean isInPlace = isEditable();
    if (used == Trie.WIDTH || (!isInPlace && mayShareTail(value))) {
      freeze();
      return append(value);
    }
    int capacity = Math.min(Trie.WIDTH, 2 * used + FIRST_ROOM);
    CoolList result = isInPlace ? this : editableCopy(capacity);
    result.countValue(1, value);
    if (used == result.tail.length) {
      result.tail = copyTail(capacity);
    }
    result.tail[used] = value;
    result.tailLength++;
    result.size++;
    return result;
  }

  /** Only small values go in a shared tail, since older versions keep them alive uncounted. */
  private boolean mayShareTail(Object value) {
    int used = tailLength;
    return used < tail.length && tail[used] == null && Values.isLight(value);
  }

  public CoolList concat(CoolList other) {
    if (other.size <= 1) {
      return other.size == 0 ? this : append(other.get(0));
    } else if (size == 0) {
      return other;
    }
    CoolList result = extended(other.toArray());
    result.copyTotals(this);
    result.countAdded(other.size, other.contents());
    return result;
  }

  public CoolList with(int index, Object value) {
    freeze();
    return (CoolList) share(edit(index, value));
  }

  /** Like {@link #with}, but the result is editable, and an editable list is changed in place. */
  public CoolList edit(int index, Object value) {
    checkNesting(value);
    CoolList result = editable();
    result.countReplaced(result.swap(index, value), value);
    return result;
  }

  /**
   * The fast path of {@code l[i] = l[i] + 1}: {@link #edit} in place, for a number in place of a
   * number, which changes no total. False, with nothing done, in any other case.
   */
  public boolean replaceNumber(long index, Object value) {
    if (index < 0 || index >= size || !Values.isNumber(value) || !isEditable()) {
      return false;
    }
    Object[] leaf = writableLeaf((int) index);
    int slot = (int) (start + index) & Trie.MASK;
    if (leaf == null || !Values.isNumber(leaf[slot])) {
      return false;
    }
    leaf[slot] = value;
    return true;
  }

  /** Like {@link #edit} for an element that was itself just edited, and had these totals before. */
  public CoolList editPart(int index, Totals before, Container part) {
    CoolList result = editable();
    result.swap(index, part);
    result.adopt(before, part);
    return result;
  }

  /** The list with the value at {@code index}, which may be the size. */
  public CoolList insert(int index, Object value) {
    if (Objects.checkIndex(index, size + 1) == size) {
      return append(value);
    }
    assert mayHold(value);
    Object[] rest = new Object[size - index + 1];
    rest[0] = value;
    copyInto(rest, 1, index, size);
    CoolList result = range(0, index).extended(rest);
    result.copyTotals(this);
    result.countValue(1, value);
    return result;
  }

  public CoolList remove(int index) {
    freeze();
    return (CoolList) share(editRemove(index));
  }

  /** Like {@link #remove}, but the result may be editable, as for {@link #edit}. */
  public CoolList editRemove(int index) {
    Object removed = get(index);
    CoolList result;
    boolean staysLong = size > Trie.WIDTH + 1;
    if (slotInTail(index) >= 0 && tailLength > 1 && (staysLong || size == tailLength)) {
      result = editable();
      result.removeFromTail(slotInTail(index));
    } else if (index == 0 && staysLong) {
      result = editable();
      result.removeHead();
    } else {
      freeze();
      result = index == 0 ? range(1, size) : range(0, index).extended(toArray(index + 1, size));
      result.copyTotals(this);
    }
    // In a queue of like things, the next one shows that the list is as deep as before.
    result.countRemoved(Totals.of(removed), result.isEmpty() ? 0 : Values.depth(result.get(0)));
    return result;
  }

  /** The elements from {@code from} up to but not including {@code to}. */
  public CoolList slice(int from, int to) {
    Objects.checkFromToIndex(from, to, size);
    if (from == to) {
      return EMPTY;
    } else if (to - from == size) {
      return this;
    } else if (to - from == size - 1) {
      return remove(from == 1 ? 0 : size - 1);
    }
    CoolList result = range(from, to);
    result.measure();
    return result;
  }

  public Object[] toArray() {
    return toArray(0, size);
  }

  /** A view that cannot be changed. Its own {@code contains} and the like use Java's equality. */
  public List<Object> asList() {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return CoolList.this.get(index);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  @Override
  public Iterator<Object> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size;
      }

      @Override
      public Object next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }

  /** Exact equality: unlike {@code ==}, case counts and 1 differs from 1.0. */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof CoolList that) || size != that.size || fullSize != that.fullSize) {
      return false;
    }
    for (int i = sharedRun(0, that, 0); i < size; i++) {
      if (!Values.same(get(i), that.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return asList().hashCode();
  }

  @Override
  Totals contents() {
    return Totals.of(tail, tailLength).plus(Trie.totals(root, shift));
  }

  /** How many elements have been dropped from the head, if this came from {@code older}. */
  long droppedSince(CoolList older) {
    return start - older.start;
  }

  /** A number of elements, from the given indexes on, that the two tries are known to share. */
  int sharedRun(int index, CoolList other, int otherIndex) {
    long position = start + index;
    long end = Math.min(tailStart(), other.tailStart());
    if (position != other.start + otherIndex || position >= end) {
      return 0;
    }
    int height = Math.max(shift, other.shift);
    Object[] mine = Trie.raise(root, shift, height);
    Object[] theirs = Trie.raise(other.root, other.shift, height);
    return (int) (Math.min(end, Trie.nextDifference(mine, theirs, height, position)) - position);
  }

  private long tailStart() {
    return Math.max(0, start + size - 1) & ~Trie.MASK;
  }

  /** Negative if the element with this index is in the trie. */
  private int slotInTail(int index) {
    return index - size + tailLength;
  }

  private Object[] leafOf(int index) {
    return slotInTail(index) >= 0 ? tail : Trie.leaf(root, shift, start + index);
  }

  private Object[] copyTail(int capacity) {
    // Unlike System.arraycopy, this skips the collector's barriers.
    Object[] copy = Arrays.copyOf(tail, capacity, Object[].class);
    for (int slot = tailLength; slot < Math.min(capacity, tail.length); slot++) {
      copy[slot] = null;
    }
    return copy;
  }

  private Object[] toArray(int from, int to) {
    Object[] values = new Object[to - from];
    copyInto(values, 0, from, to);
    return values;
  }

  private void copyInto(Object[] target, int offset, int from, int to) {
    for (int index = from; index < to; ) {
      int slot = (int) (start + index) & Trie.MASK;
      int count = Math.min(Trie.WIDTH - slot, to - index);
      System.arraycopy(leafOf(index), slot, target, offset + index - from, count);
      index += count;
    }
  }

  /** This list if it is editable, or else an equal one that is, with a tail of its own. */
  private CoolList editable() {
    return isEditable() ? this : editableCopy(tailLength);
  }

  private CoolList editableCopy(int capacity) {
    CoolList copy = new CoolList(root, shift, copyTail(capacity), start, size);
    copy.copyTotals(this);
    copy.token = new EditToken();
    return copy;
  }

  private void removeFromTail(int slot) {
    int last = tailLength - 1;
    for (int i = slot; i < last; i++) {
      tail[i] = tail[i + 1];
    }
    tail[last] = null;
    tailLength--;
    size--;
  }

  private void removeHead() {
    root = Trie.clear(root, shift, start, token);
    start++;
    size--;
  }

  private Object swap(int index, Object value) {
    long position = start + Objects.checkIndex(index, size);
    Object[] leaf = writableLeaf(index);
    if (leaf != null) {
      return Trie.swap(leaf, position, value);
    }
    Object before = Trie.get(root, shift, position);
    root = Trie.put(root, shift, position, value, token);
    return before;
  }

  private Object @Nullable [] writableLeaf(int index) {
    return slotInTail(index) >= 0 ? tail : Trie.writableLeaf(root, shift, start + index, token);
  }

  /** A new list of part of this one, whose totals the caller must set. */
  private CoolList range(int from, int to) {
    if (to - from <= Trie.WIDTH) {
      return small(toArray(from, to));
    }
    long newTailStart = (start + to - 1) & ~Trie.MASK;
    Object[] newRoot = Trie.keep(root, shift, start + from, newTailStart - 1);
    Object[] newTail = to == size ? tail : toArray((int) (newTailStart - start), to);
    return new CoolList(newRoot, shift, newTail, start + from, to - from);
  }

  /** A new list with more elements, whose totals the caller must set. */
  private CoolList extended(Object[] values) {
    EditToken token = new EditToken();
    Object[] newRoot = root;
    int newShift = shift;
    long position = tailStart();
    int used = tailLength;
    Object[] leaf = copyTail(Math.min(Trie.WIDTH, used + values.length));
    for (int done = 0; done < values.length; ) {
      if (used == Trie.WIDTH) {
        int needed = Trie.shiftFor(position, newShift);
        newRoot =
            Trie.putLeaf(Trie.raise(newRoot, newShift, needed), needed, position, leaf, token);
        newShift = needed;
        position += Trie.WIDTH;
        used = 0;
      }
      int count = Math.min(Trie.WIDTH - used, values.length - done);
      System.arraycopy(values, done, leaf, used, count);
      used += count;
      done += count;
    }
    Arrays.fill(leaf, used, leaf.length, null);
    return new CoolList(newRoot, newShift, leaf, start, size + values.length);
  }

  /** Collects the elements of a new list. */
  public static final class Builder {
    private final List<Object> values = new ArrayList<>();

    private Builder() {}

    public Builder add(Object value) {
      values.add(value);
      return this;
    }

    public Builder addAll(Iterable<?> more) {
      more.forEach(values::add);
      return this;
    }

    public int size() {
      return values.size();
    }

    public CoolList build() {
      return copyOf(values);
    }
  }
}
