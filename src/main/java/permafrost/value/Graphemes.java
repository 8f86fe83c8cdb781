package permafrost.value;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a text by graphemes: what a reader sees as one character, such as a letter with its
 * accents, a flag, or a family of emoji. A style code is one step too, and takes no room.
 *
 * <p>The JDK says where a grapheme ends, and ICU how wide it is. Latin text needs neither.
 */
public final class Graphemes {
  /** No character before this one is wide, or joins the one before it. */
  private static final char FIRST_COMBINING = 0x300;

  private static final int EMOJI_SELECTOR = 0xFE0F;
  private static final int WIDE = 2;
  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private final String text;
  private @Nullable Matcher matcher;

  Graphemes(String text) {
    this.text = text;
  }

  /** What it costs to step through a text once. */
  public static long ticksToScan(String text) {
    long ticks = text.length();
    for (int i = 0; i < text.length(); i++) {
      ticks += text.charAt(i) < FIRST_COMBINING ? 0 : Ticks.FIND_GRAPHEME;
    }
    return ticks;
  }

  /** The offset after the grapheme or style code that starts at this one. */
  int end(int start) {
    int codeEnd = Styles.codeEnd(text, start);
    if (codeEnd > start) {
      return codeEnd;
    }
    if (isLatin(start) && (start + 1 == text.length() || isLatin(start + 1))) {
      return start + 1;
    }
    if (matcher == null) {
      matcher = GRAPHEME.matcher(text);
    }
    return matcher.find(start) ? matcher.end() : text.length();
  }

  /** The columns that one step takes: none, one or two. */
  int columns(int start, int end) {
    int first = text.codePointAt(start);
    if (Character.isISOControl(first)) {
      return 0;
    }
    int columns = columnsOf(first);
    for (int i = start + Character.charCount(first); i < end && columns < WIDE; ) {
      int next = text.codePointAt(i);
      boolean drawsAsEmoji =
          next == EMOJI_SELECTOR && UCharacter.hasBinaryProperty(first, UProperty.EMOJI);
      columns += drawsAsEmoji ? 1 : columnsOf(next);
      i += Character.charCount(next);
    }
    return Math.min(columns, WIDE);
  }

  private boolean isLatin(int offset) {
    return text.charAt(offset) < FIRST_COMBINING;
  }

  private static int columnsOf(int codePoint) {
    if (codePoint < FIRST_COMBINING) {
      return 1;
    }
    return switch (UCharacter.getType(codePoint)) {
      case UCharacter.NON_SPACING_MARK, UCharacter.ENCLOSING_MARK, UCharacter.FORMAT -> 0;
      default -> isWide(codePoint) ? WIDE : 1;
    };
  }

  private static boolean isWide(int codePoint) {
    int width = UCharacter.getIntPropertyValue(codePoint, UProperty.EAST_ASIAN_WIDTH);
    return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH;
  }
}
