package permafrost.vm;

import static permafrost.value.ErrorCode.E_FOR;
import static permafrost.value.ErrorCode.E_TYPE;

import java.util.Objects;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.NeverInline;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;

/** The operations behind {@code for}. */
public final class Loops {
  private Loops() {}

  /** What {@code for x in} visits: elements, keys or characters. */
  public static CoolList elementsOf(Slice slice, @Borrowed Object source) {
    return source instanceof CoolList list ? list : elementsOfOther(slice, source);
  }

  @NeverInline
  private static CoolList elementsOfOther(Slice slice, Object source) {
    if (source instanceof CoolMap map) {
      slice.charge(map.size());
      return map.keys();
    }
    if (!Strings.is(source)) {
      throw new CoolError(E_FOR, "cannot loop over " + Values.describe(source));
    }
    slice.charge((long) Ticks.SMALL_VALUE * Strings.length(source));
    Object[] characters = new Object[Strings.length(source)];
    for (int i = 0; i < characters.length; i++) {
      characters[i] = Strings.at(source, i);
    }
    return CoolList.of(characters);
  }

  /** The first variable of {@code for key, value in}: a map's key, or else the position. */
  public static Object keyAt(@Borrowed Object source, @Borrowed Object element, long offset) {
    return source instanceof CoolMap ? element : offset + 1;
  }

  /** The second variable of {@code for key, value in}. */
  public static Object valueAt(
      Slice slice, @Borrowed Object source, @Borrowed Object element, long offset) {
    return source instanceof CoolMap map ? valueInMap(slice, map, element, offset) : element;
  }

  /** A key's place in the loop is its position in the map, unless keys have been removed. */
  @NeverInline
  private static Object valueInMap(Slice slice, CoolMap map, Object key, long offset) {
    Containers.chargeKey(slice, key);
    return Objects.requireNonNull(map.get(key, (int) offset));
  }

  public static long count(Object list) {
    return ((CoolList) list).size();
  }

  public static Object elementAt(@Borrowed Object list, long offset) {
    return ((CoolList) list).getUnchecked((int) offset);
  }

  /** An end of {@code for i in [a..b]}. */
  public static long loopBound(long bound) {
    return bound;
  }

  public static long loopBound(Object bound) {
    if (bound instanceof Long number) {
      return number;
    }
    throw new CoolError(E_TYPE, "a loop counts with nums, not " + Values.describe(bound));
  }
}
