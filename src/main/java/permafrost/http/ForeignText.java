package permafrost.http;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.function.Function;
import java.util.function.Predicate;
import permafrost.value.CoolMap;
import permafrost.value.Strings;
import permafrost.value.Styles;

/** Text from the web as COOL values, with nothing in it that could steer a player's terminal. */
final class ForeignText {
  private ForeignText() {}

  static Object of(String text) {
    return Strings.of(Styles.strip(text));
  }

  /** The headers whose lower-case names are shown, with the values of a repeated one joined. */
  static CoolMap headers(
      HttpHeaders headers, Predicate<String> isShown, Function<String, Object> reader) {
    CoolMap.Builder map = CoolMap.builder();
    for (String name : headers.names()) {
      String key = Strings.fold(name);
      if (isShown.test(key)) {
        map.put(of(key), reader.apply(String.join(", ", headers.getAll(name))));
      }
    }
    return map.build();
  }
}
