package permafrost.lang;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.Cool;
import permafrost.lang.grammar.CoolBaseVisitor;
import permafrost.value.Strings;

/** Builds the trees of expressions, and keeps them shallow enough to be walked by recursion. */
final class ExpressionBuilder extends CoolBaseVisitor<Expr> {
  /** Chains within chains could otherwise make a tree as deep as the two limits multiplied. */
  private static final int MAX_HEIGHT = Parser.MAX_CHAIN + 2 * Parser.MAX_NESTING;

  /** In an assignment, each {@code $} repeats the code of all the indexes before it. */
  private static final int MAX_SUFFIXES_TO_LAST_INDEX = 16;

  private final Tokens tokens;
  private final LiteralBuilder literals;
  private int height;

  /** Which suffix of its operand the innermost open subscript is, from 1; 0 outside any. */
  private int openSubscript;

  ExpressionBuilder(Tokens tokens, LiteralBuilder literals) {
    this.tokens = tokens;
    this.literals = literals;
  }

  /** What stands in for an expression that could not be built. */
  static Expr placeholder(ParserRuleContext rule) {
    return new Expr.Literal(Tokens.span(rule), 0L);
  }

  @Nullable Expr optional(Cool.@Nullable ExpressionContext expression) {
    return expression == null ? null : visit(expression);
  }

  @Override
  public Expr visitExpression(Cool.ExpressionContext expression) {
    List<Cool.OperandContext> operands = expression.operand();
    if (isTooLong(expression, operands.size())) {
      return placeholder(expression);
    }
    height += operands.size();
    Expr result = new Chain(operands, expression.binaryOperator()).group(0);
    List<Cool.ExpressionContext> choices = expression.expression();
    if (!choices.isEmpty()) {
      Span span = Tokens.span(expression);
      result = new Expr.Conditional(span, result, visit(choices.get(0)), visit(choices.get(1)));
    }
    height -= operands.size();
    return result;
  }

  private boolean isTooLong(ParserRuleContext chain, int terms) {
    boolean tooLong = terms > Parser.MAX_CHAIN || height + terms > MAX_HEIGHT;
    if (tooLong) {
      String message = "this expression chains more than " + Parser.MAX_CHAIN + " terms";
      tokens.error(Tokens.span(chain), message, "split it over several statements");
    }
    return tooLong;
  }

  /** Operands with operators between them, grouped by precedence climbing. */
  private final class Chain {
    private final List<Cool.OperandContext> operands;
    private final List<Cool.BinaryOperatorContext> operators;
    private int at;

    Chain(List<Cool.OperandContext> operands, List<Cool.BinaryOperatorContext> operators) {
      this.operands = operands;
      this.operators = operators;
    }

    /** Takes operands for as long as the operators between them bind more tightly than a level. */
    Expr group(int level) {
      int start = operands.get(at).start.getStartIndex();
      Expr left = visit(operands.get(at));
      while (at < operators.size() && precedence(operators.get(at).start) > level) {
        Token symbol = operators.get(at++).start;
        Expr right = group(precedence(symbol));
        Span span = new Span(start, Tokens.span(operands.get(at)).end());
        left =
            switch (symbol.getType()) {
              case Cool.AND -> new Expr.And(span, left, right);
              case Cool.OR -> new Expr.Or(span, left, right);
              default -> new Expr.Binary(span, operator(tokens.text(symbol)), left, right);
            };
      }
      return left;
    }
  }

  private static int precedence(Token operator) {
    return switch (operator.getType()) {
      case Cool.OR -> 1;
      case Cool.AND -> 2;
      case Cool.IN -> 3;
      case Cool.EQUAL, Cool.NOT_EQUAL -> 4;
      case Cool.LESS, Cool.LESS_OR_EQUAL, Cool.GREATER, Cool.GREATER_OR_EQUAL -> 5;
      case Cool.PLUS, Cool.MINUS -> 6;
      default -> 7;
    };
  }

  static Operator operator(String symbol) {
    return switch (symbol) {
      case "+" -> Operator.ADD;
      case "-" -> Operator.SUBTRACT;
      case "*" -> Operator.MULTIPLY;
      case "/" -> Operator.DIVIDE;
      case "%" -> Operator.REMAINDER;
      case "==" -> Operator.EQUAL;
      case "!=" -> Operator.NOT_EQUAL;
      case "<" -> Operator.LESS;
      case "<=" -> Operator.LESS_OR_EQUAL;
      case ">" -> Operator.GREATER;
      case ">=" -> Operator.GREATER_OR_EQUAL;
      default -> Operator.IN;
    };
  }

  @Override
  public Expr visitOperand(Cool.OperandContext operand) {
    int terms = operand.getChildCount();
    if (operand.prefixes.size() > Parser.MAX_NESTING) {
      throw Abandoned.nestedTooDeeply(tokens.diagnostics(), Tokens.span(operand));
    }
    if (isTooLong(operand, terms - 1)) {
      return placeholder(operand);
    }
    height += terms - 1;
    int end = Tokens.span(operand).end();
    int prefixes = operand.prefixes.size();
    Expr result;
    if (isNegativeNumber(operand)) {
      // One literal, since the smallest num has no positive counterpart.
      Span span = new Span(operand.prefixes.get(--prefixes).getStartIndex(), end);
      result = literals.literal(span, operand.stop, true);
    } else {
      result = visit(operand.primary());
      int start = operand.primary().start.getStartIndex();
      int position = 0;
      for (Cool.SuffixContext suffix : operand.suffix()) {
        result = withSuffix(new Span(start, Tokens.span(suffix).end()), result, suffix, ++position);
      }
    }
    while (prefixes > 0) {
      Token prefix = operand.prefixes.get(--prefixes);
      Span span = new Span(prefix.getStartIndex(), end);
      result =
          prefix.getType() == Cool.NOT ? new Expr.Not(span, result) : new Expr.Negate(span, result);
    }
    height -= terms - 1;
    return result;
  }

  private static boolean isNegativeNumber(Cool.OperandContext operand) {
    List<Token> prefixes = operand.prefixes;
    if (prefixes.isEmpty() || prefixes.get(prefixes.size() - 1).getType() != Cool.MINUS) {
      return false;
    }
    Token first = operand.primary().start;
    return first == operand.stop
        && (first.getType() == Cool.INTEGER || first.getType() == Cool.FLOAT);
  }

  private Expr withSuffix(Span span, Expr target, Cool.SuffixContext suffix, int position) {
    if (suffix instanceof Cool.MessageContext message) {
      Expr name = message.NAME() == null ? visit(message.expression()) : word(message.NAME());
      return new Expr.Message(span, target, name, arguments(message.arguments()));
    }
    Cool.SubscriptContext subscript = (Cool.SubscriptContext) suffix;
    int outer = openSubscript;
    openSubscript = position;
    Expr part =
        subscript.RANGE() == null
            ? new Expr.Index(span, target, visit(subscript.from))
            : new Expr.Range(span, target, optional(subscript.from), optional(subscript.to));
    openSubscript = outer;
    return part;
  }

  @Override
  public Expr visitLastIndex(Cool.LastIndexContext last) {
    Span span = Tokens.span(last);
    if (openSubscript == 0) {
      String hint = "write items[$] for the last element, or $name for an object";
      tokens.error(span, "'$' alone can stand only in an index or a range", hint);
      return placeholder(last);
    }
    if (openSubscript > MAX_SUFFIXES_TO_LAST_INDEX) {
      String message = "'$' can stand only in the first " + MAX_SUFFIXES_TO_LAST_INDEX + " indexes";
      tokens.error(span, message, "use lengthof()");
      return placeholder(last);
    }
    return new Expr.LastIndex(span);
  }

  private Expr word(TerminalNode word) {
    return new Expr.Literal(Tokens.span(word.getSymbol()), tokens.text(word.getSymbol()));
  }

  private List<Expr> arguments(Cool.@Nullable ArgumentsContext arguments) {
    return arguments == null ? List.of() : all(arguments.element());
  }

  private List<Expr> all(List<? extends ParseTree> expressions) {
    List<Expr> built = new ArrayList<>(expressions.size());
    for (ParseTree expression : expressions) {
      built.add(visit(expression));
    }
    return built;
  }

  @Override
  public Expr visitElement(Cool.ElementContext element) {
    Expr value = visit(element.expression());
    return element.AT_SIGN() == null ? value : new Expr.Splice(Tokens.span(element), value);
  }

  @Override
  public Expr visitLiteral(Cool.LiteralContext literal) {
    return literals.literal(Tokens.span(literal), literal.start, false);
  }

  @Override
  public Expr visitObjectValue(Cool.ObjectValueContext object) {
    return literals.objectName(object.objectName());
  }

  @Override
  public Expr visitNameOrCall(Cool.NameOrCallContext use) {
    Identifier name = tokens.identifier(use.start);
    return use.arguments() == null
        ? new Expr.Name(name.span(), name)
        : new Expr.Call(Tokens.span(use), name, arguments(use.arguments()));
  }

  @Override
  public Expr visitParentList(Cool.ParentListContext parents) {
    return new Expr.Parents(Tokens.span(parents));
  }

  @Override
  public Expr visitPass(Cool.PassContext pass) {
    Expr ancestor = pass.objectName() == null ? null : literals.objectName(pass.objectName());
    return new Expr.Pass(Tokens.span(pass), arguments(pass.arguments()), ancestor);
  }

  @Override
  public Expr visitGroup(Cool.GroupContext group) {
    return visit(group.expression());
  }

  @Override
  public Expr visitList(Cool.ListContext list) {
    return new Expr.ListOf(Tokens.span(list), all(list.element()));
  }

  @Override
  public Expr visitMap(Cool.MapContext map) {
    return new Expr.MapOf(Tokens.span(map), all(map.expression()));
  }

  @Override
  public Expr visitTemplate(Cool.TemplateContext template) {
    List<Expr> parts = new ArrayList<>();
    for (ParseTree child : template.children) {
      if (!(child instanceof TerminalNode terminal)) {
        parts.add(visit(child));
      } else if (terminal.getSymbol().getType() == Cool.TEMPLATE_TEXT) {
        Token text = terminal.getSymbol();
        Object plain = Strings.of(LiteralBuilder.unescape(tokens.text(text)));
        parts.add(new Expr.Literal(Tokens.span(text), plain));
      }
    }
    return new Expr.Interpolation(Tokens.span(template), parts);
  }
}
