package permafrost.lang;

import static permafrost.lang.grammar.CoolLexer.ARROW;
import static permafrost.lang.grammar.CoolLexer.ASSIGN;
import static permafrost.lang.grammar.CoolLexer.AT_SIGN;
import static permafrost.lang.grammar.CoolLexer.COLON;
import static permafrost.lang.grammar.CoolLexer.COMMA;
import static permafrost.lang.grammar.CoolLexer.DOT;
import static permafrost.lang.grammar.CoolLexer.DO_WHILE;
import static permafrost.lang.grammar.CoolLexer.EOF;
import static permafrost.lang.grammar.CoolLexer.ERROR;
import static permafrost.lang.grammar.CoolLexer.INTEGER;
import static permafrost.lang.grammar.CoolLexer.LBRACE;
import static permafrost.lang.grammar.CoolLexer.LPAREN;
import static permafrost.lang.grammar.CoolLexer.NAME;
import static permafrost.lang.grammar.CoolLexer.NEW_TYPE;
import static permafrost.lang.grammar.CoolLexer.RBRACE;
import static permafrost.lang.grammar.CoolLexer.RBRACKET;
import static permafrost.lang.grammar.CoolLexer.RPAREN;
import static permafrost.lang.grammar.CoolLexer.STRING;
import static permafrost.lang.grammar.CoolLexer.TEMPLATE_CLOSE;
import static permafrost.lang.grammar.CoolLexer.VAR;
import static permafrost.lang.grammar.CoolLexer.VERB;

import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.Cool;

/** Puts into the author's words what the parser expected, what it found, and what to try. */
final class SyntaxErrors {
  private static final int MAX_QUOTED = 30;
  private static final String LOCAL_HINT = "a local variable is declared with 'var'";
  private static final IntervalSet CLOSERS = new IntervalSet(RPAREN, RBRACE, RBRACKET);
  private static final List<String> TYPES =
      List.of("num", "float", "str", "obj", "list", "map", "err", "any");

  private final Tokens tokens;
  private @Nullable Token lastFound;

  SyntaxErrors(Tokens tokens) {
    this.tokens = tokens;
  }

  void missingSemicolon(Token last) {
    if (!tokens.isSpoiled(last)) {
      int end = last.getStopIndex() + 1;
      tokens.error(new Span(end, end), "missing ';' after " + quote(last), "add it here");
    }
  }

  void unexpected(Parser parser, IntervalSet expected) {
    TokenStream input = parser.getTokenStream();
    Token found = input.LT(1);
    Token last = input.index() == 0 ? found : input.LT(-1);
    ParserRuleContext rule = parser.getContext();
    boolean begun = !Recovery.SEQUENCES.contains(rule.getRuleIndex()) && last != found;
    if (found == lastFound || tokens.isSpoiled(found) || (begun && tokens.isSpoiled(last))) {
      return;
    }
    lastFound = found;
    // What is missing from the end of a line is shown there, not on the line below.
    boolean brokeOff = isEmpty(found) || (begun && last.getLine() < found.getLine());
    int end = last.getStopIndex() + 1;
    String message = "expected " + wanted(rule, expected, last);
    tokens.error(
        brokeOff ? new Span(end, end) : Tokens.span(found),
        brokeOff && last != found
            ? message + " after " + quote(last)
            : message + ", but found " + quote(found),
        hint(rule, expected, last, found));
  }

  private static boolean isEmpty(Token token) {
    return token.getStopIndex() < token.getStartIndex();
  }

  private String quote(Token token) {
    if (isEmpty(token)) {
      return "nothing";
    }
    String text = tokens.text(token);
    return "'" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + "'";
  }

  private static String wanted(ParserRuleContext rule, IntervalSet expected, Token last) {
    if (expected.size() == 1) {
      int type = expected.getMinElement();
      if (CLOSERS.contains(type) && takesCommas(rule)) {
        return (last == rule.start ? "a value or " : "',' or ") + describe(type);
      }
      return describe(type);
    }
    return switch (rule.getRuleIndex()) {
      case Cool.RULE_objects -> "'object'";
      case Cool.RULE_members -> "a variable, verb, method or state";
      case Cool.RULE_member -> "a verb, method or state";
      case Cool.RULE_method -> "'method'";
      case Cool.RULE_block -> "a statement";
      case Cool.RULE_objectName -> "an object, such as #3 or $room";
      case Cool.RULE_fullName ->
          expected.contains(NAME) ? "a name" : "an object, such as #3 or $room";
      case Cool.RULE_constant -> expected.contains(STRING) ? "a constant" : "a number";
      case Cool.RULE_forHeader -> "'(' or '['";
      case Cool.RULE_catchHeader -> "error names or 'any'";
      case Cool.RULE_variables, Cool.RULE_parameter -> "a name";
      default -> rule instanceof Cool.MessageContext ? "the name of a method" : "a value";
    };
  }

  private static boolean takesCommas(ParserRuleContext rule) {
    return rule instanceof Cool.ArgumentsContext
        || rule instanceof Cool.ListContext
        || rule instanceof Cool.MapContext
        || rule instanceof Cool.ConstantContext
        || rule instanceof Cool.SignatureContext;
  }

  private static String describe(int type) {
    return switch (type) {
      case EOF -> "nothing more";
      case NAME -> "a name";
      case STRING -> "a string";
      case INTEGER -> "a whole number";
      case ERROR -> "an error name, such as E_PERM";
      case DO_WHILE -> "'while'";
      case TEMPLATE_CLOSE -> "'\"'";
      default -> "'" + Tokens.spelling(type) + "'";
    };
  }

  private @Nullable String hint(
      ParserRuleContext rule, IntervalSet expected, Token last, Token found) {
    int type = found.getType();
    boolean wantsValue = expected.contains(STRING);
    if (expected.contains(NAME)
        && !wantsValue
        && !expected.contains(VERB)
        && Names.isReserved(tokens.text(found))) {
      return quote(found) + " is a reserved word";
    }
    if (last.getType() == COMMA && CLOSERS.contains(type)) {
      return "remove the last comma";
    }
    String habit = ForeignSyntax.syntax(tokens.lowerCase(last), tokens.lowerCase(found));
    if (habit != null) {
      return habit;
    }
    if (type == DOT && wantsValue) {
      return "a float has digits before its point, and a message an object before its dot";
    }
    if (last.getType() == LBRACE && type == RBRACE && wantsValue) {
      return "write \\{ for a plain brace";
    }
    if (type == COLON && rule instanceof Cool.SimpleContext) {
      return "a message is sent with a dot: object.method(arguments)";
    }
    if (type == ASSIGN && expected.contains(RPAREN)) {
      return "to compare, write ==";
    }
    if (type == AT_SIGN && rule.getRuleIndex() != Cool.RULE_members) {
      return "'@' spreads a list only among arguments or the elements of a list";
    }
    if (type == NAME && List.of("and", "or").contains(tokens.lowerCase(found))) {
      return "'and' is && and 'or' is ||";
    }
    return ruleHint(rule, expected, last, found);
  }

  private @Nullable String ruleHint(
      ParserRuleContext rule, IntervalSet expected, Token last, Token found) {
    if (rule instanceof Cool.JumpContext) {
      return "only a plain number can say how many loops";
    }
    if (expected.contains(ARROW)
        || (found.getType() == COLON && rule instanceof Cool.ListContext)) {
      return "a map is [key => value], and a list is {a, b}";
    }
    return switch (rule.getRuleIndex()) {
      case Cool.RULE_condition -> expected.contains(LPAREN) ? "put it in parentheses" : null;
      case Cool.RULE_forHeader -> "write 'for x in (list)' or 'for i in [1..10]'";
      case Cool.RULE_catchHeader -> "write 'catch code, message (E_RANGE)' or 'catch code (any)'";
      case Cool.RULE_verb -> "write 'verb \"names\" = method;'";
      case Cool.RULE_variables -> variableHint(expected, last, found);
      case Cool.RULE_members ->
          found.getType() == VAR ? "an object's variable has a type: 'num count = 0;'" : null;
      case Cool.RULE_signature ->
          ForeignSyntax.type(tokens.lowerCase(last)) != null ? typeHint(last) : null;
      case Cool.RULE_block -> found.getType() == NEW_TYPE ? LOCAL_HINT : null;
      case Cool.RULE_statement -> last == rule.start && declares(last, found) ? LOCAL_HINT : null;
      default -> null;
    };
  }

  /** Whether two words read as a type and a name, as in {@code int i} or {@code Ball b = ...}. */
  private boolean declares(Token first, Token second) {
    String word = tokens.lowerCase(first);
    boolean isType = TYPES.contains(word) || ForeignSyntax.type(word) != null;
    return second.getType() == NAME
        && (isType || tokens.type(second.getTokenIndex() + 1) == ASSIGN);
  }

  private @Nullable String variableHint(IntervalSet expected, Token last, Token found) {
    if (!expected.contains(ASSIGN)) {
      return found.getType() == NAME ? null : "a variable starts as a constant, not a calculation";
    }
    if (found.getType() != NAME) {
      return "code goes between 'method NAME' and 'endmethod'";
    }
    boolean isNative = List.of("native", "idle").contains(tokens.lowerCase(last));
    return isNative ? "write 'native method " + tokens.text(found) + ";'" : typeHint(last);
  }

  private String typeHint(Token written) {
    String word = tokens.lowerCase(written);
    String type =
        Suggestions.hint(Objects.requireNonNullElse(ForeignSyntax.type(word), word), TYPES);
    return type != null ? type : "the types are " + String.join(", ", TYPES);
  }
}
