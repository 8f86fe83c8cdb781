package permafrost.store.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.store.disk.Disk;
import permafrost.store.disk.StoreException;

/**
 * The first line of a snapshot, and of the journal that follows it.
 *
 * @param world a random name, by which a file of another world is known
 * @param commit the number of the last commit before this generation
 * @param nextId the id that the next new object will get
 */
public record Header(String world, long generation, long commit, Instant time, long nextId) {
  /** Each format has only added to the one before, so one reader reads them all. */
  static final int FORMAT = 2;

  /** No header is longer than this. */
  public static final int MAX_BYTES = 512;

  /** Every format, past and future, starts like this. */
  private static final Pattern START =
      Pattern.compile("\\{\"permafrost\":\"\\w+\",\"format\":(\\d{1,9})\\b");

  /** Refuses a newer format. */
  public static void requireKnownFormat(Disk disk, Path file) throws IOException {
    int format = formatOf(disk, file);
    if (format > FORMAT) {
      throw new StoreException(
          ("%s says at line 1 that it has format %s, which is newer than this Permafrost's (%s)."
                  + " Run the newer Permafrost that wrote it, or put back a backup.")
              .formatted(file, format, FORMAT));
    }
  }

  /** Whether an earlier release wrote this file, and so would take it for its own. */
  public static boolean hasOlderFormat(Disk disk, Path file) throws IOException {
    return formatOf(disk, file) < FORMAT;
  }

  /** It reads no further than the number, since even the checksums may have changed. */
  private static int formatOf(Disk disk, Path file) throws IOException {
    try (InputStream in = disk.read(file)) {
      Matcher start = START.matcher(new String(in.readNBytes(MAX_BYTES), ISO_8859_1));
      return start.lookingAt() ? Integer.parseInt(start.group(1)) : FORMAT;
    }
  }

  public void write(LineWriter out, FileKind kind) throws IOException {
    JsonGenerator json = out.beginLine();
    json.writeStringField("permafrost", kind.word());
    json.writeNumberField("format", FORMAT);
    json.writeStringField("world", world);
    json.writeNumberField("generation", generation);
    json.writeNumberField("commit", commit);
    out.writeTime(time);
    json.writeNumberField("next", nextId);
    out.endLine();
  }

  public static Header read(LineReader in, FileKind kind, long generation) throws IOException {
    if (!in.nextLine()) {
      throw in.endedEarly();
    }
    if (!in.text("permafrost").equals(kind.word()) || in.number("format") > FORMAT) {
      throw in.damage("it is not a " + kind.word());
    }
    Header header =
        new Header(
            in.text("world"),
            in.number("generation"),
            in.number("commit"),
            in.time(),
            in.number("next"));
    if (header.generation != generation) {
      throw in.damage("it was written as " + kind.fileName(header.generation));
    }
    in.endLine();
    return header;
  }
}
