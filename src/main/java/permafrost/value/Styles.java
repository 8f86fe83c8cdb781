package permafrost.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Colour and emphasis, which travel inside strings as ANSI SGR codes: ESC, "[", numbers, "m".
 *
 * <p>Only {@link #apply} makes them, but a script can cut a styled string apart and join the pieces
 * as it likes. So all output goes through {@link #render}, which lets nothing reach a terminal but
 * text and the codes that {@code apply} could have made.
 */
public final class Styles {
  /** How many colours a client can show: none, 16, 256 or all. */
  public enum Depth {
    NONE,
    BASIC,
    INDEXED,
    FULL
  }

  public static final String RESET = "\033[0m";

  private static final char ESCAPE = '\033';
  private static final char REPLACEMENT = '\uFFFD';
  private static final int LONGEST_CODE = 64;

  private static final Map<String, Integer> EMPHASES =
      Map.of("bold", 1, "dim", 2, "italic", 3, "underline", 4, "reverse", 7, "strike", 9);
  private static final List<String> COLOURS =
      List.of("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white");

  // An SGR colour is one of these plus 0 to 7, or plus 60 to 67 if bright. Plus 8 means that a
  // palette index or an RGB colour follows.
  private static final int FOREGROUND = 30;
  private static final int BACKGROUND = 40;
  private static final int BRIGHT = 60;
  private static final int EXTENDED = 8;
  private static final int BY_INDEX = 5;
  private static final int BY_RGB = 2;

  /** A world uses the same few styles over and over. */
  private static final Map<String, String> CODES = new ConcurrentHashMap<>();

  private static final int MOST_CODES = 256;

  private Styles() {}

  /** The code that turns on a style such as "bold red on #002b36". Raises E_RANGE if it is none. */
  public static String code(String style) {
    if (CODES.size() > MOST_CODES) {
      CODES.clear();
    }
    return CODES.computeIfAbsent(style, Styles::parse);
  }

  private static String parse(String style) {
    String emphasis = "";
    String foreground = "";
    String background = "";
    boolean behind = false;
    boolean bright = false;
    for (String word : style.toLowerCase(Locale.ROOT).split("[ _]", -1)) {
      Integer number = EMPHASES.get(word);
      if (number != null) {
        emphasis += emphasis.contains(number.toString()) ? "" : ";" + number;
      } else if (word.equals("on")) {
        behind = true;
      } else if (word.equals("bright")) {
        bright = true;
      } else if (!word.isEmpty()) {
        String colour = ";" + colour(word, behind ? BACKGROUND : FOREGROUND, bright);
        foreground = behind ? foreground : colour;
        background = behind ? colour : background;
        behind = false;
        bright = false;
      }
    }
    if (behind || bright) {
      throw new CoolError(ErrorCode.E_RANGE, "a colour must follow 'on' or 'bright' in a style");
    }
    String numbers = emphasis + foreground + background;
    return numbers.isEmpty() ? "" : ESCAPE + "[" + numbers.substring(1) + "m";
  }

  /** The text in the style of a {@link #code}, which resumes after any styled part of it. */
  public static String apply(String text, String code) {
    if (code.isEmpty() || text.isEmpty()) {
      return text;
    }
    String open = text.endsWith(RESET) ? text.substring(0, text.length() - RESET.length()) : text;
    return code + open.replace(RESET, RESET + code) + RESET;
  }

  /** The text with no styles, and no control characters but tab and line break. */
  public static String strip(String text) {
    return render(text, Depth.NONE);
  }

  /** The text as it is safe to send to a client: in colours that it has, and with none left on. */
  public static String render(String text, Depth depth) {
    int i = plainLength(text);
    if (i == text.length()) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length()).append(text, 0, i);
    boolean styled = false;
    while (i < text.length()) {
      int end = codeEnd(text, i);
      if (end > i) {
        String code = depth == Depth.NONE ? null : renderCode(numbers(text, i, end), depth);
        if (code != null) {
          out.append(code);
          styled = !code.equals(RESET);
        }
        i = end;
        continue;
      }
      end = plainEnd(text, i);
      if (end > i) {
        out.append(text, i, end);
        i = end;
        continue;
      }
      int codePoint = text.codePointAt(i);
      if (Character.isSupplementaryCodePoint(codePoint)) {
        out.appendCodePoint(codePoint);
      } else if (Character.isSurrogate((char) codePoint)) {
        out.append(REPLACEMENT);
      }
      i += Character.charCount(codePoint);
    }
    return (styled ? out.append(RESET) : out).toString();
  }

  /** The offset after the code that starts at {@code start}, or {@code start} if none does. */
  public static int codeEnd(String text, int start) {
    if (text.charAt(start) != ESCAPE || !text.startsWith("[", start + 1)) {
      return start;
    }
    int limit = Math.min(text.length(), start + LONGEST_CODE);
    int i = start + 2;
    while (i < limit
        && (text.charAt(i) == ';' || (text.charAt(i) >= '0' && text.charAt(i) <= '9'))) {
      i++;
    }
    return i < limit && text.charAt(i) == 'm' ? i + 1 : start;
  }

  /** How much of the start of a text looks the same on every client. */
  public static int plainLength(String text) {
    return plainEnd(text, 0);
  }

  private static int plainEnd(String text, int start) {
    int end = start;
    while (end < text.length() && isPlain(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isPlain(char c) {
    if (c >= ' ' && c <= '~') {
      return true;
    }
    return Character.isISOControl(c) ? c == '\n' || c == '\t' : !Character.isSurrogate(c);
  }

  private static String colour(String word, int layer, boolean bright) {
    if (COLOURS.contains(word)) {
      return basic(layer, COLOURS.indexOf(word) + (bright ? COLOURS.size() : 0));
    } else if (word.equals("grey") || word.equals("gray")) {
      return basic(layer, COLOURS.size());
    } else if (word.matches("#[0-9a-f]{6}")) {
      return exact(layer, Integer.parseInt(word.substring(1), 16), Depth.FULL);
    } else if (word.matches("[0-9]{1,3}") && Integer.parseInt(word) < Palette.ALL_COLOURS) {
      return indexed(layer, Integer.parseInt(word), Depth.FULL);
    }
    throw new CoolError(
        ErrorCode.E_RANGE,
        Literals.abbreviate(word, 20)
            + " is not a style; try bold, underline, a colour such as red, 0 to 255, or #rrggbb");
  }

  /** The numbers of a code, each cut down to 256 at most. */
  private static List<Integer> numbers(String text, int start, int end) {
    List<Integer> numbers = new ArrayList<>();
    int number = 0;
    for (int i = start + 2; i < end; i++) {
      char c = text.charAt(i);
      if (c == ';' || c == 'm') {
        numbers.add(number);
        number = 0;
      } else {
        number = Math.min(Palette.ALL_COLOURS, 10 * number + (c - '0'));
      }
    }
    return numbers;
  }

  /** The code for a client of this depth, or null if it holds anything that no style makes. */
  private static @Nullable String renderCode(List<Integer> numbers, Depth depth) {
    if (numbers.contains(Palette.ALL_COLOURS)) {
      return null;
    }
    StringJoiner code = new StringJoiner(";", ESCAPE + "[", "m");
    for (int i = 0; i < numbers.size(); i++) {
      int number = numbers.get(i);
      int left = numbers.size() - 1 - i;
      int layer = number - EXTENDED;
      boolean extended = layer == FOREGROUND || layer == BACKGROUND;
      if (extended && left >= 2 && numbers.get(i + 1) == BY_INDEX) {
        code.add(indexed(layer, numbers.get(i + 2), depth));
        i += 2;
      } else if (extended && left >= 4 && numbers.get(i + 1) == BY_RGB) {
        int rgb = numbers.get(i + 2) << 16 | numbers.get(i + 3) << 8 | numbers.get(i + 4);
        code.add(exact(layer, rgb, depth));
        i += 4;
      } else if (number == 0 || EMPHASES.containsValue(number) || isBasicColour(number)) {
        code.add(Integer.toString(number));
      } else {
        return null;
      }
    }
    return code.toString();
  }

  private static boolean isBasicColour(int number) {
    int dark = number >= FOREGROUND + BRIGHT ? number - BRIGHT : number;
    int layer = dark - dark % 10;
    return (layer == FOREGROUND || layer == BACKGROUND) && dark % 10 < COLOURS.size();
  }

  private static String basic(int layer, int index) {
    return Integer.toString(layer + index % COLOURS.size() + (index < COLOURS.size() ? 0 : BRIGHT));
  }

  private static String indexed(int layer, int index, Depth depth) {
    return depth == Depth.BASIC
        ? basic(layer, Palette.nearestBasic(Palette.rgb(index)))
        : (layer + EXTENDED) + ";" + BY_INDEX + ";" + index;
  }

  private static String exact(int layer, int rgb, Depth depth) {
    if (depth == Depth.BASIC) {
      return basic(layer, Palette.nearestBasic(rgb));
    } else if (depth == Depth.INDEXED) {
      return indexed(layer, Palette.nearestIndexed(rgb), depth);
    }
    String channels = (rgb >> 16) + ";" + ((rgb >> 8) & 0xFF) + ";" + (rgb & 0xFF);
    return (layer + EXTENDED) + ";" + BY_RGB + ";" + channels;
  }
}
