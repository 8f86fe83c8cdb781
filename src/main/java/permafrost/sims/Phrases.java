package permafrost.sims;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.TerminalNode;
import permafrost.value.Ticks;

/** Parses one phrase by {@code grammar/Phrase.g4}, all of it or nothing. */
final class Phrases {
  /** Keeps the parser's look-ahead short, and the COOL that results within its nesting limit. */
  private static final int MAX_WORDS = 80;

  private final Predicate<String> isVariable;
  private final LongConsumer meter;

  Phrases(Predicate<String> isVariable, LongConsumer meter) {
    this.isVariable = isVariable;
    this.meter = meter;
  }

  PhraseParser.GuardContext guard(String text) {
    return parseWithGameClauses(text, PhraseParser::guard);
  }

  PhraseParser.LineContext line(String text) {
    return parseWithGameClauses(text, PhraseParser::line);
  }

  /** Reads a clause that fits a table of the game's as the grammar alone would. */
  PhraseParser.StepContext step(TerminalNode clause) {
    return parse(tokens(written(clause.getSymbol(), clause.getSymbol())), PhraseParser::loneStep)
        .step();
  }

  PhraseParser.NegationContext fact(TerminalNode clause) {
    return parse(tokens(written(clause.getSymbol(), clause.getSymbol())), PhraseParser::loneFact)
        .negation();
  }

  PhraseParser.SumContext sum(String text) {
    return parse(tokens(text), PhraseParser::loneSum).sum();
  }

  /** Words that fit a table by chance, as a remark in brackets may, are read again without it. */
  private <T> T parseWithGameClauses(String text, Function<PhraseParser, T> rule) {
    List<? extends Token> tokens = tokens(text);
    List<Token> joined = GameClauses.joined(tokens, meter);
    try {
      return parse(joined, rule);
    } catch (NotUnderstood fault) {
      if (joined.equals(tokens)) {
        throw fault;
      }
      try {
        return parse(tokens, rule);
      } catch (NotUnderstood again) {
        throw fault;
      }
    }
  }

  private static List<? extends Token> tokens(String text) {
    PhraseLexer lexer = new PhraseLexer(CharStreams.fromString(text));
    lexer.removeErrorListeners();
    List<? extends Token> tokens = lexer.getAllTokens();
    if (tokens.size() > MAX_WORDS) {
      throw new NotUnderstood("a phrase may have " + MAX_WORDS + " words and signs");
    }
    return tokens;
  }

  /** An author may call a variable "on" or "left", so that reading is tried before the keyword. */
  private <T> T parse(List<? extends Token> tokens, Function<PhraseParser, T> rule) {
    List<Token> named = new ArrayList<>();
    String run = "";
    for (Token token : tokens) {
      // A keyword after other words counts only with them: "fuel left" is not the variable "left".
      Token read = asName(token, Words.key(run + " " + token.getText()));
      run = read.getType() == PhraseLexer.WORD ? run + " " + read.getText() : "";
      named.add(read);
    }
    try {
      return parseAsGiven(named, rule);
    } catch (NotUnderstood e) {
      if (named.equals(tokens)) {
        throw e;
      }
      return parseAsGiven(tokens, rule);
    }
  }

  private Token asName(Token token, String key) {
    boolean isKeyword =
        token.getType() != PhraseLexer.WORD
            && token.getType() != PhraseParser.GAME_CLAUSE
            && Character.isLetter(token.getText().charAt(0));
    if (!isKeyword || !isVariable.test(key)) {
      return token;
    }
    CommonToken name = new CommonToken(token);
    name.setType(PhraseLexer.WORD);
    return name;
  }

  private <T> T parseAsGiven(List<? extends Token> tokens, Function<PhraseParser, T> rule) {
    PhraseParser parser =
        new PhraseParser(
            new CommonTokenStream(new ListTokenSource(tokens)) {
              @Override
              public void consume() {
                meter.accept(Ticks.PHRASE_WORD);
                super.consume();
              }
            });
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException e) {
      Token stop = e.getCause() instanceof RecognitionException r ? r.getOffendingToken() : null;
      throw new NotUnderstood(
          stop == null || stop.getType() == Token.EOF
              ? "it is not a whole phrase"
              : "it cannot be read from '" + stop.getText() + "' on");
    }
  }

  /** A part of a phrase, as the author wrote it. */
  static String written(ParserRuleContext part) {
    return written(part.getStart(), part.getStop());
  }

  private static String written(Token first, Token last) {
    Interval range = Interval.of(first.getStartIndex(), last.getStopIndex());
    return Words.oneLine(first.getInputStream().getText(range));
  }

  static String key(ParserRuleContext part) {
    return Words.key(written(part));
  }

  static String key(List<? extends ParserRuleContext> parts) {
    return parts.stream().map(Phrases::key).collect(Collectors.joining("_"));
  }

  /** The text between a string's quotes. */
  static String unquote(TerminalNode string) {
    String quoted = string.getText();
    StringBuilder text = new StringBuilder();
    for (int i = 1; i < quoted.length() - 1; i++) {
      char c = quoted.charAt(i);
      if (c == '\\' && quoted.charAt(0) == '"') {
        c = quoted.charAt(++i) == 'n' ? '\n' : quoted.charAt(i);
      }
      text.append(c);
    }
    return text.toString();
  }
}
