package permafrost.lang;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import permafrost.lang.grammar.Cool;
import permafrost.lang.grammar.CoolBaseVisitor;

/**
 * Builds the statements of a method or a state. What did not parse is left out, but the names that
 * it declares are kept where they can be made out, so that later checks do not miss them.
 */
final class StatementBuilder extends CoolBaseVisitor<List<Statement>> {
  private final Tokens tokens;
  private final LiteralBuilder literals;
  private final ExpressionBuilder expressions;

  /** Whether a name has been lost, so that checking the rest would blame sound code. */
  private boolean lostName;

  StatementBuilder(Tokens tokens, LiteralBuilder literals, ExpressionBuilder expressions) {
    this.tokens = tokens;
    this.literals = literals;
    this.expressions = expressions;
  }

  List<Statement> body(Cool.BlockContext body) {
    lostName = false;
    List<Statement> statements = visit(body);
    return lostName ? List.of() : statements;
  }

  @Override
  public List<Statement> visitBlock(Cool.BlockContext block) {
    List<Statement> statements = new ArrayList<>();
    for (Cool.StatementContext statement : block.statement()) {
      if (statement.exception == null) {
        statements.addAll(visit(statement));
      } else {
        statements.addAll(salvage(statement));
      }
    }
    return statements;
  }

  private List<Statement> salvage(Cool.StatementContext broken) {
    List<Statement> names = new ArrayList<>();
    if (broken instanceof Cool.DeclareContext declare) {
      for (Cool.LocalContext local : declare.local()) {
        if (local.NAME() != null) {
          names.add(
              new Statement.Declare(Tokens.span(local), tokens.identifier(local.start), null));
        }
      }
      Span skipped = new Span(broken.exception.getOffendingToken().getStartIndex(), end(broken));
      lostName |= skipped.start() < skipped.end() && text(skipped).contains(",");
    } else {
      // Such as 'num count = 0;', which was meant to declare one.
      lostName |= broken.exception.getOffendingToken().getType() == Cool.NAME && isOneWord(broken);
    }
    return names;
  }

  private static boolean isOneWord(Cool.StatementContext broken) {
    return broken.exception.getOffendingToken().getTokenIndex() == broken.start.getTokenIndex() + 1;
  }

  private static int end(ParserRuleContext rule) {
    return Tokens.span(rule).end();
  }

  private String text(Span span) {
    return tokens.diagnostics().source().text(span);
  }

  @Override
  public List<Statement> visitEmpty(Cool.EmptyContext empty) {
    return List.of();
  }

  @Override
  public List<Statement> visitSimple(Cool.SimpleContext simple) {
    Expr left = expressions.visit(simple.expression(0));
    if (simple.assignment == null) {
      return List.of(new Statement.Evaluate(Tokens.span(simple), left));
    }
    Expr value = expressions.visit(simple.expression(1));
    List<Expr> indexes = new ArrayList<>();
    Expr target = left;
    while (target instanceof Expr.Index element) {
      indexes.add(element.index());
      target = element.target();
    }
    Collections.reverse(indexes);
    if (!isVariable(target, simple.expression(0).operand(0))) {
      String message = "only a variable, or an element of one, can be assigned";
      tokens.error(Tokens.span(simple.expression(0)), message, assignmentHint(target));
      return List.of();
    }
    String symbol = tokens.text(simple.assignment);
    Operator operator =
        symbol.equals("=") ? null : ExpressionBuilder.operator(symbol.substring(0, 1));
    return List.of(new Statement.Assign(Tokens.span(simple), target, indexes, operator, value));
  }

  /** Whether a target is written as {@code name} or {@code object.name}, with no parentheses. */
  private static boolean isVariable(Expr target, Cool.OperandContext written) {
    if (target instanceof Expr.Name) {
      return written.start.getType() == Cool.NAME;
    }
    List<Cool.MessageContext> messages = written.getRuleContexts(Cool.MessageContext.class);
    return target instanceof Expr.Message
        && !messages.isEmpty()
        && messages.get(messages.size() - 1).arguments() == null;
  }

  private static @Nullable String assignmentHint(Expr target) {
    if (target instanceof Expr.Message) {
      return "write 'object.name = value;', with no parentheses";
    }
    return target instanceof Expr.SystemName system ? "assign to #0." + system.name().text() : null;
  }

  @Override
  public List<Statement> visitDeclare(Cool.DeclareContext declare) {
    List<Statement> locals = new ArrayList<>();
    for (Cool.LocalContext local : declare.local()) {
      Expr value = expressions.optional(local.expression());
      locals.add(new Statement.Declare(Tokens.span(local), tokens.identifier(local.start), value));
    }
    return locals;
  }

  @Override
  public List<Statement> visitIgnore(Cool.IgnoreContext ignore) {
    return List.of(new Statement.Ignore(Tokens.span(ignore), literals.errors(ignore.ERROR())));
  }

  private Expr condition(Cool.ConditionContext condition) {
    return condition.exception == null
        ? expressions.visit(condition.expression())
        : ExpressionBuilder.placeholder(condition);
  }

  @Override
  public List<Statement> visitIf(Cool.IfContext choice) {
    List<Statement.Branch> branches = new ArrayList<>();
    for (Cool.BranchContext branch : choice.branch()) {
      branches.add(new Statement.Branch(condition(branch.condition()), visit(branch.block())));
    }
    List<Statement> otherwise = choice.block() == null ? List.of() : visit(choice.block());
    return List.of(new Statement.If(Tokens.span(choice), branches, otherwise));
  }

  @Override
  public List<Statement> visitFor(Cool.ForContext loop) {
    Cool.ForHeaderContext header = loop.forHeader();
    List<Statement> body = visit(loop.block());
    if (header.IN() == null) {
      lostName = true;
      return body;
    }
    Span span = Tokens.span(loop);
    Identifier first = tokens.identifier(header.start);
    Identifier second = header.COMMA() == null ? null : tokens.identifier(header.NAME(1));
    Expr source =
        header.exception == null
            ? expressions.visit(header.expression(0))
            : ExpressionBuilder.placeholder(header);
    if (header.exception != null || header.RANGE() == null) {
      return List.of(new Statement.ForEach(span, first, second, source, body));
    }
    if (second != null) {
      tokens.error(second.span(), "a loop over a range has only one variable", null);
      lostName = true;
    }
    Expr to = expressions.visit(header.expression(1));
    return List.of(new Statement.ForRange(span, first, source, to, body));
  }

  @Override
  public List<Statement> visitWhile(Cool.WhileContext loop) {
    Expr condition = condition(loop.condition());
    return List.of(new Statement.While(Tokens.span(loop), condition, visit(loop.block())));
  }

  @Override
  public List<Statement> visitDo(Cool.DoContext loop) {
    List<Statement> body = visit(loop.block());
    return List.of(new Statement.DoWhile(Tokens.span(loop), body, condition(loop.condition())));
  }

  @Override
  public List<Statement> visitAt(Cool.AtContext at) {
    return List.of(new Statement.At(Tokens.span(at), condition(at.condition()), visit(at.block())));
  }

  @Override
  public List<Statement> visitTry(Cool.TryContext attempt) {
    List<Statement> body = visit(attempt.block());
    if (attempt.handler().isEmpty() && !tokens.text(attempt.stop).isEmpty()) {
      String hint = "add 'catch code (any)' before 'endtry'";
      tokens.error(Tokens.span(attempt.start), "this 'try' has no 'catch'", hint);
    }
    List<Statement.Catch> catches = attempt.handler().stream().map(this::handler).toList();
    return List.of(new Statement.Try(Tokens.span(attempt), body, catches));
  }

  private Statement.Catch handler(Cool.HandlerContext handler) {
    Cool.CatchHeaderContext header = handler.catchHeader();
    if (header.any != null && !tokens.lowerCase(header.any).equals("any")) {
      String message = "expected error names or 'any', but found '" + tokens.text(header.any) + "'";
      tokens.error(Tokens.span(header.any), message, "write 'catch code (any)'");
      lostName = true;
    }
    return new Statement.Catch(
        name(header.code),
        name(header.message),
        literals.errors(header.ERROR()),
        visit(handler.block()));
  }

  private @Nullable Identifier name(@Nullable Token word) {
    return word == null ? null : tokens.identifier(word);
  }

  @Override
  public List<Statement> visitJump(Cool.JumpContext jump) {
    Span span = Tokens.span(jump);
    long given = jump.INTEGER() == null ? 1 : literals.integer(jump.INTEGER().getSymbol(), false);
    if (given == 0) {
      tokens.error(span, "loops are counted from 1, the innermost", null);
      return List.of();
    }
    int levels = (int) Math.min(given, Integer.MAX_VALUE);
    return List.of(
        jump.BREAK() != null
            ? new Statement.Break(span, levels)
            : new Statement.Continue(span, levels));
  }

  @Override
  public List<Statement> visitReturn(Cool.ReturnContext exit) {
    Expr value = expressions.optional(exit.expression());
    return List.of(new Statement.Return(Tokens.span(exit), value));
  }

  @Override
  public List<Statement> visitRaise(Cool.RaiseContext raise) {
    Expr code = expressions.visit(raise.expression(0));
    Expr message = expressions.optional(raise.expression(1));
    return List.of(new Statement.Raise(Tokens.span(raise), code, message));
  }

  @Override
  public List<Statement> visitEnterState(Cool.EnterStateContext enter) {
    Identifier name = tokens.identifier(enter.NAME());
    boolean leaves = name.key().equals("null");
    return List.of(new Statement.EnterState(Tokens.span(enter), leaves ? null : name));
  }

  @Override
  public List<Statement> visitLabel(Cool.LabelContext label) {
    return List.of(new Statement.Label(Tokens.span(label), tokens.identifier(label.start)));
  }

  @Override
  public List<Statement> visitGoto(Cool.GotoContext jump) {
    return List.of(new Statement.Goto(Tokens.span(jump), tokens.identifier(jump.NAME())));
  }

  @Override
  public List<Statement> visitHalt(Cool.HaltContext halt) {
    return List.of(new Statement.Halt(Tokens.span(halt)));
  }
}
