package permafrost.source.sync;

import org.jspecify.annotations.Nullable;
import permafrost.source.SyncBase;
import permafrost.value.ObjId;

/**
 * What the reply to {@link Operation#READ} says of one declaration.
 *
 * @param object null if the declaration is about none of the owner's objects
 * @param newText "" if the text can stay as it is
 * @param newBase null if the text cannot be brought up to date, as when it has unpushed edits
 */
record ReadAnswer(@Nullable ObjId object, String newText, @Nullable SyncBase newBase) {
  static ReadAnswer decode(Row row) {
    ObjId object = row.text(0).isEmpty() ? null : row.id(0);
    SyncBase newBase = row.text(2).isEmpty() ? null : row.base(2);
    return new ReadAnswer(object, row.text(1), newBase);
  }

  Row encode() {
    return Row.of(
        object == null ? "" : object.id(), newText, newBase == null ? "" : newBase.line());
  }
}
