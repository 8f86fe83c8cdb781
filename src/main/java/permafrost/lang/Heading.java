package permafrost.lang;

import java.util.List;
import org.antlr.v4.runtime.Token;
import permafrost.lang.grammar.CoolLexer;

/**
 * What stands before the body of a kept method, found without reading that body.
 *
 * @param title the modifiers and the name, as in {@code protected method ring}
 * @param parameters the list with its parentheses, or "" if there is none
 */
public record Heading(String title, String parameters) {
  public static Heading of(String method) {
    LenientLexer lexer = new LenientLexer(method, 0);
    Token token = lexer.nextOfCode();
    int start = token.getStartIndex();
    while (token.getType() != CoolLexer.METHOD && token.getType() != Token.EOF) {
      token = lexer.nextOfCode();
    }
    int nameEnd = Math.max(start, Tokens.span(lexer.nextOfCode()).end());
    int end = method.startsWith("(", nameEnd) ? endOfParentheses(lexer) : nameEnd;
    return new Heading(method.substring(start, nameEnd), method.substring(nameEnd, end));
  }

  private static int endOfParentheses(LenientLexer lexer) {
    int depth = 0;
    Token token;
    do {
      token = lexer.nextOfCode();
      if (token.getType() == CoolLexer.LPAREN) {
        depth++;
      } else if (token.getType() == CoolLexer.RPAREN) {
        depth--;
      }
    } while (depth > 0 && token.getType() != Token.EOF);
    return Tokens.span(token).end();
  }

  /** Parses the parameters, for which a task must be {@linkplain Parser#ticksFor charged}. */
  public Arity arity() {
    SourceText bodiless = new SourceText("", "method m" + parameters + " endmethod");
    List<Member> members = Parser.members(new Diagnostics(bodiless)).members();
    return !members.isEmpty() && members.get(0) instanceof Member.Routine method
        ? Arity.takenBy(method.parameters())
        : Arity.ANY;
  }

  /** The whole of it, on one line. */
  public String text() {
    return String.join(" ", (title + parameters).lines().map(String::strip).toList());
  }
}
