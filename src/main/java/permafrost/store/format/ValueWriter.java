package permafrost.store.format;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Delta;
import permafrost.value.ErrorCode;
import permafrost.value.LongString;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Values;

/**
 * Writes COOL values as JSON, exactly.
 *
 * <p>A value that is held in many places costs memory once, and must not cost the disk, or the heap
 * that loads it, much more. So a big value that comes by a second time is given a number, and is
 * written as that number from then on. One that comes only once stays plain, for people to read.
 */
public final class ValueWriter {
  /** Below this size, a value is always written whole and in place. */
  static final int BIG = 256;

  /** Beyond this many big values, the writer starts afresh, and some are written once more. */
  private static final int MAX_REMEMBERED = 1 << 17;

  private final JsonGenerator json;

  /**
   * The identity hashes of the big values that have come by. The values themselves are not kept,
   * since many are built only to be written. A false match just numbers one that needed no number.
   */
  private Set<Integer> seen = new HashSet<>();

  private IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private int lastNumber;

  public ValueWriter(JsonGenerator json) {
    this.json = json;
  }

  JsonGenerator json() {
    return json;
  }

  /** Whether nothing need be written. It may say no for big values, which are slow to compare. */
  static boolean isUnchanged(Object before, Object after) {
    return before == after || (Values.size(after) < BIG && Values.same(before, after));
  }

  /** Makes what is written from now on stand without what was written before. */
  public void forget() {
    if (!seen.isEmpty()) {
      seen = new HashSet<>();
      numbers = new IdentityHashMap<>();
      lastNumber = 0;
    }
  }

  /** Writes a value that replaces another: as the steps between them, if those are shorter. */
  void writeChange(@Nullable Object before, Object after) throws IOException {
    CoolList steps = before == null ? null : Delta.between(before, after);
    if (steps == null) {
      write(after);
    } else {
      writePatch(steps);
    }
  }

  void writePatch(CoolList steps) throws IOException {
    json.writeStartObject();
    json.writeFieldName("patch");
    write(steps);
    json.writeEndObject();
  }

  void write(Object value) throws IOException {
    if (Values.size(value) < BIG || isFirstSight(value)) {
      writeWhole(value);
      return;
    }
    json.writeStartObject();
    Integer number = numbers.get(value);
    if (number == null) {
      numbers.put(value, ++lastNumber);
      json.writeNumberField("shared", lastNumber);
      json.writeFieldName("value");
      writeWhole(value);
    } else {
      json.writeNumberField("same", number);
    }
    json.writeEndObject();
  }

  private boolean isFirstSight(Object value) {
    if (seen.size() == MAX_REMEMBERED) {
      seen.clear();
      numbers.clear();
    }
    return seen.add(System.identityHashCode(value));
  }

  private void writeWhole(Object value) throws IOException {
    if (value instanceof Long number) {
      json.writeNumber(number);
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof ObjId object) {
      json.writeStartObject();
      json.writeNumberField("obj", object.number());
      RemoteId remote = object.remote();
      if (remote != null) {
        json.writeStringField("world", remote.world());
      }
      json.writeEndObject();
    } else if (value instanceof CoolList list) {
      writeList(list);
    } else if (value instanceof CoolMap map) {
      writeMap(map);
    } else if (value instanceof Double real) {
      json.writeNumber(real);
    } else if (value instanceof LongString text) {
      // Unlike toString(), this does not leave a second copy of the text in the value.
      json.writeString(text.subSequence(0, text.length()));
    } else {
      json.writeStartObject();
      json.writeStringField("err", ((ErrorCode) value).name());
      json.writeEndObject();
    }
  }

  private void writeList(CoolList list) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < list.size(); i++) {
      write(list.get(i));
    }
    json.writeEndArray();
  }

  private void writeMap(CoolMap map) throws IOException {
    CoolList keys = map.keys();
    CoolList values = map.values();
    json.writeStartObject();
    json.writeArrayFieldStart("map");
    for (int i = 0; i < keys.size(); i++) {
      json.writeStartArray();
      write(keys.get(i));
      write(values.get(i));
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
