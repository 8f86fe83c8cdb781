package permafrost.lang;

import static permafrost.lang.grammar.CoolLexer.ASSIGN;
import static permafrost.lang.grammar.CoolLexer.COMMENT;
import static permafrost.lang.grammar.CoolLexer.DOLLAR;
import static permafrost.lang.grammar.CoolLexer.DOT;
import static permafrost.lang.grammar.CoolLexer.HASH;
import static permafrost.lang.grammar.CoolLexer.INTEGER;
import static permafrost.lang.grammar.CoolLexer.STATE;
import static permafrost.lang.grammar.CoolLexer.STRING;
import static permafrost.lang.grammar.CoolLexer.UNCLOSED_STRING;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * What an author is in the middle of typing. Such a line seldom parses, so the tokens before the
 * cursor must tell.
 *
 * @param word as much of a name as she has typed, which may be nothing
 * @param receiver of a message, what stands before the dot if that is only names
 */
public record Cursor(Expecting expecting, Span word, @Nullable Expr receiver) {
  /** The kind of name that can stand at a cursor. */
  public enum Expecting {
    /** None, in a string or a comment. */
    NOTHING,
    MESSAGE,
    SYSTEM_NAME,
    STATE,
    METHOD_OF_VERB,
    /** A variable, a function or a keyword. */
    WORD
  }

  /** The cursor at an offset, in code that begins at {@code start}. */
  public static Cursor at(String text, int start, int offset) {
    Span word = new Span(Math.max(start, Names.wordAround(text, offset).start()), offset);
    Preceding before = new Preceding(text.substring(start, word.start()));
    if (before.endsInProse) {
      return new Cursor(Expecting.NOTHING, word, null);
    }
    Expecting expecting =
        switch (before.type(1)) {
          case DOT -> Expecting.MESSAGE;
          case DOLLAR -> Expecting.SYSTEM_NAME;
          case STATE -> Expecting.STATE;
          case ASSIGN -> before.type(2) == STRING ? Expecting.METHOD_OF_VERB : Expecting.WORD;
          default -> Expecting.WORD;
        };
    return new Cursor(expecting, word, expecting == Expecting.MESSAGE ? before.receiver() : null);
  }

  /** The tokens before the word at the cursor. */
  private static final class Preceding {
    private final String text;
    private final List<Token> code = new ArrayList<>();
    private final boolean endsInProse;

    Preceding(String text) {
      this.text = text;
      LenientLexer lexer = new LenientLexer(text, 0);
      boolean isOpen = false;
      for (Token token = lexer.nextToken();
          token.getType() != Token.EOF;
          token = lexer.nextToken()) {
        isOpen = isOpen(token);
        if (token.getChannel() == Token.DEFAULT_CHANNEL) {
          code.add(token);
        }
      }
      endsInProse = isOpen || lexer._mode == LenientLexer.TEMPLATE;
    }

    /** Whether a token is a string or a comment that would go on if more were typed. */
    private static boolean isOpen(Token token) {
      if (token.getType() == COMMENT) {
        return token.getText().startsWith("//") || !token.getText().endsWith("*/");
      }
      return token.getType() == UNCLOSED_STRING;
    }

    /** The type of a token, counting back from 1 for the last. */
    int type(int back) {
      return back <= code.size() ? token(back).getType() : Token.EOF;
    }

    private Token token(int back) {
      return code.get(code.size() - back);
    }

    @Nullable Expr receiver() {
      int first = 2;
      while (Tokens.WORDS.contains(type(first)) && type(first + 1) == DOT) {
        first += 2;
      }
      if (!Tokens.WORDS.contains(type(first)) && type(first) != INTEGER) {
        return null;
      } else if (type(first + 1) == DOLLAR || type(first + 1) == HASH) {
        first++;
      }
      String names = text.substring(token(first).getStartIndex(), token(1).getStartIndex());
      List<Statement> parsed = Parser.evaluation(new Diagnostics(new SourceText("", names)));
      return parsed.size() == 1 && parsed.get(0) instanceof Statement.Return result
          ? result.value()
          : null;
    }
  }
}
