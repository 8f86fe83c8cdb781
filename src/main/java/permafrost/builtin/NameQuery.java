package permafrost.builtin;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import permafrost.value.Strings;
import permafrost.value.Styles;
import permafrost.value.Typography;

/** The words that a player typed for a thing, ready to be tried against many names. */
final class NameQuery {
  /** How well a name fits, from worst to best. */
  enum Fit {
    NONE,
    STARTS_OF_WORDS,
    WHOLE_WORDS,
    /** With the name's last word, which says what a thing is: a "chest key" is no chest. */
    WITH_LAST_WORD,
    WHOLE,
    /** The whole of an object's own name, which beats the whole of another's alias. */
    WHOLE_NAME
  }

  /** Normalising takes quadratic time in a run of accents, and no name is longer than this. */
  private static final int LONGEST_NORMALIZED = 100;

  private final List<String> words = new ArrayList<>();
  private final String whole;

  NameQuery(String text) {
    StringTokenizer tokens = new StringTokenizer(key(text));
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    whole = String.join(" ", words);
  }

  Fit fit(String name) {
    if (whole.isEmpty() || whole.length() > name.length()) {
      return Fit.NONE;
    }
    String folded = key(name);
    if (folded.equals(whole)) {
      return Fit.WHOLE;
    }
    Fit worst = Fit.WHOLE_WORDS;
    for (int i = 0; i < words.size() && worst != Fit.NONE; i++) {
      Fit fit = fitOfWord(words.get(i), folded);
      worst = fit == Fit.WHOLE_WORDS ? worst : fit;
    }
    return worst == Fit.WHOLE_WORDS && endsWithLastWord(folded) ? Fit.WITH_LAST_WORD : worst;
  }

  /** What all the ways of writing a name share: styles, case and kinds of quote do not count. */
  private static String key(String name) {
    if (isPlainAscii(name)) {
      return Strings.fold(name);
    }
    String plain = Typography.straighten(Styles.strip(name)).replace("\"", "");
    boolean isShort = plain.length() <= LONGEST_NORMALIZED;
    return Strings.fold(isShort ? Normalizer.normalize(plain, Normalizer.Form.NFC) : plain);
  }

  private static boolean isPlainAscii(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < ' ' || c > '~' || c == '"') {
        return false;
      }
    }
    return true;
  }

  private boolean endsWithLastWord(String name) {
    String last = words.get(words.size() - 1);
    int start = name.length() - last.length();
    return name.endsWith(last)
        && (start == 0 || !Character.isLetterOrDigit(name.codePointBefore(start)));
  }

  private static Fit fitOfWord(String word, String name) {
    Fit best = Fit.NONE;
    for (int start = name.indexOf(word); start >= 0; start = name.indexOf(word, start + 1)) {
      int end = start + word.length();
      if (start > 0 && Character.isLetterOrDigit(name.codePointBefore(start))) {
        continue;
      }
      if (end == name.length() || !Character.isLetterOrDigit(name.codePointAt(end))) {
        return Fit.WHOLE_WORDS;
      }
      // A number is never short for a longer one: "key 2" must not mean "key 25".
      if (!Character.isDigit(name.codePointBefore(end))) {
        best = Fit.STARTS_OF_WORDS;
      }
    }
    return best;
  }
}
