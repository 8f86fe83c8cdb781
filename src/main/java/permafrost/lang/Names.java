package permafrost.lang;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import permafrost.value.ErrorCode;

/** Which words can name a variable, a method or a state. */
public final class Names {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private static final Set<String> RESERVED =
      Set.of(
          """
          object endobject parents verb method endmethod blocked var ignore if elseif else endif \
          for in endfor while endwhile do at endat break continue return raise pass to \
          num str obj list map err try catch endtry goto halt endstate"""
              .split(" "));

  private Names() {}

  /** Whether the text is one word: letters, digits and underscores, not starting with a digit. */
  public static boolean isWellFormed(String text) {
    return WORD.matcher(text).matches();
  }

  /** Whether the word is a keyword, or has the form of an error constant. */
  public static boolean isReserved(String word) {
    return RESERVED.contains(word.toLowerCase(Locale.ROOT)) || isErrorName(word);
  }

  /** Error names ignore case, but a word such as {@code e_mail} stays a name, as in COOL 2.2. */
  static boolean isErrorName(String word) {
    return word.startsWith("E_") || ErrorCode.named(word) != null;
  }
}
