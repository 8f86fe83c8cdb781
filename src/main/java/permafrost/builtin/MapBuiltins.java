package permafrost.builtin;

import java.util.Objects;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Borrowed;
import permafrost.vm.Builtin;
import permafrost.vm.Containers;
import permafrost.vm.EditsFirst;
import permafrost.vm.Slice;

/** Maps. Keys keep the order in which they were added, and match as {@code ==} does. */
public final class MapBuiltins {
  private MapBuiltins() {}

  @Builtin(
      doc =
          """
      Returns the map's keys, oldest first.
      > keys(["b" => 1, "a" => 2]) => {"b", "a"}
      """)
  public static CoolList keys(Slice slice, CoolMap map) {
    slice.charge(2L * map.size());
    return map.keys();
  }

  @Builtin(
      doc =
          """
      Returns the map's values, in the order of its keys.
      > values(["b" => 1, "a" => 2]) => {1, 2}
      """)
  public static CoolList values(Slice slice, CoolMap map) {
    slice.charge(2L * map.size());
    return map.values();
  }

  @Builtin(
      doc =
          """
      Returns whether the map has the key.
      > has_key(["north" => #3], "North") => 1
      """)
  public static boolean hasKey(Slice slice, CoolMap map, Object key) {
    Costs.chargeKey(slice, key);
    return map.get(key) != null;
  }

  @Builtin(
      doc =
          """
      Returns the value for the key, or `fallback` if the map lacks it.
      > map_get(["gold" => 5], "silver", 0) => 0
      > map_get(["gold" => 5], "gold", 0) => 5
      """)
  public static Object mapGet(Slice slice, @Borrowed CoolMap map, Object key, Object fallback) {
    Costs.chargeKey(slice, key);
    return Objects.requireNonNullElse(map.get(key), fallback);
  }

  @Builtin(
      doc =
          """
      Returns the map without the key, which need not be there.
      > map_delete(["a" => 1, "b" => 2], "a") => ["b" => 2]
      """)
  @EditsFirst
  public static CoolMap mapDelete(Slice slice, CoolMap map, Object key) {
    Costs.chargeKey(slice, key);
    slice.charge(Ticks.CHANGE_ELEMENT);
    Containers.chargeIfShallower(slice, map, 0);
    return map.editWithout(key);
  }

  @Builtin(
      doc =
          """
      Returns the map with all the keys and values of `changes` put into it.
      > map_merge(["a" => 1, "b" => 2], ["c" => 3, "a" => 9]) => ["a" => 9, "b" => 2, "c" => 3]
      """)
  public static CoolMap mapMerge(Slice slice, CoolMap map, CoolMap changes) {
    CoolMap.Builder merged = map.toBuilder();
    changes.forEach(
        (key, value) -> {
          Costs.chargeKey(slice, key);
          slice.charge(Ticks.CHANGE_ELEMENT);
          Containers.chargeIfShallower(slice, map, Values.depth(value));
          merged.put(key, value);
        });
    return merged.build();
  }
}
