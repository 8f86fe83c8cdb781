package permafrost.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.misc.IntervalSet;
import permafrost.lang.grammar.CoolLexer;
import permafrost.value.ErrorCode;
import permafrost.value.Strings;
import permafrost.value.Type;

/** Which words can name a variable, a method or a state. */
public final class Names {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** The lexer lists the reserved words in one run. */
  private static final IntervalSet RESERVED = IntervalSet.of(CoolLexer.OBJECT, CoolLexer.TYPE);

  private Names() {}

  /** Whether the text is one word: letters, digits and underscores, not starting with a digit. */
  public static boolean isWellFormed(String text) {
    return WORD.matcher(text).matches();
  }

  /** Whether the word is a keyword, or has the form of an error constant. */
  public static boolean isReserved(String word) {
    return isErrorName(word) || (isWellFormed(word) && RESERVED.contains(tokenType(word)));
  }

  /** The run of letters, digits and underscores that touches an offset, which may be empty. */
  public static Span wordAround(String text, int offset) {
    int start = offset;
    while (start > 0 && isWordCharacter(text.charAt(start - 1))) {
      start--;
    }
    int end = offset;
    while (end < text.length() && isWordCharacter(text.charAt(end))) {
      end++;
    }
    return new Span(start, end);
  }

  private static boolean isWordCharacter(char c) {
    return c == '_' || (c <= 'z' && Character.isLetterOrDigit(c));
  }

  /** Where a text has a name as a whole word, in any letter case, even in a string or a comment. */
  public static List<Span> occurrences(String text, String key) {
    String folded = Strings.fold(text);
    List<Span> found = new ArrayList<>();
    int at = key.isEmpty() ? -1 : Strings.search(folded, key, 0);
    while (at >= 0) {
      Span word = wordAround(folded, at);
      if (word.equals(new Span(at, at + key.length()))) {
        found.add(word);
      }
      at = Strings.search(folded, key, Math.max(word.end(), at + 1));
    }
    return found;
  }

  /** Every keyword, reserved or not, in order of the alphabet. */
  public static SortedSet<String> keywords() {
    SortedSet<String> words = new TreeSet<>();
    for (int type = CoolLexer.OBJECT; type < CoolLexer.NAME; type++) {
      if (CoolLexer.VOCABULARY.getLiteralName(type) != null) {
        words.add(Tokens.spelling(type));
      }
    }
    // The lexer has no spelling for a token that several words share.
    Stream.of(Type.values()).forEach(type -> words.add(type.word()));
    Stream.of(Modifier.values()).forEach(modifier -> words.add(Strings.fold(modifier.name())));
    return words;
  }

  private static int tokenType(String word) {
    return new CoolLexer(new AsciiStream(word, 0)).nextToken().getType();
  }

  /** Error names ignore case, but a word such as {@code e_mail} stays a name, as in COOL 2.2. */
  static boolean isErrorName(String word) {
    return word.startsWith("E_") || ErrorCode.named(word) != null;
  }
}
