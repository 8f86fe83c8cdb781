package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CoolListTest {
  private record Version(CoolList list, List<Object> model) {}

  @Property(seed = "1", tries = 60)
  void everyVersionKeepsMatchingAnArrayList(@ForAll long seed) {
    Random random = new Random(seed);
    CoolList first = Samples.numbers(List.of(0, 30, 64, 1050).get(random.nextInt(4)));
    List<Version> versions = new ArrayList<>(List.of(new Version(first, first.asList())));
    for (int step = 0; step < 100; step++) {
      int from = random.nextInt(3) == 0 ? random.nextInt(versions.size()) : versions.size() - 1;
      List<Object> model = new ArrayList<>(versions.get(from).model);
      versions.add(new Version(change(versions.get(from).list, model, random), model));
    }
    for (Version version : versions) {
      assertThat(version.list.toArray()).isEqualTo(version.model.toArray());
      assertThat(version.list.equals(CoolList.copyOf(version.model))).isTrue();
      Samples.assertTotals(version.list, version.model);
      Object sought = Samples.value(random);
      assertThat(version.list.indexOf(sought))
          .isEqualTo(
              IntStream.range(0, version.model.size())
                  .filter(i -> Values.equal(version.model.get(i), sought))
                  .findFirst()
                  .orElse(-1));
    }
  }

  /** Makes one random change to both the list and its model. */
  static CoolList change(CoolList list, List<Object> model, Random random) {
    Object value = Samples.value(random);
    int index = random.nextInt(Math.max(1, list.size()));
    switch (list.isEmpty() ? random.nextInt(3) : random.nextInt(12)) {
      case 0 -> {
        CoolList more = Samples.numbers(random.nextInt(70)).append(value);
        model.addAll(more.asList());
        return list.concat(more);
      }
      case 1 -> {
        model.add(index, value);
        return list.insert(index, value);
      }
      case 3 -> {
        model.set(index, value);
        return list.with(index, value);
      }
      case 4 -> {
        model.remove(index);
        return list.remove(index);
      }
      case 5 -> {
        model.remove(0);
        return list.remove(0);
      }
      case 6 -> {
        int from = random.nextInt(Math.min(40, list.size()));
        int to = Math.max(from, list.size() - random.nextInt(3) * random.nextInt(20));
        model.subList(to, model.size()).clear();
        model.subList(0, from).clear();
        return list.slice(from, to);
      }
      case 7, 8, 9 -> {
        CoolList edited = list;
        int leaning = random.nextInt(5);
        for (int i = random.nextInt(50); i > 0 && !edited.isEmpty(); i--) {
          edited = edit(edited, model, random.nextBoolean() ? leaning : random.nextInt(5), random);
        }
        edited.freeze();
        return edited;
      }
      default -> {
        model.add(value);
        return list.append(value);
      }
    }
  }

  /** Makes one of five kinds of edit, which may be in place. */
  private static CoolList edit(CoolList list, List<Object> model, int kind, Random random) {
    Object value = Samples.value(random);
    int index = random.nextInt(list.size());
    if (kind == 0) {
      model.add(value);
      return list.editAppend(value);
    } else if (kind == 1) {
      model.set(index, value);
      return list.replaceNumber(index, value) ? list : list.edit(index, value);
    }
    int removed = List.of(0, index, list.size() - 1).get(kind - 2);
    model.remove(removed);
    return list.editRemove(removed);
  }

  @Test
  void anIteratorEndsAsJavasOwnDo() {
    Iterator<Object> elements = CoolList.of(1L).iterator();
    assertThat(elements.next()).isEqualTo(1L);
    assertThatThrownBy(elements::next).isInstanceOf(NoSuchElementException.class);
  }

  @Test
  void editWritesInPlaceUntilFrozen() {
    CoolList original = Samples.numbers(100);
    CoolList edited = original.edit(0, "a");
    assertThat((Object) edited.edit(1, "b")).isSameAs(edited);
    edited.freeze();
    assertThat(edited.edit(1, "c").get(1)).isEqualTo("c");
    assertThat(edited.get(1)).isEqualTo("b");
    assertThat((Object) original).isEqualTo(Samples.numbers(100));
  }

  /** A trie under so few elements would take many times the memory that they are charged. */
  @Test
  void aListThatIsCutShortLeavesItsTrie() {
    CoolList list = Samples.numbers(1056).slice(1023, 1056);
    while (list.size() > 2) {
      list = list.editRemove(list.size() - 1);
    }
    assertThat((Object) list).isEqualTo(CoolList.of(1023L, 1024L));
    assertThat(list.droppedSince(CoolList.EMPTY)).isZero();
  }

  @Test
  void aMillionElementsPassThroughAQueue() {
    CoolList queue = CoolList.EMPTY;
    for (long n = 0; n < 1_000_000; n++) {
      queue = queue.append(n);
    }
    for (int i = 0; i < 999_900; i++) {
      queue = queue.remove(0);
    }
    assertThat(queue.get(0)).isEqualTo(999_900L);
    assertThat(Values.size(queue)).isEqualTo(100);
  }

  @Test
  void nestingIsLimitedAndForgottenWithTheDeepElement() {
    CoolList deepest = Samples.numbers(100).with(7, Samples.nested(99));
    assertThatThrownBy(() -> CoolList.EMPTY.append(deepest))
        .hasMessage("lists and maps cannot nest more than 100 deep");
    assertThat(Values.depth(CoolList.of(deepest.with(7, 0L)))).isEqualTo(2);
  }

  @Test
  void aRefusedEditChangesNothing() {
    CoolList edited = Samples.numbers(3).edit(0, 0L);
    assertThatThrownBy(() -> edited.edit(1, Samples.nested(100))).isInstanceOf(CoolError.class);
    assertThat((Object) edited).isEqualTo(Samples.numbers(3));
  }

  @Test
  void aListDoubledSixtyTimesIsVastAndCanShrinkAgain() {
    CoolList list = CoolList.of(1L);
    for (int i = 0; i < 60; i++) {
      list = CoolList.copyOf(Collections.nCopies(2, list));
    }
    assertThat(Values.size(list)).isEqualTo(Integer.MAX_VALUE);
    assertThat(Values.describe(list)).hasSizeLessThan(80);
    assertThat(Values.size(list.remove(0).with(0, "ab"))).isEqualTo(3);
  }

  @Test
  void anArrayOfStringsMakesAListThatTakesAnything() {
    Object[] words = "a b".split(" ", -1);
    assertThat(CoolList.of(words).with(0, 1L).append(2L)).hasToString("{1, \"b\", 2}");
  }
}
