package permafrost.sims;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import permafrost.sims.PhraseParser.OperandContext;
import permafrost.sims.PhraseParser.ReferenceContext;
import permafrost.sims.PhraseParser.SumContext;
import permafrost.value.Literals;

/** Translates the values in a phrase: numbers, text, names and arithmetic. */
final class Operands extends PhraseBaseVisitor<Expression> {
  private static final Set<String> LENGTH = Set.of("length", "count", "size");
  private static final Set<Integer> TRUTH = Set.of(PhraseLexer.TRUE, PhraseLexer.FALSE);

  private final PhraseScope scope;

  Operands(PhraseScope scope) {
    this.scope = scope;
  }

  /** The operand, if the sum is nothing more. */
  static @Nullable OperandContext sole(SumContext sum) {
    boolean isSole = sum.product().size() == 1 && sum.product(0).operand().size() == 1;
    return isSole ? sum.product(0).operand(0) : null;
  }

  static @Nullable ReferenceContext soleReference(SumContext sum) {
    return sole(sum) instanceof PhraseParser.NamedContext named ? named.reference() : null;
  }

  static boolean isLength(List<String> path) {
    return path.size() == 2 && LENGTH.contains(path.get(1));
  }

  static Number number(TerminalNode token) {
    String digits = token.getText().equalsIgnoreCase("zero") ? "0" : token.getText();
    Number number = YamlNode.Scalar.number(digits);
    if (number == null) {
      throw new NotUnderstood(digits + " is too large");
    }
    return number;
  }

  Expression numeric(ParserRuleContext part) {
    if (part.getStart().equals(part.getStop()) && TRUTH.contains(part.getStart().getType())) {
      throw new NotUnderstood("'" + Phrases.written(part) + "' is not a number");
    }
    return visit(part).requireNumber(Phrases.written(part));
  }

  /** A value that must suit a kind. Where text is wanted, a bare word is text: "mood is calm". */
  Expression valueOfKind(ValueKind kind, SumContext sum) {
    ReferenceContext word = soleReference(sum);
    boolean isBare =
        word != null
            && word.part().size() == 1
            && !scope.parameters.containsKey(Phrases.key(word))
            && !scope.state.isDeclared(Phrases.key(word));
    if ((kind == ValueKind.TEXT && (isBare || sole(sum) instanceof PhraseParser.TruthValueContext))
        || (kind == ValueKind.ANYTHING && isBare)) {
      boolean isNull = Phrases.key(sum).matches("null|nothing");
      return Expression.literal(isNull ? "" : Phrases.written(sum));
    } else if (kind == ValueKind.FLAG && Phrases.key(sum).equals("yes")) {
      return Expression.flag(true);
    }
    Expression value = visit(sum);
    if (kind == ValueKind.NUMBER && sole(sum) instanceof PhraseParser.TextContext text) {
      Number quoted = YamlNode.Scalar.number(Phrases.unquote(text.STRING()));
      value = quoted == null ? value : Expression.literal(quoted);
    }
    if (!kind.mixesWith(value.kind())) {
      throw new NotUnderstood("'" + Phrases.written(sum) + "' is not " + kind.description);
    }
    return value;
  }

  @Override
  public Expression visitSum(SumContext sum) {
    return sum.getChildCount() == 1 ? visit(sum.product(0)) : arithmetic(sum);
  }

  @Override
  public Expression visitProduct(PhraseParser.ProductContext product) {
    return product.getChildCount() == 1 ? visit(product.operand(0)) : arithmetic(product);
  }

  private Expression arithmetic(ParserRuleContext chain) {
    String code =
        chain.children.stream()
            .map(
                part ->
                    part instanceof ParserRuleContext term ? numeric(term).code() : part.getText())
            .collect(Collectors.joining(" "));
    return new Expression(code, ValueKind.NUMBER, true);
  }

  @Override
  public Expression visitNumber(PhraseParser.NumberContext literal) {
    String sign = literal.MINUS() == null ? "" : "-";
    return new Expression(sign + Literals.print(number(literal.NUMBER())), ValueKind.NUMBER);
  }

  @Override
  public Expression visitText(PhraseParser.TextContext text) {
    return Expression.literal(Phrases.unquote(text.STRING()));
  }

  @Override
  public Expression visitTruthValue(PhraseParser.TruthValueContext truth) {
    return Expression.flag(truth.TRUE() != null);
  }

  @Override
  public Expression visitFunction(PhraseParser.FunctionContext call) {
    String name = call.RANDOM() != null ? "random" : call.MINIMUM() != null ? "min" : "max";
    if ((call.sum().size() == 1) != name.equals("random")) {
      throw new NotUnderstood("random takes one number, and min and max take two or more");
    }
    String arguments =
        call.sum().stream().map(sum -> numeric(sum).code()).collect(Collectors.joining(", "));
    return new Expression(name + "(" + arguments + ")", ValueKind.NUMBER);
  }

  @Override
  public Expression visitBracketed(PhraseParser.BracketedContext bracketed) {
    Expression inner = visit(bracketed.sum());
    return new Expression(inner.bracketed(), inner.kind());
  }

  @Override
  public Expression visitPlayerValue(PhraseParser.PlayerValueContext value) {
    return stat(scope.actor(), Phrases.key(value.noun()));
  }

  @Override
  public Expression visitReference(ReferenceContext reference) {
    List<String> path = scope.path(reference);
    if (isLength(path)) {
      return lengthOf(path.get(0));
    } else if (path.size() == 2) {
      return neighbourValue(path.get(0), path.get(1));
    }
    String parameter = path.size() == 1 ? scope.parameters.get(path.get(0)) : null;
    return parameter != null
        ? new Expression(parameter, ValueKind.NUMBER)
        : scope.variable(reference).expression();
  }

  private Expression lengthOf(String key) {
    if (key.equals("contents")) {
      return new Expression("lengthof(contents(this))", ValueKind.NUMBER);
    }
    Expression list = scope.variable(key).expression();
    if (list.kind().isNumeric()) {
      throw new NotUnderstood("'" + key + "' has no length");
    }
    return new Expression("lengthof(" + list.code() + ")", ValueKind.NUMBER);
  }

  /** Another object's variable. That object must be known to have it. */
  Expression neighbourValue(String noun, String variable) {
    if (!scope.draft.facts.neighbours().test(noun, variable)) {
      String message = "no known object called '%s' has '%s'";
      throw new NotUnderstood(message.formatted(Words.spoken(noun), variable));
    }
    return stat(near(noun), variable);
  }

  /** The COOL that finds another object around this one. */
  static String near(String noun) {
    return "$senses.near(this, " + Literals.print(Words.spoken(noun)) + ")";
  }

  static Expression stat(String holder, String key) {
    String name = Literals.print(key);
    return new Expression("$senses.stat(" + holder + ", " + name + ")", ValueKind.NUMBER);
  }
}
