package permafrost.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.value.ErrorCode.E_ARGTYPE;

import java.net.URLEncoder;
import java.util.StringJoiner;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Literals;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.vm.Builtin;
import permafrost.vm.Slice;

/** Built-ins that make any text safe to put into a web page or a URL. */
public final class EscapeBuiltins {
  private EscapeBuiltins() {}

  @Builtin(
      doc =
          """
          Returns `text` without its styles, and written so that it stays text in HTML: between
          tags, or in a quoted attribute.
          > html_escape("<b>Tom & 'Jo'</b>") => "&lt;b&gt;Tom &amp; &#39;Jo&#39;&lt;/b&gt;"
          """)
  public static String htmlEscape(Slice slice, String text) {
    slice.charge(text.length());
    String escaped =
        Styles.strip(text)
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\"", "&quot;")
            .replace("'", "&#39;");
    slice.reserve(escaped.length());
    slice.chargeText(escaped.length());
    return escaped;
  }

  @Builtin(
      doc =
          """
          Returns `value` without its styles, and written so that it stays one part of a URL's path
          or query. A map becomes a whole query or form. Its keys and values are strs or nums.
          > url_encode("café & co/1") => "caf%C3%A9%20%26%20co%2F1"
          > url_encode(["q" => "a=b", "page" => 2]) => "q=a%3Db&page=2"
          """)
  public static String urlEncode(Slice slice, Object value) {
    if (!(value instanceof CoolMap fields)) {
      return encodePart(slice, value);
    }
    StringJoiner query = new StringJoiner("&");
    fields.forEach(
        (key, each) -> query.add(encodePart(slice, key) + "=" + encodePart(slice, each)));
    slice.reserve(query.length());
    return query.toString();
  }

  private static String encodePart(Slice slice, Object value) {
    if (!Strings.is(value) && !(value instanceof Number)) {
      throw new CoolError(
          E_ARGTYPE,
          "url_encode: needs a str, a number or a map of those, got " + Values.describe(value));
    }
    String text = Literals.text(value);
    slice.charge(Ticks.NEW_STRING + (long) Ticks.URL_CHARACTER * text.length());
    // A plus means a space only in a query.
    String encoded = URLEncoder.encode(Styles.strip(text), UTF_8).replace("+", "%20");
    slice.reserve(encoded.length());
    return encoded;
  }
}
