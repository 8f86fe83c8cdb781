package permafrost.vm;

import static permafrost.value.ErrorCode.E_MAPNF;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TYPE;

import java.util.Objects;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.KeySite;
import permafrost.value.NeverInline;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/** The operators on strings, lists and maps. Each charges by the size of its work. */
public final class Containers {
  private Containers() {}

  /** {@code target[index]}. The target may be editable, and then so may the result. */
  public static Object index(Slice slice, @Borrowed Object target, long index) {
    return target instanceof CoolList list && index >= 1 && index <= list.size()
        ? list.getUnchecked((int) index - 1)
        : indexOther(slice, target, index);
  }

  @NeverInline
  private static Object indexOther(Slice slice, Object target, long index) {
    if (target instanceof CoolList list) {
      throw outOfRange(index, list.size());
    } else if (Strings.is(target)) {
      return Strings.at(target, offset(index, Strings.length(target)));
    }
    return lookUp(slice, target, index);
  }

  @NeverInline
  public static Object index(Slice slice, @Borrowed Object target, Object index) {
    return index instanceof Long number
        ? index(slice, target, number.longValue())
        : lookUp(slice, target, index);
  }

  /** {@code target["name"]}, where a {@link KeySite} stands for the name. */
  public static Object field(Slice slice, @Borrowed Object target, Object site) {
    Object value = target instanceof CoolMap map ? map.getIfAsBefore((KeySite) site) : null;
    return value != null ? value : findField(slice, target, (KeySite) site);
  }

  @NeverInline
  private static Object findField(Slice slice, Object target, KeySite site) {
    Object value = target instanceof CoolMap map ? map.getAndRemember(site) : null;
    return value != null ? value : lookUp(slice, target, site.key());
  }

  /** The same under {@code ignore E_MAPNF}, which is how older code tests for a key. */
  @NeverInline
  public static Object indexOrError(Slice slice, @Borrowed Object target, Object index) {
    if (target instanceof CoolMap map) {
      chargeKey(slice, index);
      return Objects.requireNonNullElse(map.get(index), E_MAPNF);
    }
    return index(slice, target, index);
  }

  static Object lookUp(Slice slice, Object target, Object key) {
    if (!(target instanceof CoolMap map)) {
      throw badIndex(target, key, target instanceof CoolList || Strings.is(target));
    }
    chargeKey(slice, key);
    Object value = map.get(key);
    if (value == null) {
      throw new CoolError(E_MAPNF, "the map has no entry for " + Values.describe(key));
    }
    return value;
  }

  /** {@code target[from..to]}. */
  @NeverInline
  public static Object range(Slice slice, Object target, Object from, Object to) {
    long length = length(target);
    if (!(from instanceof Long first && to instanceof Long last)) {
      Object wrong = from instanceof Long ? to : from;
      throw new CoolError(E_TYPE, "a range needs nums, got " + Values.describe(wrong));
    }
    if (first > last) {
      return target instanceof CoolList ? CoolList.EMPTY : "";
    }
    int start = offset(first, (int) length);
    int end = offset(last, (int) length) + 1;
    if (target instanceof CoolList list) {
      slice.charge(2 * Ticks.COPY_PATH + Math.min(end - start, Ticks.MEASURE));
      return checked(slice, list.slice(start, end));
    }
    slice.chargeText(end - start);
    return Strings.slice(target, start, end);
  }

  /** {@code target[from..]}. */
  @NeverInline
  public static Object rangeFrom(Slice slice, Object target, Object from) {
    return range(slice, target, from, length(target));
  }

  /** The {@code $} in {@code target[$]}. */
  public static long lastIndex(Object target) {
    if (target instanceof CoolList || Strings.is(target)) {
      return length(target);
    }
    throw new CoolError(E_TYPE, "'$' needs a list or a str, got " + Values.describe(target));
  }

  private static long length(Object target) {
    if (target instanceof CoolList list) {
      return list.size();
    }
    if (Strings.is(target)) {
      return Strings.length(target);
    }
    throw new CoolError(E_TYPE, "cannot take a range of " + Values.describe(target));
  }

  /**
   * Pays for measuring a list or map anew, which it must be if its deepest part may be replaced by
   * a shallower one.
   */
  public static void chargeIfShallower(Slice slice, Object container, int depthInItsPlace) {
    if (Values.depth(container) > depthInItsPlace + 1) {
      slice.charge(Math.min(Values.size(container), Ticks.MEASURE));
    }
  }

  /** {@code part in whole}. */
  @NeverInline
  public static long position(Slice slice, Object part, Object whole) {
    if (whole instanceof CoolList list) {
      return search(slice, list, part) + 1L;
    }
    if (!Strings.is(whole) || !Strings.is(part)) {
      throw new CoolError(
          E_TYPE, "cannot look for " + Values.describe(part) + " in " + Values.describe(whole));
    }
    slice.chargeText(2 * Values.size(whole));
    return Values.size(whole) == 0 ? 0 : Strings.find(whole.toString(), part.toString()) + 1L;
  }

  /** {@code list + value}. */
  public static CoolList setAdd(Slice slice, CoolList list, Object value) {
    return search(slice, list, value) >= 0 ? list : append(slice, list, value);
  }

  /** {@code list - value}. */
  public static CoolList setRemove(Slice slice, CoolList list, Object value) {
    int index = search(slice, list, value);
    if (index < 0) {
      return list;
    }
    slice.charge(
        Ticks.COPY_PATH + (index == 0 ? 0 : (list.size() - index) / Ticks.ELEMENTS_PER_TICK));
    chargeIfShallower(slice, list, 0);
    return list.remove(index);
  }

  /** The index of a value in a list, or -1. The search is charged for as far as it went. */
  public static int search(Slice slice, CoolList list, Object value) {
    int index = list.indexOf(value);
    long compared = index < 0 ? list.size() : index + 1;
    long deeper = Math.min(compared * Values.size(value), Values.size(list));
    slice.charge(compared / Ticks.ELEMENTS_PER_TICK + comparisonTicks(value, deeper));
    return index;
  }

  /** The cost of comparing this many characters or elements of such a value. */
  static long comparisonTicks(Object value, long size) {
    return Strings.is(value) ? size / Ticks.ELEMENTS_PER_TICK : 2 * size;
  }

  @NeverInline
  public static CoolList list(Slice slice, Object... elements) {
    slice.charge(Ticks.SMALL_VALUE / 2 + elements.length / 2);
    return checked(slice, CoolList.of(elements));
  }

  public static CoolList append(Slice slice, CoolList list, Object value) {
    return checked(slice, list.append(value));
  }

  /** The operand of {@code @}. */
  public static Object spliced(Object value) {
    if (value instanceof CoolList) {
      return value;
    }
    throw notSpliceable(value);
  }

  @NeverInline
  private static CoolError notSpliceable(Object value) {
    return new CoolError(E_TYPE, "@ needs a list, got " + Values.describe(value));
  }

  /**
   * Checks the operand of {@code @} in {@code x = {@x, y}}, where it need not be kept. The result
   * only fills the temporary that a waiting task stores in its place.
   */
  public static Object checkSpliced(@Borrowed Object value) {
    spliced(value);
    return CoolList.EMPTY;
  }

  /** Joins two parts of a list. A part is no list only if it is an ignored error from a splice. */
  @NeverInline
  public static CoolList join(Slice slice, Object start, Object rest) {
    CoolList first = start instanceof CoolList list ? list : CoolList.of(start);
    CoolList second = rest instanceof CoolList list ? list : CoolList.of(rest);
    slice.reserve(Values.size(first) + Values.size(second));
    slice.charge(first.isEmpty() ? 0 : second.size() / Ticks.ELEMENTS_PER_TICK);
    return first.concat(second);
  }

  /** Like {@link #join}, for a part of one element. */
  @NeverInline
  public static CoolList joinOne(Slice slice, Object start, Object last) {
    slice.charge(Ticks.SMALL_VALUE / 2);
    return append(slice, start instanceof CoolList list ? list : CoolList.of(start), last);
  }

  /** A map of keys and values in turn. */
  @NeverInline
  public static CoolMap map(Slice slice, CoolList keysAndValues) {
    CoolMap.Builder map = CoolMap.builder();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      slice.charge(2 * Ticks.COPY_PATH + Ticks.SMALL_VALUE);
      chargeKey(slice, keysAndValues.get(i));
      map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return map.build();
  }

  /** Like {@link #map}, where the keys are constants and so those of a template. */
  @NeverInline
  public static CoolMap record(Slice slice, Object template, Object... keysAndValues) {
    slice.charge((long) Ticks.NEW_KEY * (keysAndValues.length / 2));
    CoolMap record = ((CoolMap) template).withValues(keysAndValues);
    slice.reserve(Values.size(record) + record.size()); // As for a list of its keys and values.
    return record;
  }

  private static CoolList checked(Slice slice, CoolList list) {
    slice.reserve(Values.size(list));
    return list;
  }

  /** A name is looked up in so little time that the price of an operation covers it. */
  static void chargeKey(Slice slice, Object key) {
    if (key instanceof String text) {
      if (text.length() > Strings.LONGEST_NAME) {
        slice.chargeText(text.length());
      }
    } else if (!(key instanceof Long || key instanceof ObjId)) {
      slice.charge(comparisonTicks(key, Values.size(key)) / 2);
    }
  }

  static int offset(long index, int length) {
    if (index < 1 || index > length) {
      throw outOfRange(index, length);
    }
    return (int) index - 1;
  }

  @NeverInline
  private static CoolError outOfRange(long index, int length) {
    return new CoolError(E_RANGE, "index " + index + " is outside 1.." + length);
  }

  @NeverInline
  static CoolError badIndex(Object target, Object index, boolean targetIsRight) {
    return new CoolError(
        E_TYPE,
        targetIsRight
            ? "an index must be a num, got " + Values.describe(index)
            : "cannot use an index on " + Values.describe(target));
  }
}
