package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DeltaTest {
  private final CoolList list = Samples.numbers(100_000);
  private final CoolMap map = Samples.squares(5_000);

  private static void assertDelta(Object before, Object after, String steps) {
    CoolList delta = Delta.between(before, after);
    assertThat(String.valueOf(delta)).isEqualTo(steps.replace('\'', '"'));
    assertThat(Values.same(Delta.apply(before, delta), after)).isTrue();
  }

  @Test
  void listChanges() {
    assertDelta(list, list.append("x"), "{{'splice', {}, 100001, 0, {'x'}}}");
    assertDelta(list, list.with(500, 500.0), "{{'set', {501}, 500.0}}");
    assertDelta(list, list.remove(500), "{{'splice', {}, 501, 1, {}}}");
    assertDelta(list, list.insert(0, "x"), "{{'splice', {}, 1, 0, {'x'}}}");
    assertDelta(list, list.slice(0, 90_000), "{{'splice', {}, 90001, 10000, {}}}");
    assertDelta(list, CoolList.of(list.toArray()), "{}");
  }

  @Test
  void aQueueAndAMoveToTheEnd() {
    assertDelta(
        list,
        list.slice(40, list.size()).append("x"),
        "{{'splice', {}, 1, 40, {}}, {'splice', {}, 99961, 0, {'x'}}}");
    assertDelta(
        list,
        list.remove(70).append(70L),
        "{{'splice', {}, 71, 1, {}}, {'splice', {}, 100000, 0, {70}}}");
  }

  @Test
  void mapChanges() {
    assertDelta(map, map.with("new", 1L), "{{'set', {'new'}, 1}}");
    assertDelta(map, map.with("KEY7", 1L), "{{'set', {'key7'}, 1}}");
    assertDelta(
        map,
        map.without("key7").with("Key7", 49L),
        "{{'remove', {'key7'}}, {'set', {'Key7'}, 49}}");
  }

  @Test
  void aNestedChangeOfCaseAloneIsNotMissed() {
    assertDelta(
        map.with("names", list.with(9, "bob")),
        map.with("names", list.with(9, "Bob")),
        "{{'set', {'names', 10}, 'Bob'}}");
  }

  @Test
  void aListRebuiltAroundABigValue() {
    assertDelta(
        CoolList.of(CoolList.of("frame"), CoolList.of(1L, list)),
        CoolList.of(CoolList.of("frame"), CoolList.of(2L, list), "more"),
        "{{'set', {2, 1}, 2}, {'splice', {}, 3, 0, {'more'}}}");
  }

  @Test
  void stringChangesCountCodePoints() {
    Object log = Strings.concat(Strings.of("😀".repeat(1000)), "!");
    assertDelta(log, Strings.concat(log, "more"), "{{'splice', {}, 1002, 0, 'more'}}");
    assertDelta(log, "😀".repeat(999) + "😁!", "{{'splice', {}, 1000, 1, '😁'}}");
  }

  @Test
  void smallUnrelatedAndDeepestValuesAreWrittenWhole() {
    assertThat((Object) Delta.between(CoolList.of(1L), CoolList.of(1L, 2L))).isNull();
    assertThat((Object) Delta.between(list, map)).isNull();
    assertThat((Object) Delta.between(list, map.values())).isNull();
    assertThat((Object) Delta.between(list, list.append(Samples.nested(99)))).isNull();
  }

  @Test
  void aDeltaForAnotherValueIsRefused() {
    CoolList delta = Delta.between(list, list.with(500, "x"));
    assertThatThrownBy(() -> Delta.apply(CoolList.of(1L), delta))
        .hasMessage("the list {\"set\", {501}, \"x\"} is not a change to the list {1}");
  }

  /** Reading the whole list each time would take ten billion steps. */
  @Test
  void sharedPartsAreNotRead() {
    CoolList before = list;
    long size = 0;
    for (long n = 0; n < 100_000; n++) {
      CoolList after = before.remove(0).append(n);
      size += Delta.between(before, after).size();
      before = after;
    }
    assertThat(size).isEqualTo(200_000);
  }

  /** The replica is never the original, as after a restart, so their tries are laid out apart. */
  @Property(seed = "7", tries = 60)
  void aReplicaFollowsAnyChanges(@ForAll long seed) {
    Random random = new Random(seed);
    Object value =
        CoolList.of(Samples.numbers(1100), Samples.squares(40), Samples.text(random, 400));
    Object replica = value;
    for (int step = 0; step < 60; step++) {
      CoolList parts = (CoolList) value;
      for (int i = random.nextInt(4); i >= 0; i--) {
        int which = random.nextInt(3);
        parts = parts.with(which, changed(parts.get(which), random));
      }
      CoolList delta = Delta.between(value, parts);
      replica = delta == null ? parts : Delta.apply(replica, delta);
      value = parts;
      assertThat(replica).hasToString(value.toString());
    }
  }

  private static Object changed(Object value, Random random) {
    if (value instanceof CoolList elements) {
      return CoolListTest.change(elements, new ArrayList<>(elements.asList()), random);
    } else if (value instanceof CoolMap entries) {
      Object key = random.nextBoolean() ? "key" + random.nextInt(40) : Samples.value(random);
      return random.nextBoolean() ? entries.without(key) : entries.with(key, Samples.value(random));
    }
    int length = Strings.length(value);
    int cut = random.nextBoolean() ? length : random.nextInt(length);
    Object head = cut == length ? value : Strings.slice(value, 0, cut);
    Object rest = Strings.slice(value, Math.min(length, cut + random.nextInt(3)), length);
    return Strings.concat(Strings.concat(head, Samples.text(random, random.nextInt(3))), rest);
  }
}
