package permafrost.builtin;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Slice;
import permafrost.world.WorldObject;

/** Makes the maps and lists with which built-ins describe things, and charges for them. */
final class Description {
  private final Slice slice;
  private final CoolMap.Builder fields = CoolMap.builder();

  Description(Slice slice) {
    this.slice = slice;
  }

  /** Adds a field. A boolean or an int becomes a num. */
  Description put(String name, Object value) {
    slice.charge(Ticks.DESCRIPTION_FIELD);
    fields.put(name, valueOf(value));
    return this;
  }

  CoolMap build() {
    return fields.build();
  }

  static <T> CoolList list(Slice slice, Collection<T> things, Function<T, Object> describe) {
    slice.charge(Ticks.START_LISTING + things.size());
    CoolList.Builder list = CoolList.builder();
    for (T thing : things) {
      list.add(valueOf(describe.apply(thing)));
    }
    return list.build();
  }

  static CoolList objects(Slice slice, List<WorldObject> objects) {
    return list(slice, objects, object -> object);
  }

  private static Object valueOf(Object field) {
    if (field instanceof Boolean truth) {
      return Values.of(truth);
    } else if (field instanceof Integer number) {
      return number.longValue();
    }
    return field instanceof String text ? Strings.of(text) : field;
  }
}
