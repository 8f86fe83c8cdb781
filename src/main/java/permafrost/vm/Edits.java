package permafrost.vm;

import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.NeverInline;
import permafrost.value.Ticks;
import permafrost.value.Totals;
import permafrost.value.Values;

/**
 * Assignment to an element, and appending. The result is <i>editable</i>: the next edit changes it
 * in place. It is <i>frozen</i>, for good, before anything but its variable gets it; see {@link
 * Container}. An edit that fails changes nothing.
 */
public final class Edits {
  /** Deeper parts are copied at each edit, since checking a part means checking all above it. */
  private static final int EDITABLE_LEVELS = 3;

  private Edits() {}

  /**
   * Passes a local's value to an edit. It does nothing, but its parameter keeps the compiler from
   * freezing the value.
   */
  public static Object lend(@Borrowed Object value) {
    return value;
  }

  /** Freezes the result of an edit that is not assigned back to its variable. */
  public static Object frozen(Object value) {
    return Container.share(value);
  }

  /** Compiled code calls this for each value that it passes on, if Java's assertions are on. */
  public static void assertFrozen(Object value) {
    if (!Container.isFrozen(value)) {
      throw new AssertionError("an editable list or map has escaped: " + Values.describe(value));
    }
  }

  /** {@code target[index] = value}, which gives what the variable must then hold. */
  public static Object edit(Slice slice, Object target, long index, Object value) {
    return target instanceof CoolList list && list.replaceNumber(index - 1, value)
        ? list
        : editAt(slice, target, index, value);
  }

  @NeverInline
  private static Object editAt(Slice slice, Object target, long index, Object value) {
    if (!(target instanceof CoolList list)) {
      return editMap(slice, target, index, value);
    }
    freezeUnlessItFits(slice, list, Values.size(value));
    Containers.chargeIfShallower(slice, list, Values.depth(value));
    return paidFor(slice, list, list.edit(Containers.offset(index, list.size()), value));
  }

  @NeverInline
  public static Object edit(Slice slice, Object target, Object index, Object value) {
    return index instanceof Long number && target instanceof CoolList
        ? edit(slice, target, number.longValue(), value)
        : editMap(slice, target, index, value);
  }

  private static Object editMap(Slice slice, Object target, Object key, Object value) {
    if (!(target instanceof CoolMap map)) {
      throw Containers.badIndex(target, key, target instanceof CoolList);
    }
    Containers.chargeKey(slice, key);
    // Which way is taken depends on a guess, so both must cost the same.
    return map.replaceNumber(key, value) ? map : put(slice, map, key, value);
  }

  @NeverInline
  private static Object put(Slice slice, CoolMap map, Object key, Object value) {
    if (!fits(slice, map, growth(key, value))) {
      freezeUnlessNumbers(map, key, value);
    }
    if (Values.depth(map) > Values.depth(value) + 1 && map.get(key) instanceof Container) {
      Containers.chargeIfShallower(slice, map, Values.depth(value));
    }
    int sizeBefore = map.size();
    CoolMap edited = map.edit(key, value);
    if (edited.size() > sizeBefore) {
      slice.charge(Ticks.NEW_KEY);
      slice.checked(edited);
    }
    return paidFor(slice, map, edited);
  }

  /** A number in place of a number always fits, whether or not a guess has found it. */
  private static void freezeUnlessNumbers(CoolMap map, Object key, Object value) {
    if (!(Values.isNumber(value) && map.get(key) instanceof Number)) {
      map.freeze();
    }
  }

  /** {@code x = {@x, value}}, which gives what {@code x} must then hold. */
  @NeverInline
  public static Object appendTo(Slice slice, Object list, Object value) {
    slice.charge(Ticks.SMALL_VALUE / 2);
    return appendInPlace(slice, (CoolList) list, value);
  }

  /** The list with one more element, which the caller has paid for. */
  public static CoolList appendInPlace(Slice slice, CoolList list, Object value) {
    slice.reserve(Values.size(list) + 1 + Values.size(value));
    return list.editAppend(value);
  }

  /** {@code target[first][second] = value}. */
  @NeverInline
  public static Object editInside(
      Slice slice, Object target, Object first, Object second, Object value) {
    // Which way is taken depends on a guess, so both must cost the same.
    boolean isPlain = Values.isNumber(value) && fits(slice, target, growth(second, value));
    if (!isPlain || !replaceNumberIn(partOrNull(target, first), second, value)) {
      return editAlong(slice, target, value, first, second);
    }
    slice.charge(1);
    Containers.chargeKey(slice, first);
    Containers.chargeKey(slice, second);
    return target; // A part is editable only while all that holds it is.
  }

  private static @Nullable Object partOrNull(Object target, Object index) {
    if (target instanceof CoolMap map) {
      return map.get(index);
    }
    return target instanceof CoolList list
            && index instanceof Long at
            && at >= 1
            && at <= list.size()
        ? list.getUnchecked(at.intValue() - 1)
        : null;
  }

  private static boolean replaceNumberIn(@Nullable Object part, Object index, Object value) {
    if (part instanceof CoolMap map) {
      return map.replaceNumber(index, value);
    }
    return part instanceof CoolList list
        && index instanceof Long at
        && list.replaceNumber(at - 1, value);
  }

  /** {@code target[path[0]][path[1]]... = value}. */
  @NeverInline
  public static Object editAlong(Slice slice, Object target, Object value, Object... path) {
    Object last = path[path.length - 1];
    freezeUnlessItFits(slice, target, growth(last, value));
    Container.checkDepth(Math.max(Values.depth(last), Values.depth(value)) + path.length - 1);
    return editFrom(slice, target, path, 0, value);
  }

  @NeverInline
  private static Object editFrom(
      Slice slice, Object target, Object[] path, int level, Object value) {
    Object index = path[level];
    if (level == path.length - 1) {
      return edit(slice, target, index, value);
    }
    slice.charge(1);
    Object part = Containers.index(slice, target, index);
    Totals before = Totals.of(part);
    Container edited = (Container) editFrom(slice, part, path, level + 1, value);
    if (edited == part && before.areThoseOf(edited)) {
      return target;
    }
    Containers.chargeIfShallower(slice, target, Values.depth(edited));
    Object result =
        target instanceof CoolList list
            ? list.editPart(Containers.offset((Long) index, list.size()), before, edited)
            : ((CoolMap) target).editPart(index, before, edited);
    if (level >= EDITABLE_LEVELS) {
      slice.charge(Ticks.SMALL_VALUE);
      edited.freeze();
    }
    return paidFor(slice, target, result);
  }

  /** The most that a value can grow by. */
  private static long growth(Object key, Object value) {
    return 1 + Values.size(key) + Values.size(value);
  }

  /**
   * An edit in place cannot be undone, so a value that may outgrow the size limit is frozen, which
   * makes the edit go to a copy.
   */
  private static void freezeUnlessItFits(Slice slice, Object target, long growth) {
    if (!fits(slice, target, growth)) {
      Container.share(target);
    }
  }

  private static boolean fits(Slice slice, Object target, long growth) {
    return Values.size(target) + growth <= slice.maxValueSize();
  }

  private static Object paidFor(Slice slice, Object target, Object edited) {
    if (edited != target) {
      slice.charge(Ticks.COPY_PATH);
      slice.checked(edited);
    }
    return edited;
  }
}
