package permafrost.store;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import permafrost.value.Values;
import permafrost.world.Storable;
import permafrost.world.Table;

/** Writes and reads the rows of tables. A record with no row removes its key. */
final class Rows {
  private Rows() {}

  static boolean isUnchanged(@Nullable Object before, @Nullable Object after) {
    return before != null && after != null && ValueWriter.isUnchanged(before, after);
  }

  static void writeFields(
      JsonGenerator json,
      ValueWriter values,
      String table,
      Object key,
      @Nullable Object before,
      @Nullable Object after)
      throws IOException {
    json.writeStringField("table", table);
    json.writeFieldName("key");
    values.write(key);
    if (after != null) {
      Object value = Storable.valueOf(after);
      // The old row's value has to be built anew, which only a big row repays.
      boolean isBig = Values.size(value) >= ValueWriter.BIG;
      json.writeFieldName("row");
      values.writeChange(before != null && isBig ? Storable.valueOf(before) : null, value);
    }
  }

  /** Reads the fields after the table's name. */
  static void readFields(LineReader in, ValueReader values, Table table) throws IOException {
    in.field("key");
    Object read = values.read();
    Object key = read instanceof Long ? read : read.toString();
    table.restore(key, in.has("row") ? values.readChange(table.get(key)) : null);
  }
}
