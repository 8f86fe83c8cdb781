package permafrost.value;

import java.util.Locale;
import java.util.Objects;

/**
 * COOL's strings, which index by code point and compare without regard to case.
 *
 * <p>A string is a {@code String} or a {@link LongString}; both are {@code CharSequence}s, and
 * {@code toString()} gives the text of either. Any {@code String} works, but a long one should come
 * in through {@link #of}, or else its length and indexing may take linear time.
 */
public final class Strings {
  /** Up to this many chars, a plain {@code String} is quicker than a {@link LongString}. */
  static final int SHORT = 256;

  /** See {@link #ofName}. */
  public static final int LONGEST_NAME = 32;

  /** Java's own search takes text times pattern at worst, so it gets only patterns up to this. */
  private static final int SHORT_PATTERN = 16;

  private static final int ASCII = 128;
  private static final int CASE_BIT = 'a' - 'A';
  private static final String[] ASCII_STRINGS = asciiStrings();

  private Strings() {}

  public static boolean is(Object value) {
    return value instanceof String || value instanceof LongString;
  }

  /** The best form for this text as a value. */
  public static Object of(String text) {
    return text.length() <= SHORT ? text : new LongString(text);
  }

  /**
   * Like {@link #of}, for text that may serve as the key of a record. A short word is interned, so
   * that finding it in a map takes no comparing of characters.
   */
  public static Object ofName(String text) {
    boolean isWord = text.length() <= LONGEST_NAME && text.indexOf(' ') < 0;
    return isWord ? text.intern() : of(text);
  }

  /** The number of code points. */
  public static int length(Object string) {
    return string instanceof String text
        ? text.codePointCount(0, text.length())
        : ((LongString) string).codePointCount();
  }

  public static Object concat(Object a, Object b) {
    return a instanceof LongString text
        ? text.append(b.toString())
        : of(((String) a).concat(b.toString()));
  }

  /** How many chars {@link #concat} would now copy or allocate, for the caller to charge first. */
  public static long concatCost(Object a, Object b) {
    long added = Values.size(b);
    return a instanceof LongString text ? text.appendCost(added) : Values.size(a) + added;
  }

  /** The one-character string at an index. */
  public static String at(Object string, int index) {
    int codePoint = Character.codePointAt((CharSequence) string, offset(string, index));
    return codePoint < ASCII ? ASCII_STRINGS[codePoint] : Character.toString(codePoint);
  }

  /** The characters from {@code from} up to but not including {@code to}. */
  public static Object slice(Object string, int from, int to) {
    CharSequence text = (CharSequence) string;
    return of(text.subSequence(offset(string, from), offset(string, to)).toString());
  }

  /** The index of the first occurrence of {@code part}, ignoring case, or -1. */
  public static int find(String text, String part) {
    int offset = part.length() > text.length() ? -1 : search(foldToFind(text, part), fold(part), 0);
    return offset < 0 ? -1 : text.codePointCount(0, offset);
  }

  /** {@code text.indexOf(part, from)}, but always in linear time. Case counts. */
  public static int search(String text, String part, int from) {
    if (part.length() <= SHORT_PATTERN) {
      return text.indexOf(part, from);
    }
    // Knuth, Morris and Pratt: after a mismatch, go on with the longest prefix that still matches.
    int[] fallback = new int[part.length()];
    for (int i = 1; i < part.length(); i++) {
      fallback[i] = advance(part, fallback, fallback[i - 1], part.charAt(i));
    }
    int matched = 0;
    for (int i = from; i < text.length(); i++) {
      matched = advance(part, fallback, matched, text.charAt(i));
      if (matched == part.length()) {
        return i + 1 - matched;
      }
    }
    return -1;
  }

  private static int advance(String part, int[] fallback, int matched, char next) {
    int length = matched;
    while (length > 0 && part.charAt(length) != next) {
      length = fallback[length - 1];
    }
    return part.charAt(length) == next ? length + 1 : 0;
  }

  /**
   * The one case folding, under all that ignores case. It maps each character to one of the same
   * length, so an offset in the result is also an offset in the text. Unlike {@link
   * String#toLowerCase}, it takes linear time for any text, so use it on whatever a user has
   * chosen.
   */
  public static String fold(String text) {
    if (isFolded(text)) {
      return text;
    } else if (isAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; ) {
      i += Character.toChars(fold(Character.codePointAt(chars, i)), chars, i);
    }
    return new String(chars);
  }

  /** Like {@link #fold}, for a text to search. There is no need if the part has no letter. */
  public static String foldToFind(String text, String part) {
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      if (c >= ASCII || isAsciiCapital(c & ~CASE_BIT)) {
        return fold(text);
      }
    }
    return text;
  }

  /** Whether the text has the part at this offset, ignoring case. */
  public static boolean hasAt(String text, int offset, String part) {
    if (offset < 0 || part.length() > text.length() - offset) {
      return false;
    }
    return text.startsWith(part, offset)
        || (mayBeAlike(text.charAt(offset), part.charAt(0))
            && compare(text.substring(offset, offset + part.length()), part) == 0);
  }

  /** {@code fold(text).hashCode()}, without making the string if the text is ASCII. */
  static int foldedHash(String text) {
    int hash = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ASCII) {
        return fold(text).hashCode();
      }
      hash = 31 * hash + fold(c);
    }
    return hash;
  }

  private static int fold(int codePoint) {
    if (codePoint < ASCII) {
      return isAsciiCapital(codePoint) ? codePoint + ('a' - 'A') : codePoint;
    }
    return Character.toLowerCase(Character.toUpperCase(codePoint));
  }

  /** Whether the text is ASCII with no capitals, which is quickly known to need no folding. */
  static boolean isFolded(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ASCII || isAsciiCapital(c)) {
        return false;
      }
    }
    return true;
  }

  public static boolean isAscii(String text) {
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      bits |= text.charAt(i);
    }
    return bits < ASCII;
  }

  /** One unsigned comparison, where two would be mispredicted at each blank. */
  private static boolean isAsciiCapital(int c) {
    return (char) (c - 'A') <= 'Z' - 'A';
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  static boolean equalIgnoringCase(String a, String b) {
    if (a == b) {
      return true;
    } else if (a.isEmpty() || b.isEmpty()) {
      return a.length() == b.length();
    }
    boolean mayBeEqual = a.length() == b.length() && mayBeAlike(a.charAt(0), b.charAt(0));
    return mayBeEqual && (a.equals(b) || compare(a, b) == 0);
  }

  /** A quick test, which most chars that differ by more than case fail. */
  private static boolean mayBeAlike(char a, char b) {
    return ((a ^ b) & ~CASE_BIT) == 0 || (a | b) >= ASCII;
  }

  /** Orders by folded code point, a prefix first. */
  static int compare(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    for (int i = 0; i < shorter; ) {
      int x = a.codePointAt(i);
      int y = b.codePointAt(i);
      if (x != y && fold(x) != fold(y)) {
        return Integer.compare(fold(x), fold(y));
      }
      i += Character.charCount(x);
    }
    return Integer.compare(a.length(), b.length());
  }

  /** The offset in chars of the code point at an index, which may be the length. */
  private static int offset(Object string, int index) {
    int length = length(string);
    Objects.checkIndex(index, length + 1);
    if (length == Values.size(string)) {
      return index;
    }
    return string instanceof String text
        ? text.offsetByCodePoints(0, index)
        : ((LongString) string).offset(index);
  }

  private static String[] asciiStrings() {
    String[] strings = new String[ASCII];
    for (int c = 0; c < ASCII; c++) {
      strings[c] = Character.toString(c);
    }
    return strings;
  }
}
