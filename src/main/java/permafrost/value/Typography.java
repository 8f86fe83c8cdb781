package permafrost.value;

/** The marks that phones and word processors put in place of those on a keyboard. */
public final class Typography {
  private static final char FIRST_TYPOGRAPHIC = '\u00a0';

  private Typography() {}

  /** The text with a keyboard's quotes, hyphens and blanks. Each character keeps its offset. */
  public static String straighten(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) < FIRST_TYPOGRAPHIC) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    char[] chars = text.toCharArray();
    for (int i = plain; i < chars.length; i++) {
      chars[i] = straighten(chars[i]);
    }
    return new String(chars);
  }

  private static char straighten(char mark) {
    return switch (mark) {
      case '‘', '’', '‚', '‛', 'ʼ', '＇' -> '\'';
      case '“', '”', '„', '‟', '«', '»', '＂' -> '"';
      default ->
          switch (Character.getType(mark)) {
            case Character.DASH_PUNCTUATION -> '-';
            case Character.SPACE_SEPARATOR -> ' ';
            default -> mark;
          };
    };
  }
}
