package permafrost.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Values to and from the JSON that other programs speak. This loses what JSON cannot say: objects,
 * errors and map keys become strings, and booleans become 1 and 0. JSON's null is {@code E_NONE}.
 */
public final class Json {
  // Jackson's table of names seen would be shared by all worlds, and open to colliding keys.
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private Json() {}

  public static String print(Object value) {
    return print(value, Set.of());
  }

  /** A num is written as true or false if it stands under one of these keys, which are folded. */
  public static String print(Object value, Set<String> booleanKeys) {
    return print(value, booleanKeys, new StringWriter());
  }

  /**
   * Raises an error as soon as the text is too long, since it may be many times the value's size.
   */
  public static String print(Object value, int maxLength, Supplier<CoolError> tooLong) {
    StringWriter bounded =
        new StringWriter() {
          @Override
          public void write(char[] chars, int from, int count) {
            if (getBuffer().length() + count > maxLength) {
              throw tooLong.get();
            }
            super.write(chars, from, count);
          }
        };
    return print(value, Set.of(), bounded);
  }

  private static String print(Object value, Set<String> booleanKeys, StringWriter text) {
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(out, value, booleanKeys);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Reads one value, leaving control characters out of its strings. Raises E_RANGE if it can't. */
  public static Object parse(String text) {
    try (JsonParser in = FACTORY.createParser(text)) {
      Object value = read(in, in.nextToken(), 0);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the value");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw new CoolError(ErrorCode.E_RANGE, "a number, key or string in the JSON is too long");
    } catch (JsonProcessingException e) {
      throw new CoolError(ErrorCode.E_RANGE, "not valid JSON" + where(e.getLocation()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String where(@Nullable JsonLocation at) {
    return at == null ? "" : " near line " + at.getLineNr() + ", column " + at.getColumnNr();
  }

  private static void write(JsonGenerator out, Object value, Set<String> booleanKeys)
      throws IOException {
    if (value instanceof Number) {
      out.writeNumber(Literals.text(value));
    } else if (value == ErrorCode.E_NONE) {
      out.writeNull();
    } else if (value instanceof CoolList list) {
      out.writeStartArray();
      for (Object element : list) {
        write(out, element, booleanKeys);
      }
      out.writeEndArray();
    } else if (value instanceof CoolMap map) {
      out.writeStartObject();
      for (long at = map.next(0); at != Trie.END; at = map.next(at + 1)) {
        String key = asText(map.keyAt(at));
        out.writeFieldName(key);
        if (map.valueAt(at) instanceof Long flag && isAmong(booleanKeys, key)) {
          out.writeBoolean(flag != 0);
        } else {
          write(out, map.valueAt(at), booleanKeys);
        }
      }
      out.writeEndObject();
    } else {
      out.writeString(asText(value));
    }
  }

  private static boolean isAmong(Set<String> keys, String key) {
    return !keys.isEmpty() && keys.contains(Strings.fold(key));
  }

  private static String asText(Object value) {
    return Strings.is(value) ? value.toString() : Literals.print(value);
  }

  private static Object read(JsonParser in, @Nullable JsonToken token, int depth)
      throws IOException {
    return switch (Objects.requireNonNullElse(token, JsonToken.NOT_AVAILABLE)) {
      case START_ARRAY -> readList(in, depth);
      case START_OBJECT -> readMap(in, depth);
      case VALUE_STRING -> readString(in);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(in);
      case VALUE_TRUE, VALUE_FALSE -> Values.of(token == JsonToken.VALUE_TRUE);
      case VALUE_NULL -> ErrorCode.E_NONE;
      default -> throw new JsonParseException(in, "a value is missing");
    };
  }

  private static CoolList readList(JsonParser in, int depth) throws IOException {
    Container.checkDepth(depth);
    CoolList.Builder list = CoolList.builder();
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      list.add(read(in, token, depth + 1));
    }
    return list.build();
  }

  private static CoolMap readMap(JsonParser in, int depth) throws IOException {
    Container.checkDepth(depth);
    CoolMap.Builder map = CoolMap.builder();
    while (in.nextToken() == JsonToken.FIELD_NAME) {
      map.put(readString(in), read(in, in.nextToken(), depth + 1));
    }
    return map.build();
  }

  private static Object readString(JsonParser in) throws IOException {
    return Strings.of(Styles.strip(in.getText()));
  }

  private static Object readNumber(JsonParser in) throws IOException {
    JsonParser.NumberType type = in.getNumberType();
    if (type == JsonParser.NumberType.INT || type == JsonParser.NumberType.LONG) {
      return in.getLongValue();
    }
    double real = in.getDoubleValue();
    if (!Double.isFinite(real)) {
      throw new CoolError(ErrorCode.E_RANGE, "a number in the JSON is too big for a float");
    }
    return real;
  }
}
