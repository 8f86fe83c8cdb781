package permafrost.source.files;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.source.Part;
import permafrost.source.Stamp;
import permafrost.value.ObjId;

/**
 * The clause {@code with exported = "TEXT:NAME:STAMP:ORIGIN:ANCESTOR";}. An export cannot write to
 * the store, so each file carries the base of its own merge. The digests of its text and its name
 * tell whether it has been edited since, and whether it is a copy. {@link ExportBases} explains the
 * {@link Lineage}, which is mostly left out.
 */
record Seal(String textDigest, String nameDigest, String stamp, Lineage lineage) {
  /**
   * Where a version of an object comes from.
   *
   * @param origin empty if that is the object's home, the world where it was made
   * @param ancestor otherwise, the stamp of the last version from its home that went into this one
   */
  record Lineage(String origin, String ancestor) {
    static final Lineage HOME = new Lineage("", "");

    boolean isHome() {
      return origin.isEmpty();
    }
  }

  static final String CLAUSE = "exported";

  private static final String OPENING = "with " + CLAUSE + " = \"";
  private static final Pattern DIGESTS = Pattern.compile(OPENING + "([\\w-]{8}):([\\w-]{8}):");
  private static final String BLANK = "--------";

  /** A seal to print with the object; {@link #close} then fills in the digest of the text. */
  static Seal open(ObjId object, String fileName, String stamp, Lineage lineage) {
    return new Seal(
        BLANK, Stamp.digest(fileName), Stamp.fingerprint(identity(object)) + stamp, lineage);
  }

  String close(String text) {
    return text.replace(value(), new Seal(digest(text), nameDigest, stamp, lineage).value());
  }

  static @Nullable Seal parse(Object value) {
    String[] pieces = value.toString().split(":", -1);
    if (pieces.length < 3) {
      return null;
    }
    Lineage lineage = pieces.length < 5 ? Lineage.HOME : new Lineage(pieces[3], pieces[4]);
    return new Seal(pieces[0], pieces[1], pieces[2], lineage);
  }

  String value() {
    String value = String.join(":", textDigest, nameDigest, stamp);
    return lineage.isHome() ? value : String.join(":", value, lineage.origin(), lineage.ancestor());
  }

  /** The stamp of the last version from the object's home that went into this file. */
  String homeStamp(ObjId object) {
    return lineage.isHome()
        ? stamp.substring(Stamp.fingerprint(identity(object)).length())
        : lineage.ancestor();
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
