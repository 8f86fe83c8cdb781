package permafrost.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.value.ErrorCode.E_ARGTYPE;
import static permafrost.value.ErrorCode.E_RANGE;

import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.net.web.PageReply;
import permafrost.net.web.PageRequest;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Strings;

/** What a handler is given, and what it may answer. */
final class PageFormat {
  private static final List<String> REPLY_KEYS = List.of("status", "type", "body", "headers");
  private static final int MAX_FIELDS = 1000;

  /** The parts of a multipart reply have headers of their own, which could lift the sandbox. */
  private static final Pattern MEDIA_TYPE =
      Pattern.compile("(?i)((?!multipart/)[\\w.+-]{1,40}/[\\w.+-]{1,80})(?: *; *charset=utf-8)?");

  /** A visitor's credentials and her address are not the handler's to know. */
  private static final Set<String> HIDDEN_HEADERS =
      Set.of(
          "cookie",
          "authorization",
          "proxy-authorization",
          "forwarded",
          "x-forwarded-for",
          "x-real-ip");

  /** Any other could change how the browser treats the web client, whose origin a page shares. */
  private static final List<String> REPLY_HEADERS =
      List.of(
          "access-control-allow-headers",
          "access-control-allow-methods",
          "access-control-allow-origin",
          "allow",
          "cache-control",
          "content-disposition",
          "content-language",
          "etag",
          "location",
          "retry-after");

  private PageFormat() {}

  /**
   * The argument of a handler.
   *
   * @param rest what follows the route's name in the URL
   * @throws IllegalArgumentException if the URL has a broken % escape
   */
  static CoolMap request(PageRequest request, Route route, String rest) {
    HttpRequest head = request.head();
    String body = new String(request.body(), HttpUtil.getCharset(head, UTF_8));
    QueryStringDecoder url = decoder(rest, /* hasPath= */ true);
    boolean isForm =
        HttpHeaderValues.APPLICATION_X_WWW_FORM_URLENCODED.contentEqualsIgnoreCase(
            HttpUtil.getMimeType(head));
    CoolMap headers =
        ForeignText.headers(
            head.headers(),
            name -> !HIDDEN_HEADERS.contains(name) && !name.equals(route.header()),
            ForeignText::of);
    return CoolMap.builder()
        .put("method", ForeignText.of(head.method().name()))
        .put("path", ForeignText.of(url.path()))
        .put("query", fieldsOf(url))
        .put("headers", headers)
        .put("body", ForeignText.of(body))
        .put("form", isForm ? formOf(body) : CoolMap.EMPTY)
        .build();
  }

  /** Tools such as curl call any body a form, so one that is not still reaches the handler. */
  private static CoolMap formOf(String body) {
    try {
      return fieldsOf(decoder(body, /* hasPath= */ false));
    } catch (IllegalArgumentException notAForm) {
      return CoolMap.EMPTY;
    }
  }

  private static QueryStringDecoder decoder(String text, boolean hasPath) {
    return QueryStringDecoder.builder()
        .hasPath(hasPath)
        .maxParams(MAX_FIELDS)
        .semicolonIsNormalChar(true)
        .build(text);
  }

  private static CoolMap fieldsOf(QueryStringDecoder decoder) {
    CoolMap.Builder fields = CoolMap.builder();
    decoder
        .parameters()
        .forEach((name, values) -> fields.put(ForeignText.of(name), ForeignText.of(values.get(0))));
    return fields.build();
  }

  /** Reads a handler's result, or raises an error that names {@code subject}. */
  static PageReply reply(String subject, Object result, int maxBodyBytes) {
    MapReader fields = new MapReader(subject, result, REPLY_KEYS);
    long status = fields.num("status", 200);
    if (status < 200 || status > 599) {
      throw fields.mistake("status", "from 200 to 599");
    }
    Matcher type = MEDIA_TYPE.matcher(fields.text("type", fields.usualMediaType()));
    if (!type.matches()) {
      throw fields.mistake("type", "one such as text/html");
    }
    return new PageReply(
        HttpResponseStatus.valueOf((int) status),
        type.group(1),
        replyHeaders(fields.map("headers")),
        fields.body(maxBodyBytes));
  }

  private static Map<String, String> replyHeaders(CoolMap given) {
    Map<String, String> headers = new HashMap<>();
    given.forEach(
        (key, value) -> {
          String name = MapReader.headerName(key);
          if (!REPLY_HEADERS.contains(name)) {
            String known = String.join(", ", REPLY_HEADERS);
            throw new CoolError(E_RANGE, "a page cannot set " + name + ", only " + known);
          } else if (!Strings.is(value)) {
            throw new CoolError(E_ARGTYPE, "the header " + name + " must be a str");
          }
          headers.put(name, MapReader.headerValue(name, value.toString()));
        });
    return headers;
  }
}
