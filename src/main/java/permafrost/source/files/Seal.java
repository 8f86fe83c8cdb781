package permafrost.source.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.source.Part;
import permafrost.source.Stamp;
import permafrost.value.ObjId;

/**
 * The clause {@code with exported = "TEXT:NAME:STAMP:ORIGIN";}. An export cannot write to the
 * store, so each file carries the base of its own merge. The digests of its text and its name tell
 * whether it has been edited since, and whether it is a copy. {@link ExportBases} explains the
 * origin, which is mostly left out.
 */
record Seal(String textDigest, String nameDigest, String stamp, String origin) {
  static final String CLAUSE = "exported";

  private static final String OPENING = "with " + CLAUSE + " = \"";
  private static final Pattern DIGESTS = Pattern.compile(OPENING + "([\\w-]{8}):([\\w-]{8}):");
  private static final String BLANK = "--------";

  /** A seal to print with the object; {@link #close} then fills in the digest of the text. */
  static Seal open(ObjId object, String fileName, String stamp, String origin) {
    return new Seal(
        BLANK, Stamp.digest(fileName), Stamp.fingerprint(identity(object)) + stamp, origin);
  }

  String close(String text) {
    return text.replace(value(), new Seal(digest(text), nameDigest, stamp, origin).value());
  }

  static @Nullable Seal parse(Object value) {
    String[] pieces = value.toString().split(":", -1);
    String origin = pieces.length > 3 ? pieces[3] : "";
    return pieces.length < 3 ? null : new Seal(pieces[0], pieces[1], pieces[2], origin);
  }

  String value() {
    return textDigest + ":" + nameDigest + ":" + stamp + (origin.isEmpty() ? "" : ":" + origin);
  }

  /** False where a file was copied and given another object's number or name. */
  boolean isFor(ObjId object) {
    return stamp.startsWith(Stamp.fingerprint(identity(object)));
  }

  private static Part identity(ObjId object) {
    return new Part.Fact("id", object.id());
  }

  /** The digest of a file's text, which leaves out the place where it is written. */
  static String digest(String text) {
    return Stamp.digest(DIGESTS.matcher(text).replaceAll(""));
  }

  /** The digest that an export gave this text, or null if none wrote it under this name. */
  static @Nullable String exportedDigest(String text, String fileName) {
    String nameDigest = Stamp.digest(fileName);
    String actual = digest(text);
    String recorded = null;
    // A comment or a string can look like a seal, but it cannot hold the digest of the whole.
    for (Matcher seal = DIGESTS.matcher(text); !actual.equals(recorded) && seal.find(); ) {
      recorded = seal.group(2).equals(nameDigest) ? seal.group(1) : recorded;
    }
    return recorded;
  }
}
