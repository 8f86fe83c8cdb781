package permafrost.vm.compiler;

import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.List;
import permafrost.lang.Statement;
import permafrost.value.ErrorCode;
import permafrost.vm.Control;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Implicit;
import permafrost.vm.compiler.Term.Local;

/**
 * Turns statements into steps. Assignments, loops and those of states have classes of their own.
 */
final class StatementLowering {
  private static final Term ZERO = constant(0L);

  private final Steps steps;
  private final NameResolver names;
  private final ExpressionLowering expressions;
  private final AssignmentLowering assignments;
  private final LoopLowering loops;
  private final StateLowering states;

  StatementLowering(
      Steps steps,
      NameResolver names,
      SemanticErrors errors,
      ExpressionLowering expressions,
      StateLowering states) {
    this.steps = steps;
    this.names = names;
    this.expressions = expressions;
    this.assignments = new AssignmentLowering(steps, names, expressions);
    this.loops = new LoopLowering(steps, names, errors, expressions, this::block);
    this.states = states;
  }

  void statements(List<Statement> statements) {
    for (Statement statement : statements) {
      int mark = steps.mark();
      steps.line(statement.span());
      names.listener().statement(statement);
      lower(statement);
      steps.release(mark);
      states.after(statement);
    }
  }

  private void block(List<Statement> body) {
    names.inBlock(() -> statements(body));
  }

  private void lower(Statement statement) {
    if (statement instanceof Statement.Evaluate evaluate) {
      expressions.evaluateNow(evaluate.expression());
    } else if (statement instanceof Statement.Declare declare) {
      Term value = declare.value() == null ? ZERO : expressions.lower(declare.value());
      steps.assign(names.declare(declare.name()), value);
    } else if (statement instanceof Statement.Assign assign) {
      assignments.lower(assign);
    } else if (statement instanceof Statement.If choice) {
      choose(choice);
    } else if (statement instanceof Statement.Return exit) {
      Term value = exit.value() == null ? ZERO : expressions.lower(exit.value());
      states.leave(value);
    } else if (statement instanceof Statement.Raise raise) {
      raise(raise);
    } else if (statement instanceof Statement.Try attempt) {
      attempt(attempt);
    } else if (statement instanceof Statement.At at) {
      fork(at);
    } else if (!loops.lower(statement)) {
      states.lower(statement);
    }
  }

  private void choose(Statement.If choice) {
    Label done = new Label();
    for (Statement.Branch branch : choice.branches()) {
      Label next = new Label();
      steps.line(branch.condition().span());
      expressions.branch(branch.condition(), false, next);
      block(branch.body());
      steps.add(new Step.Jump(done));
      steps.add(next);
    }
    block(choice.otherwise());
    steps.add(done);
  }

  private void raise(Statement.Raise raise) {
    Term code = expressions.evaluateNow(raise.code());
    Term message = raise.message() == null ? null : expressions.evaluateNow(raise.message());
    Label skipped = new Label();
    steps.skippable(skipped, () -> steps.assign(null, apply(Op.ERROR_CODE, code)));
    steps.line(raise.span());
    steps.assign(
        null, message == null ? apply(Op.RAISE, code) : apply(Op.RAISE_WITH, code, message));
    steps.add(skipped);
  }

  private void attempt(Statement.Try attempt) {
    Local code = steps.temporary(steps.mark());
    Local message = steps.temporary(steps.mark() + 1);
    Label done = new Label();
    long caught = 0;
    for (Statement.Catch clause : attempt.catches()) {
      caught |= maskOf(clause.codes());
    }
    steps.catching(caught, code, message, done, () -> block(attempt.body()));
    for (Statement.Catch clause : attempt.catches()) {
      Label next = new Label();
      steps.branch(apply(Op.IS_AMONG, code, constant(maskOf(clause.codes()))), false, next);
      if (clause.code() != null) {
        steps.assign(names.bind(clause.code()), code);
      }
      if (clause.message() != null) {
        steps.assign(names.bind(clause.message()), apply(Op.CAUGHT_MESSAGE, message));
      }
      block(clause.body());
      steps.add(new Step.Jump(done));
      steps.add(next);
    }
    steps.add(done);
  }

  /** The bits of these errors, or of all if there are none. */
  static long maskOf(List<ErrorCode> codes) {
    long mask = codes.isEmpty() ? -1 : 0;
    for (ErrorCode code : codes) {
      mask |= Control.maskOf(code);
    }
    return mask;
  }

  private void fork(Statement.At at) {
    Term time = expressions.evaluateNow(at.time());
    long position =
        steps.fork(at.span(), () -> loops.outside(() -> states.outside(() -> block(at.body()))));
    steps.skippable(
        () -> steps.assign(null, apply(Op.FORK, time, constant(position), Implicit.SLOTS)));
  }
}
