package permafrost.embed;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Values;

/** Turns one engine's values into ordinary Java types, and back. */
final class JavaValues {
  private final Bridge bridge;

  JavaValues(Bridge bridge) {
    this.bridge = bridge;
  }

  ScriptObject handle(ObjId id) {
    return new ScriptObject(bridge, id);
  }

  ObjId idOf(ScriptObject object) {
    if (object.bridge != bridge) {
      throw new IllegalArgumentException(object + " belongs to another engine");
    }
    return object.id;
  }

  Object toJava(Object value) {
    if (value instanceof Long) {
      return value;
    } else if (value instanceof ObjId id) {
      return handle(id);
    } else if (value instanceof CoolList list) {
      return list.asList().stream().map(this::toJava).toList();
    } else if (value instanceof CoolMap map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(toJava(key), toJava(element)));
      return Collections.unmodifiableMap(copy);
    }
    return Strings.is(value) ? value.toString() : value;
  }

  /** Any thread may call this. */
  Object toCool(Object value) {
    return toCool(value, 0);
  }

  private Object toCool(@Nullable Object value, int depth) {
    if (value instanceof Long || value instanceof ErrorCode) {
      return value;
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof CharSequence || value instanceof Character) {
      return Strings.of(Styles.render(value.toString(), Styles.Depth.FULL));
    } else if (value instanceof Boolean truth) {
      return Values.of(truth);
    } else if (value instanceof ScriptObject object) {
      return idOf(object);
    } else if (value instanceof Double || value instanceof Float) {
      double real = ((Number) value).doubleValue();
      if (!Double.isFinite(real)) {
        throw new IllegalArgumentException("COOL has no float " + real);
      }
      return real;
    }
    return containerToCool(value instanceof Object[] array ? Arrays.asList(array) : value, depth);
  }

  private Object containerToCool(@Nullable Object value, int depth) {
    if (depth == Values.MAX_DEPTH) {
      throw new IllegalArgumentException("COOL values nest at most " + Values.MAX_DEPTH + " deep");
    } else if (value instanceof Collection<?> elements) {
      return CoolList.of(elements.stream().map(element -> toCool(element, depth + 1)).toArray());
    } else if (value instanceof Map<?, ?> entries) {
      CoolMap.Builder map = CoolMap.builder();
      entries.forEach(
          (key, element) -> map.put(toCool(key, depth + 1), toCool(element, depth + 1)));
      return map.build();
    }
    String type = value == null ? "null" : value.getClass().getName();
    throw new IllegalArgumentException("COOL has no value for " + type);
  }
}
