package permafrost.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.value.Container;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.Strings;
import permafrost.value.Values;

/** A map in which world code describes a request, a reply or a route, read with clear errors. */
final class MapReader {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]{1,100}");
  private static final Pattern HEADER_VALUE = Pattern.compile("[ -~]{0,8192}");

  private final String subject;
  private final CoolMap map;

  /** Raises an error, which names {@code subject}, unless the value is a map of these keys. */
  MapReader(String subject, Object value, List<String> keys) {
    if (!(value instanceof CoolMap given)) {
      throw new CoolError(E_ARGTYPE, subject + " must be a map, got " + Values.describe(value));
    }
    this.subject = subject;
    this.map = given;
    for (Object key : given.keys()) {
      if (!Strings.is(key) || !keys.contains(Strings.fold(key.toString()))) {
        String known = String.join(", ", keys);
        throw new CoolError(
            E_RANGE, "%s can have %s, but not %s".formatted(subject, known, Values.describe(key)));
      }
    }
  }

  @Nullable Object get(String key) {
    return map.get(key);
  }

  String text(String key, String ifAbsent) {
    return typed(key, CharSequence.class, "a str", ifAbsent).toString();
  }

  long num(String key, long ifAbsent) {
    return typed(key, Long.class, "a num", ifAbsent);
  }

  double real(String key, double ifAbsent) {
    return typed(key, Number.class, "a num or float", ifAbsent).doubleValue();
  }

  CoolMap map(String key) {
    return typed(key, CoolMap.class, "a map", CoolMap.EMPTY);
  }

  /** The media type of the body, unless another is given: a list or map is sent as JSON. */
  String usualMediaType() {
    return map.get("body") instanceof Container ? "application/json" : "text/plain";
  }

  byte[] body(int maxBytes) {
    Supplier<CoolError> tooLong =
        () ->
            new CoolError(
                E_QUOTA, "the body of %s can have at most %s bytes".formatted(subject, maxBytes));
    String text =
        map.get("body") instanceof Container data
            ? Json.print(data, maxBytes, tooLong)
            : text("body", "");
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > maxBytes) {
      throw tooLong.get();
    }
    return bytes;
  }

  /** The name of a header, in lower case. */
  static String headerName(Object name) {
    if (!Strings.is(name) || !HEADER_NAME.matcher(name.toString()).matches()) {
      throw new CoolError(E_RANGE, Values.describe(name) + " is not the name of a header");
    }
    return Strings.fold(name.toString());
  }

  /** A value that cannot end its header or start another. It may hold a secret. */
  static String headerValue(String name, String value) {
    if (!HEADER_VALUE.matcher(value).matches()) {
      throw new CoolError(
          E_RANGE, "the header " + name + " must be one line of up to 8192 ASCII characters");
    }
    return value.strip();
  }

  CoolError mistake(String key, String wanted) {
    return new CoolError(E_RANGE, "the %s of %s must be %s".formatted(key, subject, wanted));
  }

  private <T> T typed(String key, Class<T> type, String wanted, T ifAbsent) {
    Object value = map.get(key);
    if (value != null && !type.isInstance(value)) {
      String got = Values.describe(value);
      throw new CoolError(
          E_ARGTYPE, "the %s of %s must be %s, got %s".formatted(key, subject, wanted, got));
    }
    return value == null ? ifAbsent : type.cast(value);
  }
}
