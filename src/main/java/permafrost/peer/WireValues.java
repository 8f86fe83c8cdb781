package permafrost.peer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Values;
import permafrost.world.WorldName;

/**
 * COOL values as JSON in ASCII, for another world. The store's format would not do: its shared
 * values and patches would let a small message stand for a huge value.
 *
 * <pre>
 * 12   1.0   "text"   [1, 2]   {"map": [key, value, ...]}   {"err": "E_DIV"}
 * {"obj": 12}, which is the sender's   {"obj": 12, "world": "north"}
 * </pre>
 */
final class WireValues {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .build();

  private final JsonParser in;
  private final String sender;
  private final WorldName receiver;

  private WireValues(JsonParser in, String sender, WorldName receiver) {
    this.in = in;
    this.sender = sender;
    this.receiver = receiver;
  }

  static String write(List<Object> values) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      writeAll(out, values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void writeAll(JsonGenerator out, Iterable<Object> values) throws IOException {
    out.writeStartArray();
    for (Object value : values) {
      write(out, value);
    }
    out.writeEndArray();
  }

  private static void write(JsonGenerator out, Object value) throws IOException {
    if (value instanceof Long number) {
      out.writeNumber(number);
    } else if (value instanceof Double real) {
      out.writeNumber(real);
    } else if (value instanceof CharSequence text) {
      out.writeString(text.toString());
    } else if (value instanceof CoolList list) {
      writeAll(out, list);
    } else {
      out.writeStartObject();
      writeTagged(out, value);
      out.writeEndObject();
    }
  }

  private static void writeTagged(JsonGenerator out, Object value) throws IOException {
    if (value instanceof ObjId id) {
      out.writeNumberField("obj", id.number());
      RemoteId remote = id.remote();
      if (remote != null) {
        out.writeStringField("world", remote.world());
      }
    } else if (value instanceof CoolMap map) {
      List<Object> keysAndValues = new ArrayList<>();
      map.forEach((key, element) -> keysAndValues.addAll(List.of(key, element)));
      out.writeFieldName("map");
      writeAll(out, keysAndValues);
    } else {
      out.writeStringField("err", ((ErrorCode) value).name());
    }
  }

  /** Reads an array of values, with each id as the receiver would write it. */
  static List<Object> read(String text, String sender, WorldName receiver) throws Malformed {
    try (JsonParser in = FACTORY.createParser(text)) {
      require(in.nextToken() == JsonToken.START_ARRAY);
      List<Object> values = new WireValues(in, sender, receiver).readElements(0);
      require(in.nextToken() == null);
      return values;
    } catch (IOException | CoolError e) {
      throw notValues();
    }
  }

  private List<Object> readElements(int depth) throws IOException, Malformed {
    if (depth > Values.MAX_DEPTH) {
      throw new Malformed("its values nest more than " + Values.MAX_DEPTH + " deep");
    }
    List<Object> values = new ArrayList<>();
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      values.add(readValue(token, depth));
    }
    return values;
  }

  private Object readValue(@Nullable JsonToken token, int depth) throws IOException, Malformed {
    if (token == JsonToken.VALUE_NUMBER_INT) {
      return in.getLongValue();
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      require(Double.isFinite(in.getDoubleValue()));
      return in.getDoubleValue();
    } else if (token == JsonToken.VALUE_STRING) {
      // Styles may cross, but no other control character.
      return Strings.of(Styles.render(in.getText(), Styles.Depth.FULL));
    } else if (token == JsonToken.START_ARRAY) {
      return CoolList.copyOf(readElements(depth + 1));
    }
    require(token == JsonToken.START_OBJECT);
    Object value =
        switch (String.valueOf(in.nextFieldName())) {
          case "obj" -> readId();
          case "map" -> readMap(depth);
          case "err" -> readError();
          default -> throw notValues();
        };
    require(in.currentToken() == JsonToken.END_OBJECT);
    return value;
  }

  private ObjId readId() throws IOException, Malformed {
    require(in.nextToken() == JsonToken.VALUE_NUMBER_INT);
    long number = in.getLongValue();
    String world = sender;
    if ("world".equals(in.nextFieldName())) {
      world = readLastText();
      require(RemoteId.isWorldName(world));
    }
    return receiver.localized(RemoteId.of(number, world));
  }

  private CoolMap readMap(int depth) throws IOException, Malformed {
    require(in.nextToken() == JsonToken.START_ARRAY);
    List<Object> keysAndValues = readElements(depth + 1);
    require(keysAndValues.size() % 2 == 0);
    CoolMap.Builder map = CoolMap.builder();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    in.nextToken();
    return map.build();
  }

  private ErrorCode readError() throws IOException, Malformed {
    ErrorCode code = ErrorCode.named(readLastText());
    if (code == null) {
      throw notValues();
    }
    return code;
  }

  /** Reads the string of an object's last field, and the token after it. */
  private String readLastText() throws IOException, Malformed {
    require(in.nextToken() == JsonToken.VALUE_STRING);
    String text = in.getText();
    in.nextToken();
    return text;
  }

  private static void require(boolean holds) throws Malformed {
    if (!holds) {
      throw notValues();
    }
  }

  private static Malformed notValues() {
    return new Malformed("it is not a list of values");
  }
}
