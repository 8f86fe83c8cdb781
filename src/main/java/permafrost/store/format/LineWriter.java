package permafrost.store.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import permafrost.store.disk.Disk;

/**
 * Writes JSON objects, one a line. Each ends with the checksum of the bytes before it, so that a
 * line of any length passes through a small buffer.
 */
public final class LineWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private final Disk.Output file;
  private final OutputStream buffer = new BufferedOutputStream(new Sink(), BUFFER_BYTES);
  private final CRC32 checksum = new CRC32();
  private final JsonGenerator json;

  private long unsynced;
  private Instant lastTime = Instant.EPOCH;
  private String lastTimeText = Times.print(lastTime);

  public LineWriter(Disk.Output file) throws IOException {
    this.file = file;
    json = JSON.createGenerator(new CheckedOutputStream(buffer, checksum));
  }

  public JsonGenerator json() {
    return json;
  }

  public JsonGenerator beginLine() throws IOException {
    checksum.reset();
    json.writeStartObject();
    return json;
  }

  /** Printing a time costs as much as the rest of a small commit, and many commits share one. */
  public void writeTime(Instant time) throws IOException {
    if (!time.equals(lastTime)) {
      lastTime = time;
      lastTimeText = Times.print(time);
    }
    json.writeStringField("time", lastTimeText);
  }

  public void endLine() throws IOException {
    json.flush();
    json.writeStringField("crc", HexFormat.of().toHexDigits((int) checksum.getValue()));
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  /** Roughly how many bytes the next sync would make durable. */
  public long unsyncedBytes() {
    return unsynced;
  }

  /** Makes all lines so far durable, and says how many bytes that added. */
  public long sync() throws IOException {
    buffer.flush();
    file.sync();
    long synced = unsynced;
    unsynced = 0;
    return synced;
  }

  /** Drops whatever is still in the buffer. */
  @Override
  public void close() throws IOException {
    file.close();
  }

  private final class Sink extends OutputStream {
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      file.write(bytes, offset, length);
      unsynced += length;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }
  }
}
