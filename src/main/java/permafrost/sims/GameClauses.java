package permafrost.sims;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import permafrost.value.Strings;
import permafrost.value.Ticks;

/**
 * Finds the clauses of a phrase that fit {@link GameSteps} or {@link GameFacts}, and makes one
 * token of each. The grammar then joins them with "and", "if" and the rest like any other.
 */
final class GameClauses {
  /** The longest that any template needs, in words and signs. */
  private static final int MAX_LENGTH = 24;

  /** The words and signs that can follow a clause. */
  private static final Set<String> ENDS =
      Set.of(
          """
          , ; : . ! ( ) and but && or || then if when whenever while unless only else otherwise \
          each every"""
              .split(" "));

  /** Those that can come before one, besides the same. */
  private static final Set<String> LEADS =
      Set.of("not no elif elseif first also finally next turn".split(" "));

  private GameClauses() {}

  static List<Token> joined(List<? extends Token> tokens, LongConsumer meter) {
    List<String> words = tokens.stream().map(token -> token.getText().strip()).toList();
    List<Token> joined = new ArrayList<>();
    for (int start = 0; start < tokens.size(); ) {
      String before = start == 0 ? "," : Strings.fold(words.get(start - 1));
      boolean mayStart = ENDS.contains(before) || LEADS.contains(before);
      int end = mayStart ? endOfClause(tokens, words, start, meter) : start;
      if (end == start) {
        joined.add(tokens.get(start++));
      } else {
        CommonToken clause = new CommonToken(tokens.get(start));
        clause.setType(PhraseParser.GAME_CLAUSE);
        clause.setStopIndex(tokens.get(end - 1).getStopIndex());
        clause.setText(text(words, start, end));
        joined.add(clause);
        start = end;
      }
    }
    return joined;
  }

  /** Where the longest clause that starts here ends; or the start, if there is none. */
  private static int endOfClause(
      List<? extends Token> tokens, List<String> words, int start, LongConsumer meter) {
    for (int end = Math.min(words.size(), start + MAX_LENGTH); end > start; end--) {
      if (end == words.size() || isEnd(tokens, words, end)) {
        meter.accept(Ticks.PHRASE_WORD);
        String text = text(words, start, end);
        if (GameSteps.TABLE.hasRowFor(text) || GameFacts.hasRowFor(text)) {
          return end;
        }
      }
    }
    return start;
  }

  /** The dot of "gate.age" ends nothing. */
  private static boolean isEnd(List<? extends Token> tokens, List<String> words, int at) {
    boolean isInPath = tokens.get(at).getType() == PhraseLexer.DOT && at < words.size() - 1;
    return !isInPath && ENDS.contains(Strings.fold(words.get(at)));
  }

  private static String text(List<String> words, int start, int end) {
    return String.join(" ", words.subList(start, end));
  }
}
