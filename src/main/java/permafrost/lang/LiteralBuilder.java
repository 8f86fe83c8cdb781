package permafrost.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import permafrost.lang.grammar.Cool;
import permafrost.value.ErrorCode;
import permafrost.value.ObjId;
import permafrost.value.RemoteId;
import permafrost.value.Strings;
import permafrost.value.Type;

/** Builds the trees of literals and constants. One that is wrong is reported and stands as 0. */
final class LiteralBuilder {
  private static final List<String> ERROR_NAMES =
      Arrays.stream(ErrorCode.values()).map(ErrorCode::name).toList();

  private final Tokens tokens;

  LiteralBuilder(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The literal that one token spells, with the minus sign that the span may also cover. */
  @SuppressWarnings("EnumOrdinal") // A type is numbered by its place in Type.
  Expr literal(Span span, Token token, boolean negative) {
    Object value =
        switch (token.getType()) {
          case Cool.INTEGER -> integer(token, negative);
          case Cool.FLOAT -> decimal(token, negative);
          case Cool.STRING -> Strings.ofName(string(token));
          case Cool.ERROR -> error(token);
          default -> (long) type(token).ordinal();
        };
    return new Expr.Literal(span, value);
  }

  long integer(Token digits, boolean negative) {
    try {
      return Long.parseLong((negative ? "-" : "") + tokens.text(digits));
    } catch (NumberFormatException e) {
      String hint = "a num ends at " + Long.MAX_VALUE + "; for a float, add .0";
      tokens.error(Tokens.span(digits), "this number is too big", hint);
      return 1;
    }
  }

  private double decimal(Token token, boolean negative) {
    double value = Double.parseDouble(tokens.text(token));
    if (Double.isInfinite(value)) {
      tokens.error(Tokens.span(token), "this number is too big", "a float ends near 1.8e308");
      return 1;
    }
    return negative ? 0.0 - value : value; // No float is negative zero.
  }

  String string(Token quoted) {
    String text = tokens.text(quoted);
    return unescape(text.substring(1, text.length() - 1));
  }

  static String unescape(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    int done = 0;
    for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', done)) {
      char escaped = text.charAt(at + 1);
      plain.append(text, done, at).append(escaped == 'n' ? '\n' : escaped == 't' ? '\t' : escaped);
      done = at + 2;
    }
    return plain.append(text, done, text.length()).toString();
  }

  ErrorCode error(Token word) {
    String name = tokens.text(word);
    ErrorCode code = ErrorCode.named(name);
    if (code == null) {
      String hint = Suggestions.hint(name, ERROR_NAMES);
      tokens.error(Tokens.span(word), "no error named '" + name + "'", hint);
      return ErrorCode.E_NONE;
    }
    return code;
  }

  List<ErrorCode> errors(List<TerminalNode> words) {
    return words.stream().map(word -> error(word.getSymbol())).toList();
  }

  Type type(Token word) {
    return Type.valueOf(tokens.text(word).toUpperCase(Locale.ROOT));
  }

  Expr objectName(Cool.ObjectNameContext name) {
    Span span = Tokens.span(name);
    if (name.DOLLAR() != null) {
      return new Expr.SystemName(span, tokens.identifier(name.NAME()));
    }
    long id = integer(name.INTEGER().getSymbol(), name.MINUS() != null);
    if (name.NAME() == null) {
      return new Expr.Literal(span, new ObjId(id));
    }
    String world = tokens.text(name.stop);
    if (!RemoteId.isWorldName(world)) {
      tokens.error(Tokens.span(name.stop), RemoteId.NAME_RULE, null);
      return new Expr.Literal(span, ObjId.NOTHING);
    }
    return new Expr.RemoteObject(span, RemoteId.of(id, world));
  }

  /** A team's name for an object is one system name, with the dot in its text. */
  Expr fullName(Cool.FullNameContext name) {
    Expr first = objectName(name.objectName());
    Span span = Tokens.span(name);
    if (name.NAME() == null) {
      return first;
    }
    String owner = tokens.text(name.objectName().stop);
    if (first instanceof Expr.RemoteObject || name.objectName().MINUS() != null) {
      tokens.error(span, "only a team or a player can stand before this dot", "as in $forest.wolf");
      return first;
    }
    String text =
        (first instanceof Expr.SystemName ? "" : "#") + owner + "." + tokens.text(name.stop);
    return new Expr.SystemName(span, new Identifier(span, text));
  }

  Expr constant(Cool.ConstantContext constant) {
    Span span = Tokens.span(constant);
    return switch (constant.start.getType()) {
      case Cool.LBRACE -> new Expr.ListOf(span, constants(constant));
      case Cool.LBRACKET -> new Expr.MapOf(span, constants(constant));
      case Cool.HASH, Cool.DOLLAR -> fullName(constant.fullName());
      case Cool.NAME -> truth(constant.start);
      default -> literal(span, constant.stop, constant.start.getType() == Cool.MINUS);
    };
  }

  private List<Expr> constants(Cool.ConstantContext collection) {
    List<Expr> built = new ArrayList<>();
    for (Cool.ConstantContext element : collection.constant()) {
      built.add(constant(element));
    }
    return built;
  }

  private Expr truth(Token word) {
    String key = tokens.lowerCase(word);
    if (!key.equals("true") && !key.equals("false")) {
      String message = "expected a constant, but found '" + tokens.text(word) + "'";
      tokens.error(Tokens.span(word), message, "text goes in double quotes");
    }
    return new Expr.Literal(Tokens.span(word), key.equals("true") ? 1L : 0L);
  }
}
