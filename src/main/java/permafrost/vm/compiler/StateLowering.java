package permafrost.vm.compiler;

import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.lang.Identifier;
import permafrost.lang.Span;
import permafrost.lang.Statement;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Implicit;
import permafrost.world.Routine;

/**
 * Lowers the statements that are about states.
 *
 * <p>The code of a state starts at {@code begin}, or at the label that is its one argument. It
 * gives 0 when it is done, or the name of a label if a {@code goto} found that the state has been
 * edited, for the scheduler to start the new code there.
 */
final class StateLowering {
  private static final Term ZERO = constant(0L);

  private final Steps steps;
  private final SemanticErrors errors;
  private final Routine routine;
  private final Map<String, Label> labels = new LinkedHashMap<>();
  private final Set<String> placed = new HashSet<>();
  private boolean inState;

  StateLowering(Steps steps, SemanticErrors errors, Routine routine) {
    this.steps = steps;
    this.errors = errors;
    this.routine = routine;
  }

  /** Writes the start of a state with this body. */
  void enter(List<Statement> body) {
    inState = true;
    for (Statement statement : body) {
      if (statement instanceof Statement.Label label) {
        labels.putIfAbsent(label.name().key(), new Label());
      }
    }
    Label fresh = new Label();
    steps.branch(apply(Op.EQUAL, apply(Op.ARGUMENT_COUNT, Implicit.ARGUMENTS), ZERO), true, fresh);
    Term wanted = apply(Op.ARGUMENT, Implicit.ARGUMENTS, constant(1L));
    labels.forEach(
        (key, label) -> steps.branch(apply(Op.EQUAL, wanted, constant(key)), true, label));
    steps.add(fresh);
    Label begin = labels.get("begin");
    if (begin == null && !body.isEmpty()) {
      String message = "this state has no 'begin:', so its code never runs";
      errors.warnIfNew(body.get(0).span(), message, "put 'begin:' before this");
    }
    steps.add(begin == null ? new Step.Return(ZERO) : new Step.Jump(begin));
  }

  void lower(Statement statement) {
    if (statement instanceof Statement.EnterState enter) {
      Term name = constant(enter.name() == null ? "" : enter.name().text());
      steps.skippable(() -> steps.assign(null, apply(Op.ENTER_STATE, Implicit.SELF, name)));
    } else if (statement instanceof Statement.Label label) {
      place(label);
    } else if (statement instanceof Statement.Goto jump) {
      jump(jump);
    } else if (statement instanceof Statement.Halt halt) {
      requireState(halt.span(), "halt", "use 'return;'");
      steps.returnValue(ZERO);
    }
  }

  /** Writes {@code return}, which in a state is {@code halt}. */
  void leave(Term value) {
    if (inState) {
      steps.assign(null, value);
    }
    steps.returnValue(inState ? ZERO : value);
  }

  /** Ends state code after a statement if it, or anything that it called, changed the state. */
  void after(Statement statement) {
    if (inState && !(statement instanceof Statement.Label)) {
      Label alive = new Label();
      steps.branch(apply(Op.STATE_ENDED), false, alive);
      steps.returnValue(ZERO);
      steps.add(alive);
    }
  }

  /** Lowers code that runs as another task, and so is not the state's. */
  void outside(Runnable body) {
    boolean outer = inState;
    inState = false;
    body.run();
    inState = outer;
  }

  private void place(Statement.Label statement) {
    Identifier name = statement.name();
    Label label = labels.get(name.key());
    if (label == null || !inState) {
      errors.error(name.span(), "a label can stand only at the top level of a state", null);
    } else if (!placed.add(name.key())) {
      errors.error(name.span(), "the label '" + name.text() + "' is defined twice", null);
    } else {
      steps.add(label);
    }
  }

  private void jump(Statement.Goto jump) {
    if (!requireState(jump.span(), "goto", "use a loop")) {
      return;
    }
    Identifier name = jump.label();
    Label label = labels.get(name.key());
    if (label == null) {
      String hint = errors.suggestion(name, labels::keySet);
      errors.error(name.span(), "no label named '" + name.text() + "' in this state", hint);
      return;
    }
    steps.add(new Step.Tick(steps.weight()));
    steps.branch(apply(Op.IS_CURRENT, Implicit.SELF, constant(routine)), true, label);
    steps.returnValue(constant(name.key()));
  }

  private boolean requireState(Span span, String word, String hint) {
    if (!inState) {
      errors.error(span, "'" + word + "' can stand only in the code of a state", hint);
    }
    return inState;
  }
}
