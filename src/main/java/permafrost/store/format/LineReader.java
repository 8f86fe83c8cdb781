package permafrost.store.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.store.disk.Disk;

/**
 * Reads the {@linkplain SoundPart sound lines} of a file, token by token. Fields come in a fixed
 * order, so each method takes what is next, and anything else there is {@link Damage}.
 */
public final class LineReader implements Closeable {
  /** World code chooses the strings and the variables' names, so Jackson must refuse none. */
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .build();

  private final Path file;
  private final SoundPart sound;
  private final JsonParser parser;

  private long line;
  private String lastTimeText = "";
  private Instant lastTime = Instant.EPOCH;

  /** Reads a file, or only the lines within its first {@code limit} bytes. */
  public LineReader(Disk disk, Path file, long limit) throws IOException {
    this.file = file;
    try {
      sound = SoundPart.of(disk, file, limit);
      parser = JSON.createParser(disk.read(file));
    } catch (NoSuchFileException e) {
      throw Damage.missing(file);
    }
  }

  public SoundPart sound() {
    return sound;
  }

  /** The number of the current line, from 1. */
  public long line() {
    return line;
  }

  /** Goes into the next line, unless the sound ones have all been read. */
  public boolean nextLine() throws IOException {
    if (line == sound.lines()) {
      return false;
    }
    line++;
    advance();
    beginObject();
    return true;
  }

  /** Stops short of the next token, which may belong to a line that is not sound. */
  public void endLine() throws IOException {
    field("crc");
    advance();
    require(JsonToken.END_OBJECT);
  }

  @Nullable JsonToken peek() {
    return parser.currentToken();
  }

  /** Takes the name of the next field, if it is this one. */
  public boolean has(String name) throws IOException {
    boolean found = peek() == JsonToken.FIELD_NAME && name.equals(parser.currentName());
    if (found) {
      advance();
    }
    return found;
  }

  boolean isAtAnyOf(Set<String> names) throws IOException {
    return peek() == JsonToken.FIELD_NAME && names.contains(parser.currentName());
  }

  void field(String name) throws IOException {
    if (!has(name)) {
      throw damage("the field \"" + name + "\" is missing");
    }
  }

  /** Takes the name of the next field, whatever it is. */
  String anyField() throws IOException {
    require(JsonToken.FIELD_NAME);
    return taken(parser.currentName());
  }

  public long number() throws IOException {
    require(JsonToken.VALUE_NUMBER_INT);
    long number = parser.getLongValue();
    advance();
    return number;
  }

  public long number(String name) throws IOException {
    field(name);
    return number();
  }

  double real() throws IOException {
    return taken(parser.getDoubleValue());
  }

  boolean truth() throws IOException {
    return taken(parser.getBooleanValue());
  }

  public String text() throws IOException {
    require(JsonToken.VALUE_STRING);
    return taken(parser.getText());
  }

  public String text(String name) throws IOException {
    field(name);
    return text();
  }

  public Instant time() throws IOException {
    String text = text("time");
    if (!text.equals(lastTimeText)) {
      try {
        lastTime = Instant.parse(text);
      } catch (DateTimeParseException e) {
        throw damage("its time is not a time");
      }
      lastTimeText = text;
    }
    return lastTime;
  }

  public void beginObject() throws IOException {
    require(JsonToken.START_OBJECT);
    advance();
  }

  public void beginArray() throws IOException {
    require(JsonToken.START_ARRAY);
    advance();
  }

  /** Whether the array or object goes on. If not, this takes its end. */
  public boolean hasMore() throws IOException {
    boolean ended = peek() == JsonToken.END_ARRAY || peek() == JsonToken.END_OBJECT;
    if (ended) {
      advance();
    }
    return !ended;
  }

  /** Takes the end of an array or object. */
  public void end() throws IOException {
    if (hasMore()) {
      throw damage("it holds something that format " + Header.FORMAT + " does not have");
    }
  }

  public Damage damage(String problem) {
    return new Damage(file, line, problem);
  }

  /** The damage in a file whose sound lines have run out too soon. */
  public Damage endedEarly() {
    return sound.damageIn(file);
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private <T> T taken(T value) throws IOException {
    advance();
    return value;
  }

  private void require(JsonToken token) throws Damage {
    if (peek() != token) {
      throw damage("it is not laid out as format " + Header.FORMAT + " says");
    }
  }

  private void advance() throws IOException {
    try {
      parser.nextToken();
    } catch (JsonProcessingException e) {
      throw damage("it is not JSON");
    }
  }
}
