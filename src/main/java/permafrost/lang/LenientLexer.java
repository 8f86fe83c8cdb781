package permafrost.lang;

import org.antlr.v4.runtime.Token;
import permafrost.lang.grammar.CoolLexer;

/** The generated lexer, made to take any text without a complaint of its own. */
class LenientLexer extends CoolLexer {
  LenientLexer(String text, int start) {
    super(new AsciiStream(text, start));
    removeErrorListeners();
  }

  /** A closing brace too many is for the parser to report. */
  @Override
  public int popMode() {
    return _modeStack.isEmpty() ? _mode : super.popMode();
  }

  /** The next token that is no comment or line break. */
  Token nextOfCode() {
    Token token = nextToken();
    while (token.getChannel() != Token.DEFAULT_CHANNEL) {
      token = nextToken();
    }
    return token;
  }
}
