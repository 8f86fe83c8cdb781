package permafrost.vm.compiler;

import static permafrost.value.ErrorCode.E_INTERNAL;
import static permafrost.value.ErrorCode.E_STACKOVR;
import static permafrost.value.ErrorCode.E_STACKUND;
import static permafrost.value.ErrorCode.E_TICKS;
import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Arity;
import permafrost.lang.Expr;
import permafrost.lang.Member;
import permafrost.lang.Modifier;
import permafrost.lang.SourceText;
import permafrost.lang.Statement;
import permafrost.value.ErrorCode;
import permafrost.value.Type;
import permafrost.vm.Calls;
import permafrost.vm.Control;
import permafrost.vm.Vm;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Implicit;
import permafrost.vm.compiler.Term.Local;
import permafrost.world.Routine;

/** Lowers one whole routine: what it ignores, its parameters, and its body. */
final class RoutineLowering {
  private static final Set<ErrorCode> NEVER_IGNORED =
      Set.of(E_STACKUND, E_STACKOVR, E_INTERNAL, E_TICKS);

  private final Routine routine;
  private final SemanticErrors errors;
  private final Steps steps;
  private final NameResolver names;
  private final ExpressionLowering expressions;

  RoutineLowering(
      Vm vm, Routine routine, SourceText source, SemanticErrors errors, NameListener listener) {
    this.routine = routine;
    this.errors = errors;
    this.steps = new Steps(source);
    this.names = new NameResolver(routine.definer(), errors, listener);
    this.expressions = new ExpressionLowering(vm, routine.name(), steps, names, errors);
  }

  Steps steps() {
    return steps;
  }

  NameResolver names() {
    return names;
  }

  void lower(Member.Routine tree) {
    steps.line(tree.name().span());
    List<Member.Parameter> parameters = tree.parameters();
    if (parameters != null) {
      parameters(parameters);
    }
    if (routine.is(Modifier.NATIVE)) {
      Term call = apply(Op.CALL_NATIVE, nativeArguments(parameters));
      steps.returnValue(steps.await(0, call, tree.name().span()));
      return;
    }
    findIgnores(tree.body());
    StateLowering states = new StateLowering(steps, errors, routine);
    if (tree.isState()) {
      states.enter(tree.body());
    }
    new StatementLowering(steps, names, errors, expressions, states).statements(tree.body());
    steps.returnValue(constant(0L));
  }

  private void parameters(List<Member.Parameter> parameters) {
    Arity arity = Arity.takenBy(parameters);
    Term list = constant(new Calls.Parameters(routine.name(), parameters, arity));
    boolean takesOne = arity.least() == 1 && arity.most() == 1;
    if (!takesOne) {
      Term least = constant((long) arity.least());
      Term most = constant((long) arity.most());
      steps.assign(null, apply(Op.CHECK_COUNT, Implicit.ARGUMENTS, list, least, most));
    }
    for (int i = 0; i < parameters.size(); i++) {
      Member.Parameter parameter = parameters.get(i);
      Term value =
          takesOne
              ? apply(Op.ONLY_ARGUMENT, Implicit.ARGUMENTS, list)
              : argument(parameter, i, arity);
      if (parameter.type() != Type.ANY && !parameter.isRest()) {
        value = typed(value, parameter.type(), list, constant((long) i));
      }
      steps.assign(names.declare(parameter.name()), value);
      steps.release(0);
    }
  }

  private static Term typed(Term value, Type type, Term parameters, Term offset) {
    return switch (type) {
      case NUM -> apply(Op.TYPED_NUM, value, parameters, offset);
      case FLOAT -> apply(Op.TYPED_FLOAT, value, parameters, offset);
      default -> apply(Op.TYPED, value, constant(type.usualClass()), parameters, offset);
    };
  }

  private Term argument(Member.Parameter parameter, long offset, Arity arity) {
    if (parameter.isRest()) {
      return apply(Op.REST, apply(Op.ARGUMENT_LIST, Implicit.ARGUMENTS), constant(offset));
    }
    Term given =
        arity.least() > 1 || offset > 0
            ? apply(Op.ARGUMENT_AMONG_SEVERAL, Implicit.ARGUMENTS, constant(offset))
            : apply(Op.ARGUMENT, Implicit.ARGUMENTS, constant(1L));
    if (parameter.fallback() == null) {
      return given;
    }
    Local value = steps.temporary(0);
    Label missing = new Label();
    Label done = new Label();
    Term count = apply(Op.ARGUMENT_COUNT, Implicit.ARGUMENTS);
    steps.branch(apply(Op.GREATER, count, constant(offset)), false, missing);
    steps.assign(value, given);
    steps.add(new Step.Jump(done));
    steps.add(missing);
    expressions.into(value, parameter.fallback());
    steps.add(done);
    return steps.held(value);
  }

  /** A native body gets the values of the parameters, with their defaults filled in. */
  private Term nativeArguments(@Nullable List<Member.Parameter> parameters) {
    if (parameters == null) {
      return Implicit.ARGUMENTS;
    }
    List<Expr> values = new ArrayList<>();
    for (Member.Parameter parameter : parameters) {
      Expr value = new Expr.Name(parameter.name().span(), parameter.name());
      values.add(parameter.isRest() ? new Expr.Splice(value.span(), value) : value);
    }
    return expressions.array(values);
  }

  /** An {@code ignore} covers its whole routine, wherever it stands. */
  private void findIgnores(List<Statement> statements) {
    for (Statement statement : statements) {
      if (statement instanceof Statement.Ignore ignore) {
        ignore(ignore);
      }
      blocksOf(statement).forEach(this::findIgnores);
    }
  }

  private void ignore(Statement.Ignore ignore) {
    for (ErrorCode code : ignore.codes()) {
      if (NEVER_IGNORED.contains(code)) {
        errors.error(ignore.span(), code + " cannot be ignored", null);
      }
      steps.ignore(Control.maskOf(code));
    }
  }

  private static List<List<Statement>> blocksOf(Statement statement) {
    List<List<Statement>> blocks = new ArrayList<>();
    if (statement instanceof Statement.If choice) {
      choice.branches().forEach(branch -> blocks.add(branch.body()));
      blocks.add(choice.otherwise());
    } else if (statement instanceof Statement.Try attempt) {
      blocks.add(attempt.body());
      attempt.catches().forEach(clause -> blocks.add(clause.body()));
    } else if (statement instanceof Statement.ForEach loop) {
      blocks.add(loop.body());
    } else if (statement instanceof Statement.ForRange loop) {
      blocks.add(loop.body());
    } else if (statement instanceof Statement.While loop) {
      blocks.add(loop.body());
    } else if (statement instanceof Statement.DoWhile loop) {
      blocks.add(loop.body());
    } else if (statement instanceof Statement.At at) {
      blocks.add(at.body());
    }
    return blocks;
  }
}
