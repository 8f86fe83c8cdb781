package permafrost.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CoolMapTest {
  /** A map beside its model, which searches a list of keys with {@code ==}. */
  private static final class Version {
    CoolMap map = CoolMap.EMPTY;
    final List<Object> keys = new ArrayList<>();
    final List<Object> values = new ArrayList<>();

    Version copy() {
      Version copy = new Version();
      copy.map = map;
      copy.keys.addAll(keys);
      copy.values.addAll(values);
      return copy;
    }

    int indexOf(Object key) {
      return CoolList.copyOf(keys).indexOf(key);
    }

    void put(Object key, Object value, boolean inPlace) {
      map = inPlace ? map.edit(key, value) : map.with(key, value);
      int index = indexOf(key);
      if (index < 0) {
        keys.add(key);
        values.add(value);
      } else {
        values.set(index, value);
      }
    }

    void remove(Object key, boolean inPlace) {
      map = inPlace ? map.editWithout(key) : map.without(key);
      int index = indexOf(key);
      if (index >= 0) {
        keys.remove(index);
        values.remove(index);
      }
    }
  }

  @Property(seed = "2", tries = 40)
  void everyVersionKeepsMatchingItsModel(@ForAll long seed) {
    Random random = new Random(seed);
    List<Version> versions = new ArrayList<>(List.of(new Version()));
    for (int step = 0; step < 100; step++) {
      int from = random.nextInt(20) == 0 ? random.nextInt(versions.size()) : versions.size() - 1;
      Version next = versions.get(from).copy();
      int kind = random.nextInt(4);
      for (int i = random.nextInt(6); i >= 0; i--) {
        boolean old = !next.keys.isEmpty() && random.nextInt(kind + 1) == 0;
        Object key = old ? next.keys.get(random.nextInt(next.keys.size())) : Samples.value(random);
        if (kind == 0 || (kind == 1 && random.nextInt(3) == 0)) {
          next.remove(key, kind == 1);
        } else {
          next.put(key, Samples.value(random), kind == 1);
        }
      }
      next.map.freeze();
      versions.add(next);
    }
    for (Version version : versions) {
      assertThat(version.map.keys().toArray()).isEqualTo(version.keys.toArray());
      assertThat(version.keys.stream().map(version.map::get).toArray())
          .isEqualTo(version.values.toArray());
      Samples.assertTotals(version.map, version.map.keys().concat(version.map.values()));
      Object key = Samples.value(random);
      assertThat(version.map.get(key) != null).isEqualTo(version.indexOf(key) >= 0);
    }
  }

  @Test
  void keysMatchAsEqualsDoesAndTheFirstSpellingStays() {
    for (CoolMap base : List.of(CoolMap.EMPTY, Samples.squares(50))) {
      CoolMap map = base.with("Bob", 1L).with("BOB", 2L).with(1L, 3L).with("İ", 4L).with(0L, 5L);
      assertThat(map.keys().get(base.size())).isEqualTo("Bob");
      assertThat(map.get("bob")).isEqualTo(2L);
      assertThat(map.get(1.0)).isEqualTo(3L);
      assertThat(map.get("i")).isEqualTo(4L);
      assertThat(map.get(-0.0)).isEqualTo(5L);
      assertThat(map.get(new ObjId(1))).isNull();
    }
  }

  @Test
  void aKeyEditedAfterALookUpIsAnotherKey() {
    CoolMap map = CoolMap.EMPTY.edit(CoolList.of(1L), "one");
    CoolList key = CoolList.of(0L).edit(0, 1L);
    assertThat(map.get(key)).isEqualTo("one");
    key.edit(0, 2L).freeze();
    assertThat(map.edit(key, "two")).hasToString("[{1} => \"one\", {2} => \"two\"]");
  }

  @Test
  void aKeyThatIsReadAndRemovedComesBackLast() {
    CoolMap map = CoolMap.EMPTY.edit("a", 1L).edit("b", 2L);
    assertThat(map.get("a")).isEqualTo(1L);
    assertThat(map.editWithout("a").edit("a", 3L)).hasToString("[\"b\" => 2, \"a\" => 3]");
  }

  @Test
  void aSiteFindsItsKeyWhereverAMapHasIt() {
    KeySite site = new KeySite("hp");
    CoolMap first = CoolMap.EMPTY.with("hp", 1L).with("mp", 2L);
    CoolMap second = CoolMap.EMPTY.with("mp", 3L).with("HP", 4L);

    assertThat(first.getAndRemember(site)).isEqualTo(1L);
    assertThat(second.getIfAsBefore(site)).isNull();
    assertThat(second.getAndRemember(site)).isEqualTo(4L);
    assertThat(second.without("hp").getAndRemember(site)).isNull();
  }

  @Test
  void aMapFromATemplateIsLikeOneThatWasBuilt() {
    CoolMap template = CoolMap.EMPTY.with("a", 0L).with("b", 0L);
    CoolMap made = template.withValues(new Object[] {"a", "text", "b", CoolList.of(1L)});
    CoolMap built = CoolMap.EMPTY.with("a", "text").with("b", CoolList.of(1L));

    assertThat(made.with("c", 1L)).isEqualTo(built.with("c", 1L));
    assertThat(Totals.of(made)).isEqualTo(Totals.of(built));
  }

  @Test
  void mapsAndLongStringsAreKeysInAnyForm() {
    CoolMap ab = CoolMap.EMPTY.with("a", 1L).with("b", 2L);
    CoolMap ba = CoolMap.EMPTY.with("B", 2.0).with("A", 1L);
    CoolMap map = CoolMap.EMPTY.with(ab, "map").with("x".repeat(300), "text");
    assertThat(map.get(ba)).isEqualTo("map");
    assertThat(map.get(Strings.concat(Strings.of("X".repeat(299)), "x"))).isEqualTo("text");
  }

  /** With buckets searched one by one, this would take some ten billion comparisons. */
  @Test
  void keysOfOneJavaHashAreAsCheapAsAny() {
    List<String> keys = List.of("");
    for (int i = 0; i < 17; i++) {
      keys = keys.stream().flatMap(key -> List.of(key + "an", key + "c0").stream()).toList();
    }
    assertThat(keys.stream().map(String::hashCode).distinct()).hasSize(1);
    CoolMap.Builder builder = CoolMap.builder();
    for (int i = 0; i < keys.size(); i++) {
      builder.put(keys.get(i), (long) i).put(((long) i << 32) | i, "num");
    }
    CoolMap map = builder.build().without(keys.get(7));
    assertThat(map.size()).isEqualTo(2 * keys.size() - 1);
    assertThat(map.get(keys.get(7))).isNull();
    assertThat(map.get(keys.get(100_000))).isEqualTo(100_000L);
  }

  /** If each child rebuilt its parent's index, this would take some ten billion steps. */
  @Test
  void manyVersionsExtendOneBigMap() {
    CoolMap parent = Samples.squares(100_000);
    long total = 0;
    for (long child = 0; child < 100_000; child++) {
      total += parent.with(child, 1L).without("key5").size();
    }
    assertThat(total).isEqualTo(100_000L * 100_000);
    assertThat(parent.get(0L)).isNull();
  }

  @Test
  void aMapThatManyKeysPassThroughKeepsItsOrder() {
    CoolMap map = CoolMap.EMPTY.with("first", 0L);
    for (long n = 0; n < 100_000; n++) {
      map = map.with(n, n).without(n - 2);
    }
    assertThat(map).hasToString("[\"first\" => 0, 99998 => 99998, 99999 => 99999]");
  }
}
