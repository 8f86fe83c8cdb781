package permafrost.sims;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import permafrost.value.Strings;

/** The forms that an author's names take, so that "Wind-Up" and "wind_up" are the same name. */
final class Words {
  private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}']+");
  private static final Pattern NOT_IN_IDENTIFIER = Pattern.compile("[^a-z0-9]+");
  private static final int MAX_IDENTIFIER_LENGTH = 60;

  private Words() {}

  /** The words of a name, in lower case. */
  static List<String> of(String name) {
    return SEPARATORS.splitAsStream(Strings.fold(name)).filter(word -> !word.isEmpty()).toList();
  }

  /** What names are compared by. */
  static String key(String name) {
    return String.join("_", of(name));
  }

  /** The keys of the names in a list with commas. */
  static List<String> keys(String list) {
    return Stream.of(list.split(",", -1)).map(Words::key).filter(key -> !key.isEmpty()).toList();
  }

  /** The keys of each ending of a name: "old_oil_lamp", "oil_lamp" and "lamp". */
  static List<String> endings(String name) {
    List<String> words = of(name);
    return IntStream.range(0, words.size())
        .mapToObj(first -> String.join("_", words.subList(first, words.size())))
        .toList();
  }

  /** A key, and then what it may be the regular plural of. */
  static List<String> singulars(String key) {
    return Stream.of(
            key,
            key.replaceFirst("s$", ""),
            key.replaceFirst("es$", ""),
            key.replaceFirst("ies$", "y"))
        .distinct()
        .toList();
  }

  /** A name as it is said to a player. */
  static String spoken(String name) {
    return String.join(" ", of(name));
  }

  /** A well-formed COOL name, whatever the text. It may still be reserved, or taken. */
  static String identifier(String name) {
    String plain = NOT_IN_IDENTIFIER.matcher(key(name)).replaceAll("_");
    String brief = plain.substring(0, Math.min(plain.length(), MAX_IDENTIFIER_LENGTH));
    return brief.isEmpty() || !Character.isLetter(brief.charAt(0)) ? "the_" + brief : brief;
  }

  /** The text, cut off after so many code points. */
  static String truncate(String text, int length) {
    int kept = Math.min(text.codePointCount(0, text.length()), length);
    return text.substring(0, text.offsetByCodePoints(0, kept));
  }

  static String oneLine(String text) {
    return text.strip().replaceAll("(?U)\\s+", " ");
  }
}
