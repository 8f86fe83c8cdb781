package permafrost.source.sync;

import java.util.regex.Pattern;
import permafrost.source.SyncBase;
import permafrost.value.ObjId;

/**
 * One object in the reply to {@link Operation#LIST}. Its key, design and values compare with those
 * of a {@link SyncBase}.
 *
 * @param fileName what a new file for it is called, or "" if it deserves none
 */
record ListedObject(ObjId id, String key, String design, String values, String fileName) {
  /** With no separator and no leading dot, the name of a new file leads nowhere else. */
  private static final Pattern FILE_NAME = Pattern.compile("\\d[\\w-]{0,100}\\.cool");

  static ListedObject tooBig(ObjId id) {
    return new ListedObject(id, id.toString(), "", "", "");
  }

  static ListedObject decode(Row row) {
    var object = new ListedObject(row.id(0), row.text(1), row.text(2), row.text(3), row.text(4));
    if (object.deservesFile() && !FILE_NAME.matcher(object.fileName).matches()) {
      throw SyncFailure.malformed();
    }
    return object;
  }

  Row encode() {
    return Row.of(id.id(), key, design, values, fileName);
  }

  boolean isTooBig() {
    return design.isEmpty();
  }

  boolean deservesFile() {
    return !fileName.isEmpty();
  }
}
