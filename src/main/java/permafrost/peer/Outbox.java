package permafrost.peer;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import permafrost.value.CoolError;
import permafrost.value.CoolList;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.world.Codec;

/**
 * The messages for one peer that it has not confirmed, numbered without gaps across all runs.
 *
 * <p>A payer may hold as many bytes as are still free. So one payer can fill half of the outbox,
 * the next a quarter, and whoever has sent little can still send.
 */
final class Outbox {
  static final long CAPACITY = 32 << 20;

  /** The memory of a row, apart from its text. */
  private static final int BYTES_PER_ROW = 200;

  /** Stored as {@code {run, payer, text}}, under the peer's name and the message's number. */
  record Row(String peer, long run, ObjId payer, String text) {}

  static final class RowCodec implements Codec<String, Row> {
    @Override
    public Object encode(Row row) {
      return CoolList.of(row.run, row.payer, Strings.of(row.text));
    }

    @Override
    public Row decode(String key, Object value) {
      CoolList row = (CoolList) value;
      String peer = key.substring(0, key.indexOf(' '));
      return new Row(peer, (Long) row.get(0), (ObjId) row.get(1), row.get(2).toString());
    }

    @Override
    public long bytes(Row row) {
      return row.text.length();
    }
  }

  private final String peer;
  private final LinkTables tables;
  private final Map<ObjId, Long> bytesByPayer = new HashMap<>();
  private int size;
  private long bytes;

  Outbox(String peer, LinkTables tables) {
    this.peer = peer;
    this.tables = tables;
  }

  /** Keeps the totals in step with the table, through rollbacks too. */
  void count(Row row, int sign) {
    long change = sign * bytesOf(row.text);
    size += sign;
    bytes += change;
    bytesByPayer.merge(row.payer, change, (held, more) -> held + more == 0 ? null : held + more);
  }

  int size() {
    return size;
  }

  long bytes() {
    return bytes;
  }

  /** The last message that the peer has run. Those that wait here follow it. */
  Mark confirmed() {
    return Objects.requireNonNullElse(tables.confirmed.get(peer), Mark.NONE);
  }

  long lastNumber() {
    return confirmed().number() + size;
  }

  Row get(long number) {
    return Objects.requireNonNull(tables.messages.get(keyOf(number)));
  }

  /** Raises E_QUOTA unless this payer may add this message. */
  void requireRoom(ObjId payer, String text) {
    long more = bytesOf(text);
    if (bytesByPayer.getOrDefault(payer, 0L) + more > CAPACITY - bytes - more) {
      throw new CoolError(E_QUOTA, payer + " has too many messages waiting for " + peer);
    }
  }

  Mark add(long run, ObjId payer, String text) {
    long number = lastNumber() + 1;
    tables.messages.put(keyOf(number), new Row(peer, run, payer, text));
    return new Mark(run, number);
  }

  /** Whether a peer that has run everything up to this mark shares this world's past. */
  boolean canConfirm(Mark mark) {
    Row row = tables.messages.get(keyOf(mark.number()));
    return row == null ? mark.equals(confirmed()) : row.run == mark.run();
  }

  /** Removes the messages up to a mark that {@link #canConfirm} has passed. */
  void confirm(Mark mark) {
    long before = confirmed().number();
    if (mark.number() > before) {
      for (long number = before + 1; number <= mark.number(); number++) {
        tables.messages.remove(keyOf(number));
      }
      tables.confirmed.put(peer, mark);
    }
  }

  private String keyOf(long number) {
    return peer + " " + number;
  }

  static long bytesOf(String text) {
    return BYTES_PER_ROW + (long) text.length();
  }
}
