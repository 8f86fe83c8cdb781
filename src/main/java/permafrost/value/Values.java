package permafrost.value;

/**
 * What can be asked of any COOL value.
 *
 * <p>A value is a plain {@code Object}, never null: a {@code Long}, a finite {@code Double}, a
 * string (see {@link Strings}), a {@link CoolList}, a {@link CoolMap}, an {@link ObjId} or an
 * {@link ErrorCode}. Values never change, so any thread may read them.
 */
public final class Values {
  /** How deeply lists and maps may nest. It is what makes recursion over a value safe. */
  public static final int MAX_DEPTH = 100;

  private static final Long TRUE = 1L;
  private static final Long FALSE = 0L;
  private static final int LIGHT_TEXT = 64;
  private static final int DESCRIBED_LENGTH = 60;

  private Values() {}

  public static Long of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  public static boolean isNumber(Object value) {
    return value instanceof Long || value instanceof Double;
  }

  public static boolean isTrue(Object value) {
    if (value instanceof Long number) {
      return number != 0;
    } else if (value instanceof ObjId object) {
      return object.id() >= 0 || object.remote() != null;
    } else if (value instanceof Double real) {
      return real != 0;
    }
    return size(value) > 0;
  }

  /** COOL's {@code ==}. It takes time in proportion to the smaller value, at most. */
  public static boolean equal(Object a, Object b) {
    if (a instanceof Long x && b instanceof Long y) {
      return x.longValue() == y.longValue();
    } else if (a instanceof String x && b instanceof String y) {
      return Strings.equalIgnoringCase(x, y);
    } else if (a instanceof ObjId x) {
      return x.equals(b);
    }
    return a == b || equalOthers(a, b);
  }

  private static boolean equalOthers(Object a, Object b) {
    if (a instanceof Number x && b instanceof Number y) {
      return compareNumbers(x, y) == 0;
    } else if (size(a) != size(b)) {
      return false;
    } else if (a instanceof CoolList x && b instanceof CoolList y) {
      return equalLists(x, y);
    } else if (a instanceof CoolMap x && b instanceof CoolMap y) {
      return equalMaps(x, y);
    }
    return Strings.is(a) && Strings.is(b) && Strings.compare(a.toString(), b.toString()) == 0;
  }

  private static boolean equalLists(CoolList a, CoolList b) {
    if (a.size() != b.size()) {
      return false;
    }
    for (int i = 0; i < a.size(); i++) {
      if (!equal(a.get(i), b.get(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean equalMaps(CoolMap a, CoolMap b) {
    if (a.size() != b.size()) {
      return false;
    }
    for (long at = a.next(0); at != Trie.END; at = a.next(at + 1)) {
      Object other = b.get(a.keyAt(at));
      if (other == null || !equal(a.valueAt(at), other)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Exact equality: case and order count, 1 differs from 1.0, and a string's form does not count.
   */
  public static boolean same(Object a, Object b) {
    return a == b || (b instanceof LongString ? b.equals(a) : a.equals(b));
  }

  /** COOL's ordering, of two numbers, strings, objects or errors. Raises E_TYPE for other pairs. */
  public static int compare(Object a, Object b) {
    if (a instanceof Number x && b instanceof Number y) {
      return compareNumbers(x, y);
    } else if (Strings.is(a) && Strings.is(b)) {
      return Strings.compare(startOf(a, b), startOf(b, a));
    } else if (a instanceof ObjId x && b instanceof ObjId y) {
      return RemoteId.compare(x, y);
    } else if (a instanceof ErrorCode x && b instanceof ErrorCode y) {
      return x.compareTo(y);
    }
    throw new CoolError(ErrorCode.E_TYPE, "cannot compare " + describe(a) + " with " + describe(b));
  }

  /** As much of a string as can matter to its order, so that a long one is not copied whole. */
  private static String startOf(Object string, Object other) {
    return string instanceof LongString text
        ? text.subSequence(0, (int) Math.min(text.length(), size(other) + 1))
        : (String) string;
  }

  private static int compareNumbers(Number a, Number b) {
    if (a instanceof Long x && b instanceof Long y) {
      return Long.compare(x, y);
    }
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (x != y) {
      return x < y ? -1 : 1;
    } else if (x == 0x1p63) {
      // The largest nums round up to this float, which is above them all.
      return Boolean.compare(a instanceof Double, b instanceof Double);
    }
    // A big num may have been rounded. Ignoring that would make == intransitive.
    return Long.compare(a.longValue(), b.longValue());
  }

  /**
   * The count of elements, keys and characters at every depth, in O(1); 0 for a number, an object
   * or an error. A character outside the Basic Multilingual Plane counts twice, as it does in
   * memory. The count stops at {@code Integer.MAX_VALUE}.
   */
  public static long size(Object value) {
    if (value instanceof String text) {
      return text.length();
    } else if (value instanceof CoolMap map) {
      return map.fullSize;
    } else if (value instanceof CoolList list) {
      return list.fullSize;
    }
    return value instanceof LongString text ? text.length() : 0;
  }

  /**
   * A rough count of the bytes that keeping the value takes, for quotas, in O(1): 1 a character, 16
   * an element, key or value, and 48 a list or map. It too stops at {@code Integer.MAX_VALUE}.
   */
  public static long footprint(Object value) {
    if (value instanceof CoolMap map) {
      return map.footprint;
    } else if (value instanceof CoolList list) {
      return list.footprint;
    }
    return value instanceof RemoteId ? RemoteId.FOOTPRINT : size(value);
  }

  /** How many lists and maps lie one inside another, in O(1): 1 for a flat list, 0 for a number. */
  public static int depth(Object value) {
    if (value instanceof CoolMap map) {
      return map.depth;
    }
    return value instanceof CoolList list ? list.depth : 0;
  }

  /** The value as an error message names it, such as {@code the str "abc"}, cut short if long. */
  public static String describe(Object value) {
    return "the " + Type.of(value).word() + " " + Literals.abbreviate(value, DESCRIBED_LENGTH);
  }

  /** Whether the value takes next to no memory to keep, or time to compare. */
  static boolean isLight(Object value) {
    return depth(value) == 0 && size(value) <= LIGHT_TEXT;
  }
}
