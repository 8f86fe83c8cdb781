package permafrost.store.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import permafrost.store.disk.Disk;

/**
 * Tells the unfinished end of a journal from damage.
 *
 * <p>Each line names the first commit of its group, and a group is begun only once the one before
 * is synced. So a bad line with a later group anywhere behind it was once sound, and has been
 * damaged. Without one it is in the last group, which a crash can cut short or leave with holes.
 */
public final class Groups {
  /**
   * Not tied to a line break, which may be the very byte that is damaged. Strings escape quotes.
   */
  private static final Pattern LINE_START =
      Pattern.compile("\\{\"commit\":\\d{1,18},\"group\":(\\d{1,18}),");

  private static final int LONGEST_START = 64;
  private static final int CHUNK_BYTES = 1 << 16;

  private Groups() {}

  /**
   * Whether a group that begins after this commit shows in the part of a file that is not sound.
   */
  public static boolean anyBeginsAfter(long commit, Disk disk, Path journal, SoundPart sound)
      throws IOException {
    try (InputStream in = disk.read(journal)) {
      in.skipNBytes(sound.bytes());
      String text = "";
      for (long left = sound.fileBytes() - sound.bytes(); left > 0; left -= CHUNK_BYTES) {
        String overlap = text.substring(Math.max(0, text.length() - LONGEST_START));
        text = overlap + new String(in.readNBytes((int) Math.min(left, CHUNK_BYTES)), ISO_8859_1);
        for (Matcher start = LINE_START.matcher(text); start.find(); ) {
          if (Long.parseLong(start.group(1)) > commit) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
