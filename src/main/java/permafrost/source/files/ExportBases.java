package permafrost.source.files;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import permafrost.source.Merge;
import permafrost.source.Stamp;
import permafrost.value.ObjId;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * What a world remembers of the exported files that it has imported, and so which base the next one
 * is merged against.
 *
 * <p>A file that this world exported is its own base: where it differs from the world and has not
 * been edited, the world has moved on. A file from another world, such as a colleague's clone, is
 * news, and is compared with the last one imported. The <i>origin</i> in a seal tells the two
 * apart. It is empty in the world where an object was made; a world that adopted the object from a
 * file signs it with a random name, but only once it has changed there, so that exporting what was
 * just imported gives the same files.
 *
 * <p>An object's home remembers none of its exports, so a changed file that comes back to it also
 * carries an <i>ancestor</i>: the version that left.
 */
final class ExportBases {
  private static final String WORLD_NAME = "name";

  /**
   * The last file imported for an object. It is stored as one string, since there may be millions.
   *
   * @param fileDigest of its text, or empty if some of it was in conflict
   * @param origin what to export for as long as the object is just as that file had it
   * @param ancestor the file's {@link Seal#homeStamp}, which is not stored if it is just the stamp
   */
  private record Row(
      String sealDigest,
      String stamp,
      String fileDigest,
      boolean isAdopted,
      String origin,
      String ancestor) {
    static Row parse(String text) {
      String[] pieces = text.split(":", -1);
      String ancestor = pieces.length > 5 ? pieces[5] : pieces[1];
      return new Row(pieces[0], pieces[1], pieces[2], !pieces[3].isEmpty(), pieces[4], ancestor);
    }

    String text() {
      String text =
          String.join(":", sealDigest, stamp, fileDigest, isAdopted ? "adopted" : "", origin);
      return ancestor.equals(stamp) ? text : text + ":" + ancestor;
    }
  }

  private final Table table;

  ExportBases(World world) {
    table = world.table("exported_source");
  }

  Merge.Base of(ObjId object, Seal seal) {
    Row row = row(object);
    Stamp original = new Stamp(seal.stamp());
    if (isOwnBase(row, seal)) {
      return new Merge.Base(original, Stamp.NONE, true);
    }
    String ancestor = seal.homeStamp(object);
    if (row == null
        || (!row.isAdopted() && !seal.lineage().isHome() && !row.ancestor().equals(ancestor))) {
      return new Merge.Base(new Stamp(ancestor), original, true);
    }
    return new Merge.Base(new Stamp(row.stamp()), original, true);
  }

  /** Whether this world wrote the seal, and has not imported the file since. */
  private boolean isOwnBase(@Nullable Row row, Seal seal) {
    return seal.lineage().origin().equals(ownOrigin(row))
        && (row == null || !row.sealDigest().equals(seal.textDigest()));
  }

  /** Whether importing this file, if it has not been edited, leaves anything to remember. */
  boolean isNews(ObjId object, Seal seal) {
    return !isOwnBase(row(object), seal);
  }

  void record(ObjId object, Seal seal, String stamp, String fileDigest, boolean isAdopted) {
    Row old = row(object);
    if (isAdopted && table.get(WORLD_NAME) == null) {
      table.put(WORLD_NAME, Stamp.digest(UUID.randomUUID().toString()));
    }
    boolean adopted = isAdopted || (old != null && old.isAdopted());
    // An edit that an adopting world passes on is news to the world that wrote the seal.
    boolean isEdited = !fileDigest.equals(seal.textDigest());
    String origin = isEdited ? Stamp.digest(stamp) : seal.lineage().origin();
    // A version that was in conflict has not gone into this world's.
    String earlier = old == null ? stamp : old.ancestor();
    String ancestor = fileDigest.isEmpty() ? earlier : seal.homeStamp(object);
    Row row =
        new Row(seal.textDigest(), stamp, fileDigest, adopted, adopted ? origin : "", ancestor);
    if (!row.equals(old)) {
      table.put(object.id(), row.text());
    }
  }

  /** The lineage to export an object with, now that it has this stamp. */
  Seal.Lineage lineage(ObjId object, String stamp) {
    Row row = row(object);
    if (row == null) {
      return Seal.Lineage.HOME;
    }
    return new Seal.Lineage(
        row.stamp().equals(stamp) ? row.origin() : ownOrigin(row), row.ancestor());
  }

  private String ownOrigin(@Nullable Row row) {
    return row != null && row.isAdopted() ? String.valueOf(table.get(WORLD_NAME)) : "";
  }

  /** Whether an edited file with this digest was imported in full. */
  boolean holdsEdits(ObjId object, String fileDigest) {
    Row row = row(object);
    return row != null && row.fileDigest().equals(fileDigest);
  }

  private @Nullable Row row(ObjId object) {
    Object text = table.get(object.id());
    return text == null ? null : Row.parse(text.toString());
  }
}
