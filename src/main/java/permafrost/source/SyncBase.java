package permafrost.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.TeamName;

/**
 * The merge base of one declaration in a folder that is pulled and pushed: what the declaration
 * said when it last went either way. The folder keeps it, so each clone has its own.
 *
 * @param key the declaration's header, in lower case
 * @param design see {@link FileView#design}
 * @param values see {@link FileView#values}
 * @param textDigest of the declaration's text, or empty if the world did not take all of it
 * @param wasPulled whether a pull wrote that text, and no person
 */
public record SyncBase(
    String key,
    ObjId object,
    String fingerprints,
    String design,
    String values,
    String textDigest,
    boolean wasPulled) {
  private static final String KEY = "[$#]\\w[\\w.]{0,200}";
  private static final Pattern LINE =
      Pattern.compile(
          "(" + KEY + ") #(\\d{1,16}) (pulled|pushed) ([\\w-]*):([\\w-]*):([\\w-]*):([\\w-]*)");

  /** The key of a declaration with this header. */
  public static String keyOf(Expr header) {
    return header instanceof Expr.SystemName system
        ? Strings.fold(TeamName.spell(system.name().text()))
        : String.valueOf(ObjectOutline.literal(header));
  }

  /** Whether a base can have this key, which is then fit to be a file's name. */
  public static boolean isKey(String text) {
    return text.matches(KEY);
  }

  /** Null for a line that is none, such as a mark that git left. */
  public static @Nullable SyncBase parse(String line) {
    Matcher found = LINE.matcher(line);
    if (!found.matches()) {
      return null;
    }
    ObjId object = new ObjId(Long.parseLong(found.group(2)));
    boolean wasPulled = found.group(3).equals("pulled");
    return new SyncBase(
        found.group(1),
        object,
        found.group(7),
        found.group(5),
        found.group(6),
        found.group(4),
        wasPulled);
  }

  public String line() {
    String digests = String.join(":", textDigest, design, values, fingerprints);
    return String.join(" ", key, object.toString(), wasPulled ? "pulled" : "pushed", digests);
  }

  public SyncBase forText(String digest, boolean isPulled) {
    return new SyncBase(key, object, fingerprints, design, values, digest, isPulled);
  }
}
