package permafrost.builtin;

import java.text.Normalizer;
import java.util.regex.Pattern;
import permafrost.value.Styles;

/** Chooses "a" or "an" by how a word is spoken. It is in Java since every listed thing needs it. */
final class Articles {
  /** The sound of a word is settled within this many characters. */
  private static final int LONGEST_START = 16;

  private static final Pattern OPENING_MARKS = Pattern.compile("^[^\\p{L}\\d]+");

  /**
   * Capitals that are read one by one, which is taken to be so of up to three, or with no vowel.
   */
  private static final Pattern INITIALS =
      Pattern.compile("(?:[A-Z]{1,3}|[A-Z&&[^AEIOUY]]+)(?!\\p{L})");

  private static final Pattern VOWEL_SOUND =
      Pattern.compile(
          """
          (?! eu | ew | onc | one (?:\\b|s) | oui                 # a ewe, a one-way door
            | u (?: \\b | bi | fo | k[eru] | [rst][aeiou] | vu )  # a U-boat, a used car
            | unanim | unary | uni (?: \\b | [cfloqstv] | di | mo ) ) # a unicorn; an uninvited guest
          [aeiouæøœ]
          | heir | hono | honest | hour
          | [fhlmnrsx] (?!\\p{L}) | xmas | mp\\d                  # an x-ray
          | 8 | 1[18] (?:\\d{3})* (?!\\d)                         # an 11-foot pole
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  private Articles() {}

  /** Whether the first letter settles it, which spares most words the patterns. */
  static boolean isObvious(String words) {
    if (words.length() < 2 || !isSmallLetter(words.charAt(1)) || words.startsWith("mp")) {
      return false;
    }
    char second = words.charAt(1);
    char first = Character.toLowerCase(words.charAt(0));
    return switch (first) {
      case 'e' -> second != 'u' && second != 'w';
      case 'h' -> second != 'e' && second != 'o';
      case 'o' -> second != 'n' && second != 'u';
      case 'u', 'x' -> false;
      default -> isSmallLetter(first);
    };
  }

  static String before(String words) {
    return startsWithVowelSound(words) ? "an" : "a";
  }

  private static boolean startsWithVowelSound(String words) {
    if (isObvious(words)) {
      return "aeioAEIO".indexOf(words.charAt(0)) >= 0;
    }
    String bare = OPENING_MARKS.matcher(Styles.strip(words)).replaceFirst("");
    String start = bare.substring(0, Math.min(bare.length(), LONGEST_START));
    if (INITIALS.matcher(start).lookingAt()) {
      return "AEFHILMNORSX".indexOf(start.charAt(0)) >= 0;
    }
    return VOWEL_SOUND.matcher(Normalizer.normalize(start, Normalizer.Form.NFD)).lookingAt();
  }

  private static boolean isSmallLetter(char c) {
    return c >= 'a' && c <= 'z';
  }
}
