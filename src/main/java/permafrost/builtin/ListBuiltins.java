package permafrost.builtin;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Containers;
import permafrost.vm.Edits;
import permafrost.vm.EditsFirst;
import permafrost.vm.Slice;

/** Lists. Each function returns a new list and leaves the old one as it was. */
public final class ListBuiltins {
  private ListBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the list with `value` at its end, unless an equal element is there. `list + value` does
      the same.
      > setadd({1}, 2) => {1, 2}
      > setadd({"a"}, "A") => {"a"}
      """)
  public static CoolList setadd(Slice slice, CoolList list, Object value) {
    return Containers.setAdd(slice, list, value);
  }

  @Builtin(
      doc =
          """
      Returns the list without the first element equal to `value`. `list - value` does the same.
      > setremove({1, 2, 1}, 1) => {2, 1}
      """)
  public static CoolList setremove(Slice slice, CoolList list, Object value) {
    return Containers.setRemove(slice, list, value);
  }

  @Builtin(
      doc =
          """
      Returns the list with `value` put first, or before the element at `position`.
      > listinsert({1, 2}, 0) => {0, 1, 2}
      > listinsert({1, 2}, 9, 3) => {1, 2, 9}
      > listinsert({1, 2}, 9, 0) raises E_RANGE
      """)
  public static CoolList listinsert(Slice slice, CoolList list, Object value) {
    return insert(slice, list, 0, value);
  }

  @Builtin
  public static CoolList listinsert(Slice slice, CoolList list, Object value, long position) {
    return insert(slice, list, within("listinsert", position, 1, list.size() + 1) - 1, value);
  }

  @Builtin(
      doc =
          """
      Returns the list with `value` put last, or after the element at `position`.
      > listappend({1, 2}, 3) => {1, 2, 3}
      > listappend({1, 2}, 9, 0) => {9, 1, 2}
      > listappend({1, 2}, 9, 3) raises E_RANGE
      """)
  @EditsFirst
  public static CoolList listappend(Slice slice, CoolList list, Object value) {
    slice.charge(1);
    return Edits.appendInPlace(slice, list, value);
  }

  @Builtin
  public static CoolList listappend(Slice slice, CoolList list, Object value, long position) {
    return insert(slice, list, within("listappend", position, 0, list.size()), value);
  }

  @Builtin(
      doc =
          """
      Returns the list without the element at `position`. Taking the first or last is quick however
      long the list.
      > listdelete({"a", "b"}, 1) => {"b"}
      > listdelete({}, 1) raises E_RANGE
      """)
  @EditsFirst
  public static CoolList listdelete(Slice slice, CoolList list, long position) {
    int index = within("listdelete", position, 1, list.size()) - 1;
    slice.charge(Ticks.CHANGE_ELEMENT);
    Costs.chargeElements(slice, index == 0 ? 0 : list.size() - index);
    Containers.chargeIfShallower(slice, list, 0);
    return list.editRemove(index);
  }

  @Builtin(
      doc =
          """
      Returns the list with `value` in place of the element at `position`.
      > listassign({"a", "b"}, "z", 2) => {"a", "z"}
      """)
  @EditsFirst
  public static CoolList listassign(Slice slice, CoolList list, Object value, long position) {
    long checked = within("listassign", position, 1, list.size());
    return (CoolList) Edits.edit(slice, list, checked, value);
  }

  @Builtin(
      doc =
          """
      Returns the list in order by `<`. Equal elements keep their order. Raises E_TYPE if `<` cannot
      compare two of them.
      > sort({"b", "A", "a"}) => {"A", "a", "b"}
      > sort({1, 3, 2.5}, true) => {3, 2.5, 1}
      > sort({1, "a"}) raises E_TYPE
      """)
  public static CoolList sort(Slice slice, CoolList list) {
    return sort(slice, list, /* descending= */ false);
  }

  @Builtin
  public static CoolList sort(Slice slice, CoolList list, boolean descending) {
    Object[] elements = list.toArray();
    Arrays.sort(elements, order(slice, descending));
    return CoolList.of(elements);
  }

  @Builtin(
      doc =
          """
      Returns the list in the order into which `sort` would put `keys`, a list of the same length.
      > sort_by({"Ann", "Bob", "Cy"}, {30, 10, 20}) => {"Bob", "Cy", "Ann"}
      > sort_by({"Ann", "Bob", "Cy"}, {1, 2, 1}, true) => {"Bob", "Ann", "Cy"}
      """)
  public static CoolList sortBy(Slice slice, CoolList list, CoolList keys) {
    return sortBy(slice, list, keys, /* descending= */ false);
  }

  @Builtin
  public static CoolList sortBy(Slice slice, CoolList list, CoolList keys, boolean descending) {
    if (keys.size() != list.size()) {
      throw Costs.outOfRange("sort_by", "needs " + list.size() + " keys", (long) keys.size());
    }
    slice.charge(2L * list.size());
    Object[][] pairs = new Object[list.size()][];
    Arrays.setAll(pairs, i -> new Object[] {keys.get(i), list.get(i)});
    Comparator<Object> order = order(slice, descending);
    Arrays.sort(pairs, (a, b) -> order.compare(a[0], b[0]));
    Object[] sorted = new Object[pairs.length];
    Arrays.setAll(sorted, i -> pairs[i][1]);
    return CoolList.of(sorted);
  }

  @Builtin(
      doc =
          """
      Returns a list's elements, or a string's characters, from last to first. A string loses its
      styles.
      > reverse({1, 2, 3}) => {3, 2, 1}
      > reverse("ab😀") => "😀ba"
      """)
  public static Object reverse(Slice slice, Object sequence) {
    if (sequence instanceof CoolList list) {
      slice.charge(list.size());
      Object[] elements = list.toArray();
      Collections.reverse(Arrays.asList(elements));
      return CoolList.of(elements);
    } else if (sequence instanceof CharSequence text) {
      slice.chargeText(2L * text.length());
      return Strings.of(new StringBuilder(Styles.strip(text.toString())).reverse().toString());
    }
    throw Costs.wrongType("reverse", "a list or str", sequence);
  }

  @Builtin(
      doc =
          """
      Returns the list without the elements that are equal to an earlier one.
      > unique({"a", 1, "A", 1.0, 2}) => {"a", 1, 2}
      """)
  public static CoolList unique(Slice slice, CoolList list) {
    CoolMap.Builder seen = CoolMap.builder();
    for (Object element : list) {
      Costs.chargeKey(slice, element);
      slice.charge(Ticks.CHANGE_ELEMENT);
      seen.put(element, 0L);
    }
    return seen.build().keys();
  }

  private static CoolList insert(Slice slice, CoolList list, int index, Object value) {
    slice.charge(Ticks.CHANGE_ELEMENT);
    Costs.chargeElements(slice, list.size() - index);
    return list.insert(index, value);
  }

  /** Charges for each comparison, so that a list that is nearly in order sorts cheaply. */
  private static Comparator<Object> order(Slice slice, boolean descending) {
    return (a, b) -> {
      Costs.chargeElements(slice, Math.min(Values.size(a), Values.size(b)));
      return descending ? Values.compare(b, a) : Values.compare(a, b);
    };
  }

  private static int within(String function, long position, int first, int last) {
    if (position < first || position > last) {
      String rule =
          last < first
              ? "an empty list has no positions"
              : "position must be from " + first + " to " + last;
      throw Costs.outOfRange(function, rule, position);
    }
    return (int) position;
  }
}
