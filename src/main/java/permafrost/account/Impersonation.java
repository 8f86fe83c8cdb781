package permafrost.account;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.Styles;

/** Tells whether a reader would take the start of a line for a player's name. */
public final class Impersonation {
  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

  /**
   * The first word after any "[channel]", and its part before any hyphen or apostrophe. The name of
   * a visitor goes on with her world's.
   */
  private static final Pattern FIRST_WORD =
      Pattern.compile(
          """
          (?: [^\\p{L}\\p{N}\\[]*+ \\[ [^\\]]*+ \\] )?
          [^\\p{L}\\p{N}]*+
          (?<word> (?<stem> [\\p{L}\\p{M}\\p{N}]++ ) [-_'\\p{L}\\p{M}\\p{N}]*+ )
          (?<world> @ [_\\p{L}\\p{M}\\p{N}]++ )?
          """,
          Pattern.COMMENTS);

  /** Letters that can pass for Latin ones, and the Hangul filler, which passes for a blank. */
  private static final Pattern DECEPTIVE_LETTER =
      Pattern.compile(
          """
          [\\p{IsLatin}\\p{IsGreek}\\p{IsCyrillic}\\p{IsCherokee}\\p{IsLisu}\\x{115f}\\x{1160}]
          """,
          Pattern.COMMENTS);

  private static final Pattern ASCII = Pattern.compile("\\p{ASCII}*");

  private Impersonation() {}

  /** Whether a line starts with a player's name or a look-alike, other than the speaker's own. */
  public static boolean passesForPlayer(Accounts accounts, String line, @Nullable Account speaker) {
    String visible = INVISIBLE.matcher(PlayerNames.normalize(Styles.strip(line))).replaceAll("");
    Matcher start = FIRST_WORD.matcher(visible);
    if (!start.lookingAt()) {
      return false;
    }
    String word = start.group("word").replaceFirst("'s$", "");
    String whole = word + Objects.requireNonNullElse(start.group("world"), "");
    if (speaker != null && PlayerNames.key(whole).equals(PlayerNames.key(speaker.name()))) {
      return false;
    }
    // Any address may be that of a player of another world.
    return start.group("world") != null
        || isDisguised(word)
        || Stream.of(word, start.group("stem")).distinct().anyMatch(w -> isTaken(accounts, w));
  }

  /** Such a word could look like any name, and no honest one is spelt so. */
  private static boolean isDisguised(String word) {
    return !ASCII.matcher(word).matches()
        && DECEPTIVE_LETTER.matcher(word).find()
        && !PlayerNames.hasKnownShapes(word);
  }

  private static boolean isTaken(Accounts accounts, String word) {
    return accounts.named(word) != null || accounts.hasLookAlike(word);
  }
}
