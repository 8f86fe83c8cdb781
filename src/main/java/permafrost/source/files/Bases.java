package permafrost.source.files;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import permafrost.source.Merge;
import permafrost.source.Stamp;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.Table;
import permafrost.world.World;

/**
 * What was last imported for each object. The bundled source, files written by hand and exported
 * files each have their own table, so that a short file about one of the core's objects is never
 * taken for a whole version of it with much removed.
 */
final class Bases {
  private static final String VERSION = "version";

  /** A stamp for each id, an object for each {@code $name} of the core, and the core's version. */
  private final Table bundled;

  /** A stamp for each id. */
  private final Table written;

  /**
   * A stamp for each id that the last core was in conflict over: the object as that core had it.
   */
  private final Table offered;

  private final ExportBases exported;

  Bases(World world) {
    bundled = world.table("bundled_source");
    written = world.table("written_source");
    offered = world.table("offered_source");
    exported = new ExportBases(world);
  }

  /** An admin who has settled a conflict by taking the core's side has made no edit of her own. */
  Merge.Base ofBundled(ObjId object) {
    return new Merge.Base(stamp(bundled, object), stamp(offered, object), true);
  }

  /** Any number of files may add to {@code #0}, so none removes anything from it. */
  Merge.Base ofWritten(ObjId object) {
    Stamp shipped = stamp(bundled, object);
    return written.get(object.id()) == null
        ? new Merge.Base(shipped, Stamp.NONE, false)
        : new Merge.Base(stamp(written, object), shipped, object.id() != 0);
  }

  ExportBases exported() {
    return exported;
  }

  boolean isBundled(ObjId object) {
    return bundled.get(object.id()) != null;
  }

  boolean isKnown(ObjId object) {
    return isBundled(object) || written.get(object.id()) != null;
  }

  void setBundled(ObjId object, String stamp) {
    put(bundled, object.id(), stamp);
  }

  void setOffered(ObjId object, @Nullable String stamp) {
    if (stamp == null) {
      offered.remove(object.id());
    } else {
      put(offered, object.id(), stamp);
    }
  }

  void setWritten(ObjId object, String stamp) {
    boolean addsUp = object.id() == 0;
    put(
        written,
        object.id(),
        addsUp ? stamp(written, object).overlaidWith(new Stamp(stamp)) : stamp);
  }

  /** The object that the core made under a name, whatever that name has come to mean. */
  @Nullable ObjId coreObject(String key) {
    return (ObjId) bundled.get("$" + key);
  }

  void setCoreObject(String key, ObjId object) {
    put(bundled, "$" + key, object);
  }

  /** Empty if this world has no core. */
  String coreVersion() {
    Object version = bundled.get(VERSION);
    return version == null ? "" : version.toString();
  }

  void setCoreVersion(String version) {
    put(bundled, VERSION, version);
  }

  /** All that is known of the bundled source, so that an exported world can still be upgraded. */
  CoolMap saveBundled() {
    CoolMap.Builder rows = CoolMap.builder();
    bundled.rows().entrySet().stream()
        .sorted(Comparator.comparing(row -> row.getKey().toString()))
        .forEach(row -> rows.put(row.getKey(), row.getValue()));
    return rows.build();
  }

  void restoreBundled(CoolMap rows) {
    rows.forEach(
        (key, row) -> {
          if (key instanceof Long || VERSION.equals(key)) {
            put(bundled, key, row.toString());
          } else if (row instanceof ObjId) {
            put(bundled, key.toString(), row);
          }
        });
  }

  private static Stamp stamp(Table table, ObjId object) {
    Object text = table.get(object.id());
    return text == null ? Stamp.NONE : new Stamp(text.toString());
  }

  private static void put(Table table, Object key, Object row) {
    if (!row.equals(table.get(key))) {
      table.put(key, row);
    }
  }
}
