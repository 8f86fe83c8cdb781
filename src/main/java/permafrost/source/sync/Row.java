package permafrost.source.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import permafrost.source.SyncBase;
import permafrost.value.ObjId;

/**
 * Some texts of a request or a reply, which is a JSON array of such arrays. Asking for what a row
 * lacks throws a {@link SyncFailure}, since neither end trusts the other.
 */
record Row(List<String> cells) {
  private static final JsonFactory JSON = new JsonFactory();

  static Row of(Object... cells) {
    return new Row(Stream.of(cells).map(Object::toString).toList());
  }

  /** This row with some bases after it. */
  Row with(List<SyncBase> bases) {
    return new Row(Stream.concat(cells.stream(), bases.stream().map(SyncBase::line)).toList());
  }

  String text(int index) {
    return at(cells, index);
  }

  boolean isTrue(int index) {
    return text(index).equals("true");
  }

  long number(int index) {
    if (!text(index).matches("\\d{1,16}")) {
      throw SyncFailure.malformed();
    }
    return Long.parseLong(text(index));
  }

  ObjId id(int index) {
    return new ObjId(number(index));
  }

  SyncBase base(int index) {
    SyncBase base = SyncBase.parse(text(index));
    if (base == null) {
      throw SyncFailure.malformed();
    }
    return base;
  }

  List<SyncBase> basesFrom(int first) {
    return IntStream.range(first, cells.size()).mapToObj(this::base).toList();
  }

  static <T> T at(List<T> list, int index) {
    if (index >= list.size()) {
      throw SyncFailure.malformed();
    }
    return list.get(index);
  }

  static byte[] encode(List<Row> rows) {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = JSON.createGenerator(bytes)) {
      out.writeStartArray();
      for (Row row : rows) {
        out.writeArray(row.cells.toArray(String[]::new), 0, row.cells.size());
      }
      out.writeEndArray();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static List<Row> decode(byte[] bytes) {
    List<Row> rows = new ArrayList<>();
    try (JsonParser in = JSON.createParser(bytes)) {
      require(in.nextToken() == JsonToken.START_ARRAY);
      while (in.nextToken() == JsonToken.START_ARRAY) {
        List<String> cells = new ArrayList<>();
        while (in.nextToken() == JsonToken.VALUE_STRING) {
          // An escape can give half of a surrogate pair, which no file could hold.
          cells.add(new String(in.getText().getBytes(UTF_8), UTF_8));
        }
        require(in.currentToken() == JsonToken.END_ARRAY);
        rows.add(new Row(cells));
      }
      require(in.currentToken() == JsonToken.END_ARRAY);
    } catch (IOException notJson) {
      throw SyncFailure.malformed();
    }
    return rows;
  }

  private static void require(boolean isWellFormed) {
    if (!isWellFormed) {
      throw SyncFailure.malformed();
    }
  }
}
