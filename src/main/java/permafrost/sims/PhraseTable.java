package permafrost.sims;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Phrases about the rest of the game, each a template and the COOL that it becomes. A template is a
 * regular expression for a whole clause, whose words and signs have one space between them. In it,
 * {@code <thing>} and the like stand for the {@link #PARTS}, which {@link MatchedClause}
 * translates.
 */
final class PhraseTable<T> {
  /**
   * A name cannot hold these words, so it ends where the next part of a phrase begins. "Room A" and
   * "Hall of the King" are names all the same.
   */
  private static final String NAME_WORD =
      """
      (?!(?:to|into|in|inside|on|onto|from|at|by|with|for|and|or|but|if|then|else|otherwise|unless\
      |when|while|only|is|are|not|no|(?<!of )the|a(?= )|an|player|actor|you|here|each|every|except|until|twice\
      |once|maybe|sometimes|after|before|been|enough|without)(?: |$))[\\p{L}\\p{N}_][^ ]*""";

  private static final String NAME = "\"[^\"]+\"|" + NAME_WORD + "(?: " + NAME_WORD + "){0,7}?";
  private static final String ARTICLE = "(?:(?:the|a|an|some|any) )?";
  private static final String NUMBER = "(?:random \\( [\\w.]+ \\)|[\\w.]+)";
  private static final String AMOUNT = NUMBER + "(?: [-+*/] " + NUMBER + ")*";

  private static final Map<String, String> PARTS =
      Map.of(
          "player", "(?:the )?(?:player|actor)",
          "thing", ARTICLE + "(?<thing>" + NAME + ")",
          "place", ARTICLE + "(?<place>" + NAME + ")",
          "things", "(?:(?<count>a|an|another|\\d{1,2}) |the |some )?(?<thing>" + NAME + ")",
          "word", "(?<word>" + NAME + ")",
          "amount", "(?<amount>" + AMOUNT + ")",
          "value", "(?<value>\"[^\"]*\"|" + AMOUNT + ")",
          "own", "(?:\\.|['’]s)");

  private static final Pattern PART = Pattern.compile("(?<!\\(\\?)<(\\w+)>");

  private record Row<T>(Pattern template, Function<MatchedClause, T> meaning) {}

  private final List<Row<T>> rows = new ArrayList<>();

  /** Adds a row for each of the templates, which stand one to a line. */
  PhraseTable<T> add(String templates, Function<MatchedClause, T> meaning) {
    templates.lines().forEach(template -> rows.add(new Row<>(compile(template), meaning)));
    return this;
  }

  private static Pattern compile(String template) {
    String regex =
        PART.matcher(template)
            .replaceAll(part -> Matcher.quoteReplacement(requireNonNull(PARTS.get(part.group(1)))));
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  boolean hasRowFor(String clause) {
    return rows.stream().anyMatch(row -> row.template().matcher(clause).matches());
  }

  /**
   * Translates a clause. What it says of the object's own state and methods comes first, so "open
   * the chest" on a chest is about itself. Failing that, the first row that makes sense counts.
   */
  T translate(String clause, PhraseScope scope, Supplier<T> asOwn) {
    NotUnderstood ownFault;
    try {
      return asOwn.get();
    } catch (NotUnderstood fault) {
      ownFault = fault;
    }
    List<NotUnderstood> rowFaults = new ArrayList<>();
    for (Row<T> row : rows) {
      Matcher match = row.template().matcher(clause);
      try {
        if (match.matches()) {
          return row.meaning().apply(new MatchedClause(match, scope));
        }
      } catch (NotUnderstood fault) {
        rowFaults.add(fault);
      }
    }
    // The first row that fitted knows best what was meant.
    throw rowFaults.isEmpty() ? ownFault : rowFaults.get(0);
  }
}
