package permafrost.http;

import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import permafrost.net.client.ClientRequest;
import permafrost.net.client.Url;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.CoolMap;
import permafrost.value.Strings;

/**
 * Reads the argument of one {@code http_request}, and fills in its secrets. A secret is named by a
 * map and never by a mark in text, so nothing that a player types can call for one.
 */
final class RequestReader {
  private static final List<String> KEYS = List.of("url", "method", "headers", "body", "timeout");
  private static final List<String> METHODS =
      List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

  /** These say where a request goes, or how it and its reply are framed. */
  private static final Set<String> SERVERS_OWN_HEADERS =
      Set.of(
          "host",
          "connection",
          "content-length",
          "transfer-encoding",
          "te",
          "trailer",
          "upgrade",
          "expect",
          "accept-encoding");

  private static final int MAX_HEADERS = 50;
  private static final int MAX_PIECES = 20;

  private final MapReader fields;
  private final Function<String, Secret> secretNamed;
  private final Set<Secret> used = new LinkedHashSet<>();

  /** {@code secretNamed} raises an error for a secret that the caller cannot have. */
  RequestReader(CoolMap request, Function<String, Secret> secretNamed) {
    this.fields = new MapReader("a request", request, KEYS);
    this.secretNamed = secretNamed;
  }

  ClientRequest read(int maxBodyBytes) {
    Object address = fields.get("url");
    if (address == null) {
      throw fields.mistake("url", "given");
    }
    Url url = Url.parse(filledIn(address));
    HttpHeaders headers = headers();
    used.forEach(secret -> secret.requireFor(url));
    return new ClientRequest(method(), url, headers, fields.body(maxBodyBytes), !used.isEmpty());
  }

  /** The secrets in what was {@link #read}. */
  List<Secret> secrets() {
    return List.copyOf(used);
  }

  Duration timeout(Duration longest) {
    double seconds = fields.real("timeout", Double.MAX_VALUE);
    if (seconds <= 0) {
      throw fields.mistake("timeout", "above 0");
    }
    return Duration.ofMillis(Math.min((long) Math.ceil(seconds * 1000), longest.toMillis()));
  }

  private HttpMethod method() {
    String usual = fields.get("body") == null ? "GET" : "POST";
    String name = fields.text("method", usual).toUpperCase(Locale.ROOT);
    if (!METHODS.contains(name)) {
      throw fields.mistake("method", "one of " + String.join(", ", METHODS));
    }
    return HttpMethod.valueOf(name);
  }

  private HttpHeaders headers() {
    CoolMap given = fields.map("headers");
    if (given.size() > MAX_HEADERS) {
      throw new CoolError(E_QUOTA, "a request can have at most " + MAX_HEADERS + " headers");
    }
    HttpHeaders headers = new DefaultHttpHeaders();
    if (fields.get("body") != null) {
      headers.set(HttpHeaderNames.CONTENT_TYPE, fields.usualMediaType() + "; charset=utf-8");
    }
    given.forEach(
        (key, value) -> {
          String name = MapReader.headerName(key);
          if (SERVERS_OWN_HEADERS.contains(name)) {
            throw new CoolError(E_RANGE, "only the server can set the header " + name);
          }
          headers.set(name, MapReader.headerValue(name, filledIn(value)));
        });
    return headers;
  }

  /** The text of one piece, or of a list of them. */
  private String filledIn(Object value) {
    CoolList pieces = value instanceof CoolList list ? list : CoolList.of(value);
    if (pieces.size() > MAX_PIECES) {
      throw new CoolError(E_QUOTA, "a URL or header can have at most " + MAX_PIECES + " pieces");
    }
    StringBuilder text = new StringBuilder();
    pieces.forEach(piece -> text.append(textOf(piece)));
    return text.toString();
  }

  private String textOf(Object piece) {
    if (Strings.is(piece)) {
      return piece.toString();
    }
    Object name = piece instanceof CoolMap map && map.size() == 1 ? map.get("secret") : null;
    if (name == null || !Strings.is(name)) {
      throw new CoolError(
          E_ARGTYPE, "a URL or header must be a str, [\"secret\" => NAME], or a list of those");
    }
    Secret secret = secretNamed.apply(Strings.fold(name.toString()));
    used.add(secret);
    return secret.value();
  }
}
