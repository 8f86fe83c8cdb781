package permafrost.source.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.source.Stamp;
import permafrost.value.ObjId;

/**
 * The comment on the first line of an exported YAML file. It names the object, since ids need not
 * be unique, and its digest tells whether the rest has been edited since.
 */
public record ExportHeader(ObjId object, String id, String path, boolean isEdited) {
  private static final Pattern LINE =
      Pattern.compile(
          "# Exported from #(\\d{1,16}), id ((?:[\\w.*+-]|%[0-9A-F]{2})++), as ([a-z0-9_/-]+\\.yml) \\(([\\w-]+)\\)\\. *\n");

  static String add(ObjId object, Origin origin, String body) {
    String id = URLEncoder.encode(origin.id(), UTF_8);
    return "# Exported from %s, id %s, as %s (%s).\n%s"
        .formatted(object, id, origin.path(), Stamp.digest(body), body);
  }

  public static @Nullable ExportHeader of(String text) {
    Matcher line = LINE.matcher(text);
    if (!line.lookingAt()) {
      return null;
    }
    boolean isEdited = !Stamp.digest(body(text)).equals(line.group(4));
    return new ExportHeader(
        new ObjId(Long.parseLong(line.group(1))),
        URLDecoder.decode(line.group(2), UTF_8),
        line.group(3),
        isEdited);
  }

  /** The text without any header. */
  static String body(String text) {
    Matcher line = LINE.matcher(text);
    return line.lookingAt() ? text.substring(line.end()) : text;
  }
}
