package permafrost.lang;

import static permafrost.lang.grammar.CoolLexer.ARROW;
import static permafrost.lang.grammar.CoolLexer.ASSIGN;
import static permafrost.lang.grammar.CoolLexer.AT;
import static permafrost.lang.grammar.CoolLexer.AT_SIGN;
import static permafrost.lang.grammar.CoolLexer.AUTHOR;
import static permafrost.lang.grammar.CoolLexer.BLOCKED;
import static permafrost.lang.grammar.CoolLexer.CATCH;
import static permafrost.lang.grammar.CoolLexer.COLON;
import static permafrost.lang.grammar.CoolLexer.COMMA;
import static permafrost.lang.grammar.CoolLexer.DO;
import static permafrost.lang.grammar.CoolLexer.DOLLAR;
import static permafrost.lang.grammar.CoolLexer.DOT;
import static permafrost.lang.grammar.CoolLexer.ELSE;
import static permafrost.lang.grammar.CoolLexer.ELSEIF;
import static permafrost.lang.grammar.CoolLexer.ENDAT;
import static permafrost.lang.grammar.CoolLexer.ENDFOR;
import static permafrost.lang.grammar.CoolLexer.ENDIF;
import static permafrost.lang.grammar.CoolLexer.ENDMETHOD;
import static permafrost.lang.grammar.CoolLexer.ENDOBJECT;
import static permafrost.lang.grammar.CoolLexer.ENDSTATE;
import static permafrost.lang.grammar.CoolLexer.ENDTRY;
import static permafrost.lang.grammar.CoolLexer.ENDWHILE;
import static permafrost.lang.grammar.CoolLexer.EOF;
import static permafrost.lang.grammar.CoolLexer.EQUAL;
import static permafrost.lang.grammar.CoolLexer.ERROR;
import static permafrost.lang.grammar.CoolLexer.FLOAT;
import static permafrost.lang.grammar.CoolLexer.FOR;
import static permafrost.lang.grammar.CoolLexer.GOTO;
import static permafrost.lang.grammar.CoolLexer.HASH;
import static permafrost.lang.grammar.CoolLexer.IF;
import static permafrost.lang.grammar.CoolLexer.IGNORE;
import static permafrost.lang.grammar.CoolLexer.IN;
import static permafrost.lang.grammar.CoolLexer.INTEGER;
import static permafrost.lang.grammar.CoolLexer.LABEL;
import static permafrost.lang.grammar.CoolLexer.LAST_INDEX;
import static permafrost.lang.grammar.CoolLexer.LBRACE;
import static permafrost.lang.grammar.CoolLexer.LBRACKET;
import static permafrost.lang.grammar.CoolLexer.LPAREN;
import static permafrost.lang.grammar.CoolLexer.METHOD;
import static permafrost.lang.grammar.CoolLexer.MODIFIER;
import static permafrost.lang.grammar.CoolLexer.NAME;
import static permafrost.lang.grammar.CoolLexer.NATIVE;
import static permafrost.lang.grammar.CoolLexer.NEW_TYPE;
import static permafrost.lang.grammar.CoolLexer.NOT_EQUAL;
import static permafrost.lang.grammar.CoolLexer.OBJECT;
import static permafrost.lang.grammar.CoolLexer.PARAMETERS_OPEN;
import static permafrost.lang.grammar.CoolLexer.PARENTS;
import static permafrost.lang.grammar.CoolLexer.PASS;
import static permafrost.lang.grammar.CoolLexer.PLUS;
import static permafrost.lang.grammar.CoolLexer.PUBLIC;
import static permafrost.lang.grammar.CoolLexer.RAISE;
import static permafrost.lang.grammar.CoolLexer.RBRACE;
import static permafrost.lang.grammar.CoolLexer.RBRACKET;
import static permafrost.lang.grammar.CoolLexer.REPORTED;
import static permafrost.lang.grammar.CoolLexer.RETURN;
import static permafrost.lang.grammar.CoolLexer.RPAREN;
import static permafrost.lang.grammar.CoolLexer.SEMICOLON;
import static permafrost.lang.grammar.CoolLexer.STATE;
import static permafrost.lang.grammar.CoolLexer.STRING;
import static permafrost.lang.grammar.CoolLexer.TEMPLATE_OPEN;
import static permafrost.lang.grammar.CoolLexer.TRY;
import static permafrost.lang.grammar.CoolLexer.TYPE;
import static permafrost.lang.grammar.CoolLexer.VAR;
import static permafrost.lang.grammar.CoolLexer.VERB;
import static permafrost.lang.grammar.CoolLexer.WHILE;
import static permafrost.lang.grammar.CoolLexer.WITH;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Decides from its neighbours whether a word is a keyword, a name or a label. A reserved word used
 * as a name, or a misspelt keyword, is reported here and then read as what was meant, so that the
 * one mistake does not upset the blocks around it.
 */
final class KeywordResolver {
  /** A word after one of these, or after the colon of a label, begins a statement or a member. */
  private static final IntervalSet BEFORE_A_START =
      new IntervalSet(EOF, SEMICOLON, RPAREN, RBRACKET, NAME, INTEGER, REPORTED, DO, TRY, ELSE)
          .or(new IntervalSet(ENDIF, ENDFOR, ENDWHILE, ENDAT, ENDTRY))
          .or(new IntervalSet(ENDMETHOD, ENDSTATE, ENDOBJECT));

  private static final IntervalSet UNRESERVED =
      new IntervalSet(NAME, STATE, PUBLIC, MODIFIER, NATIVE, NEW_TYPE, WITH, AUTHOR);
  static final IntervalSet METHOD_PREFIXES = new IntervalSet(BLOCKED, MODIFIER, NATIVE);
  private static final IntervalSet BEFORE_A_TYPE = new IntervalSet(PUBLIC, PARAMETERS_OPEN, COMMA);
  private static final IntervalSet BEFORE_A_NEW_NAME = new IntervalSet(VAR, METHOD, FOR, GOTO);

  private static final IntervalSet BEFORE_A_VALUE =
      new IntervalSet(LBRACE, LPAREN, LBRACKET, PARAMETERS_OPEN, COMMA, RETURN, TYPE, NEW_TYPE)
          .or(IntervalSet.of(PLUS, ARROW));
  private static final IntervalSet AFTER_A_VALUE =
      new IntervalSet(SEMICOLON, COMMA, DOT, RPAREN, RBRACE, RBRACKET, EQUAL, NOT_EQUAL, PLUS);

  /** What can begin a statement or a member but cannot continue an expression. */
  private static final IntervalSet FRESH_START =
      new IntervalSet(EOF, INTEGER, FLOAT, STRING, TEMPLATE_OPEN, LBRACE, HASH, DOLLAR)
          .or(Tokens.WORDS)
          .subtract(IntervalSet.of(IN));

  private static final List<Integer> WITH_A_CONDITION = List.of(IF, ELSEIF, WHILE);
  private static final List<Integer> WITH_MORE_ON_THE_LINE =
      List.of(VAR, RETURN, RAISE, FOR, CATCH, IGNORE, GOTO, METHOD, VERB, OBJECT, PARENTS, STATE);
  private static final List<Integer> ALONE_ON_THE_LINE =
      List.of(ELSE, ENDIF, ENDFOR, ENDWHILE, ENDAT, TRY, ENDTRY, ENDMETHOD, ENDSTATE, ENDOBJECT);

  private final Tokens tokens;
  private final Set<String> misused = new HashSet<>();
  private boolean mayBeInState;

  private KeywordResolver(Tokens tokens) {
    this.tokens = tokens;
  }

  static void resolve(Tokens tokens) {
    KeywordResolver resolver = new KeywordResolver(tokens);
    for (int i = 0; tokens.type(i) != EOF; i++) {
      resolver.resolve(i);
    }
  }

  private void resolve(int i) {
    CommonToken token = tokens.get(i);
    if (token.getType() == LPAREN && opensParameters(i)) {
      token.setType(PARAMETERS_OPEN);
    } else if (token.getType() == LPAREN && isDetachedParameterList(i)) {
      String message = "a parameter list must touch the name of its method";
      tokens.error(Tokens.span(token), message, "remove the space before it");
      token.setType(PARAMETERS_OPEN);
    } else if (token.getType() == DOLLAR && !Tokens.WORDS.contains(tokens.type(i + 1))) {
      token.setType(LAST_INDEX);
    } else if (Tokens.WORDS.contains(token.getType())) {
      if (isName(i) || isMisusedAsName(i)) {
        token.setType(NAME);
      }
      if (token.getType() == NAME && isAtStart(i)) {
        token.setType(isLabel(i) ? LABEL : meantType(i));
      }
      if (token.getType() == METHOD || token.getType() == STATE) {
        mayBeInState = token.getType() == STATE;
      }
    }
  }

  private boolean opensParameters(int i) {
    return tokens.type(i - 2) == METHOD && tokens.touchesPrevious(i);
  }

  /**
   * Whether a bracket opens parameters though a space parts it from the name. In COOL 2.2 a body
   * could start with a bracket, but no word could then follow the closing one.
   */
  private boolean isDetachedParameterList(int i) {
    int after = tokens.afterParentheses(i);
    return tokens.type(i - 2) == METHOD
        && !tokens.startsLine(i)
        && after > i
        && Tokens.WORDS.contains(tokens.type(after))
        && tokens.type(after) != IN;
  }

  /** Outside a state, {@code player:tell} is a habit from MOO, for which the parser has a hint. */
  private boolean isLabel(int i) {
    return tokens.type(i + 1) == COLON
        && (mayBeInState || tokens.type(i + 2) != NAME || !tokens.touchesPrevious(i + 2));
  }

  private boolean isAtStart(int i) {
    return BEFORE_A_START.contains(tokens.type(i - 1)) || tokens.type(i - 2) == LABEL;
  }

  private boolean isName(int i) {
    int type = tokens.type(i);
    int previous = tokens.type(i - 1);
    int next = tokens.type(i + 1);
    if (previous == DOT || previous == DOLLAR) {
      // An 'endif' on the next line more likely follows a statement that was left unfinished.
      return !tokens.startsLine(i) || !BlockKind.ENDINGS.contains(type);
    }
    if (previous == AT_SIGN && tokens.type(i - 2) == INTEGER) {
      return true; // A world may have any name, as in #13@map.
    }
    boolean nameFollows = next == ERROR || UNRESERVED.contains(next);
    return switch (type) {
      case ERROR -> !Names.isErrorName(tokens.text(tokens.get(i)));
      case STATE, WITH -> !(mayStart(i) && nameFollows);
      case PUBLIC -> !(mayStart(i) && (nameFollows || next == TYPE));
      case NEW_TYPE -> !((mayStart(i) || BEFORE_A_TYPE.contains(previous)) && nameFollows);
      case MODIFIER, NATIVE ->
          isRoutineName(i) || !(next == METHOD || METHOD_PREFIXES.contains(next));
      case AUTHOR -> !(mayStart(i) && (next == HASH || next == DOLLAR));
      default -> false;
    };
  }

  /** Whether a word may begin a statement or member, even if a semicolon is missing before it. */
  private boolean mayStart(int i) {
    return isAtStart(i) || (tokens.startsLine(i) && !isRoutineName(i));
  }

  private boolean isRoutineName(int i) {
    return tokens.type(i - 1) == METHOD || tokens.type(i - 1) == STATE;
  }

  private boolean isMisusedAsName(int i) {
    int type = tokens.type(i);
    if (UNRESERVED.contains(type)) {
      return false;
    }
    int previous = tokens.type(i - 1);
    int next = tokens.type(i + 1);
    boolean isValue = type == TYPE || type == ERROR || type == PARENTS || type == PASS;
    boolean misuse =
        next == ASSIGN
            || (BEFORE_A_NEW_NAME.contains(previous) && !tokens.startsLine(i) && type != IN)
            || (!isValue
                && BEFORE_A_VALUE.contains(previous)
                && AFTER_A_VALUE.contains(next)
                && !tokens.startsLine(i));
    CommonToken word = tokens.get(i);
    if (misuse && misused.add(tokens.lowerCase(word))) {
      String message = "'" + tokens.text(word) + "' is a reserved word, so it cannot be a name";
      tokens.error(Tokens.span(word), message, "choose another");
    }
    return misuse;
  }

  private boolean isEndOnItsOwn(int i) {
    return !tokens.startsLine(i + 1) && tokens.lowerCase(tokens.get(i)).equals("end");
  }

  /**
   * The keyword that a name is a misspelling of, if what follows shows that it cannot be a name.
   */
  private int meantType(int i) {
    BlockKind ended = BlockKind.of(tokens.type(i + 1));
    if (ended != null && ended != BlockKind.DO && isEndOnItsOwn(i)) {
      String message = "'" + ended.closingWord() + "' is one word";
      tokens.spoil(tokens.get(i + 1), message, "remove the space");
      return ended.closer;
    }
    int next = tokens.afterParentheses(i + 1);
    if (!FRESH_START.contains(tokens.type(next))) {
      return NAME;
    }
    CommonToken word = tokens.get(i);
    Integer meant = ForeignSyntax.keyword(tokens.lowerCase(word));
    if (meant == null) {
      meant = nearKeyword(i, next);
    }
    if (meant != NAME) {
      String hint =
          meant == AT
              ? "write 'at (time() + seconds)'"
              : "did you mean '" + Tokens.spelling(meant) + "'?";
      tokens.error(Tokens.span(word), "unknown word '" + tokens.text(word) + "'", hint);
    }
    return meant;
  }

  /** The keyword that is spelt almost as the word is and fits what follows it, or else NAME. */
  private int nearKeyword(int i, int next) {
    List<Integer> fitting;
    if (next > i + 1) {
      fitting = WITH_A_CONDITION;
    } else if (tokens.startsLine(next) || tokens.type(next) == EOF) {
      fitting = ALONE_ON_THE_LINE;
    } else {
      fitting = WITH_MORE_ON_THE_LINE;
    }
    List<String> spellings = fitting.stream().map(Tokens::spelling).toList();
    String text = tokens.lowerCase(tokens.get(i));
    String meant = Suggestions.closest(text, spellings);
    return meant == null || meant.equals(text) ? NAME : fitting.get(spellings.indexOf(meant));
  }
}
