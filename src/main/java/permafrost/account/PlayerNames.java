package permafrost.account;

import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.value.Strings;
import permafrost.value.Typography;

/** What a player may be called. No message quotes a name, since it may be a mistyped password. */
final class PlayerNames {
  private static final int MIN_LENGTH = 2;
  private static final int MAX_LENGTH = 30;

  /** One alphabet to a name, and only those whose look-alikes {@link #shapes} knows about. */
  private static final Pattern WELL_FORMED =
      Pattern.compile(
          """
          (?= \\p{L} )
          (?: [-_'0-9 [\\p{L} && \\x{41}-\\x{17e}\\x{218}-\\x{21b}\\x{1e00}-\\x{1eff}]]+
            | [-_'0-9 [\\p{L} && \\x{386}-\\x{3ce}]]+
            | [-_'0-9 \\x{400}-\\x{45f} \\x{490}\\x{491}]+
            | [-_'0-9 \\p{IsHan} \\p{IsHiragana} \\p{IsKatakana} \\x{30fc} \\x{ac00}-\\x{d7a3}]+
            | [-_'0-9 \\p{IsArabic}]+ | [-_'0-9 \\p{IsHebrew}]+
            | [-_'0-9 \\p{IsDevanagari}]+ | [-_'0-9 \\p{IsThai}]+ )
          """,
          Pattern.COMMENTS);

  /** Words that the login screen, commands or messages already use, or that claim rank. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          co con conn connect create who quit help look idle me myself you here home all an the it
          to from my he she they them
          everyone everybody someone somebody nobody wizard admin system server permafrost
          """
              .split("\\s"));

  /**
   * Words that sentences start with. A player called one would be sent "whisper meet me to Bob".
   * The core's {@code $addressing} has the same list, for accounts that are older than it.
   */
  static final Set<String> COMMON_WORDS =
      Set.of(
          """
          about actually after all also am an and any anyone are as ask at be because before but
          by bye can can't come could did didn't do does don't even every for from get give go
          going good goodbye got had has have he he's hello her here hey hi him his how i'd i'll
          i'm i've if in is isn't it it's just keep know let let's listen lol look make maybe meet
          my need never nice no nope not now of oh ok okay on one only or our please put really
          run say see send she she's should so some sorry stay stop sure take talk tell thank
          thanks that that's the their them then there there's these they they're think this those
          to try up us use wait want was watch we we'll we're well were what what's when where
          which who why with won't would yeah yep yes you you're your
          """
              .split("\\s"));

  /** Pairs of a letter and the Latin one that it passes for. */
  private static final String LOOK_ALIKES =
      "АAВBЕEКKМMНHОOРPСCТTУYХXЅSІIЈJЬbаaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjьb"
          + "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXαaιiκkνvοoρpυuχx"
          + "0oıiłlŁLŀlĿLøoØOđdĐDÐDħhŧtĸk";

  private static final Pattern MANY_MARKS =
      Pattern.compile("([\\p{M}\\p{Lm}]{30})[\\p{M}\\p{Lm}]++");
  private static final Pattern DECORATION =
      Pattern.compile("[-_'\\p{InCombiningDiacriticalMarks}]");

  private PlayerNames() {}

  /** The name as it is stored and shown. */
  static String normalize(String name) {
    return Normalizer.normalize(withFewMarks(Typography.straighten(name)), Normalizer.Form.NFKC);
  }

  /** What all the ways of typing one name have in common. */
  static String key(String name) {
    return Strings.fold(normalize(name));
  }

  static boolean isWellFormed(String name) {
    int length = name.codePointCount(0, name.length());
    return length >= MIN_LENGTH && length <= MAX_LENGTH && WELL_FORMED.matcher(name).matches();
  }

  /** Why nobody may take this name, or null if someone may. */
  static @Nullable String problem(String name) {
    if (!isWellFormed(name)) {
      return ("A name has %d to %d letters of one alphabet, digits, hyphens, underscores or"
              + " apostrophes, and starts with a letter.")
          .formatted(MIN_LENGTH, MAX_LENGTH);
    }
    if (key(name).endsWith("'s")) {
      return "A name cannot end in 's, since it would read as another player's.";
    }
    boolean isFree =
        Collections.disjoint(RESERVED, shapes(name)) && !COMMON_WORDS.contains(key(name));
    return isFree ? null : "That name is reserved.";
  }

  /**
   * How a name looks at a glance: two that share a shape can be mistaken for each other. There are
   * two shapes because "I" and "1" can each pass for "l" or for "i", which cannot pass for each
   * other.
   */
  static List<String> shapes(String name) {
    String bare = undecorated(name);
    for (int i = 0; i < LOOK_ALIKES.length(); i += 2) {
      bare = bare.replace(LOOK_ALIKES.charAt(i), LOOK_ALIKES.charAt(i + 1));
    }
    return List.of(shape(bare.replace('I', 'l').replace('1', 'l')), shape(bare.replace('1', 'i')));
  }

  /** Whether a word keeps to one of the alphabets whose look-alikes are known. */
  static boolean hasKnownShapes(String word) {
    return WELL_FORMED.matcher(undecorated(word)).matches();
  }

  private static String undecorated(String name) {
    return DECORATION
        .matcher(Normalizer.normalize(withFewMarks(name), Normalizer.Form.NFKD))
        .replaceAll("");
  }

  private static String shape(String name) {
    return Strings.fold(name).replace("rn", "m").replace("vv", "w");
  }

  /**
   * Normalising takes quadratic time in a run of marks, and no name has more than 30 characters.
   */
  private static String withFewMarks(String name) {
    return name.length() <= 30 ? name : MANY_MARKS.matcher(name).replaceAll("$1");
  }
}
