package permafrost.vm.compiler;

import static permafrost.vm.compiler.Term.apply;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Operator;
import permafrost.lang.Statement;
import permafrost.vm.Signature;
import permafrost.vm.VariableSite;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Local;

/** Turns assignments into steps. Those that change part of a list or map do so in place. */
final class AssignmentLowering {
  private final Steps steps;
  private final NameResolver names;
  private final ExpressionLowering expressions;

  AssignmentLowering(Steps steps, NameResolver names, ExpressionLowering expressions) {
    this.steps = steps;
    this.names = names;
    this.expressions = expressions;
  }

  void lower(Statement.Assign assign) {
    if (assign.variable() instanceof Expr.Name variable) {
      assignByName(assign, variable);
    } else {
      assignToObject(assign, (Expr.Message) assign.variable());
    }
  }

  private void assignByName(Statement.Assign assign, Expr.Name variable) {
    Expr value = assign.value();
    if (value instanceof Expr.Name word) {
      names.checkForAssignedState(variable.name(), word.name());
    }
    Target target = names.target(variable.name());
    if (!assign.indexes().isEmpty()) {
      assignElement(assign, target);
    } else if (assign.operator() != null) {
      assignWhole(target, new Expr.Binary(assign.span(), assign.operator(), variable, value));
    } else if (value instanceof Expr.ListOf list && isAppending(variable.name(), list)) {
      append(target, list);
    } else if (!(value instanceof Expr.Call call && editByBuiltin(variable.name(), target, call))) {
      assignWhole(target, value);
    }
  }

  private void assignWhole(Target target, Expr value) {
    if (target instanceof Target.OfLocal variable) {
      expressions.into(variable.local(), value);
    } else {
      Term result = expressions.lower(value);
      steps.skippable(() -> target.write(steps, result));
    }
  }

  /** The object is evaluated first, and once. The rest goes as it does for a name alone. */
  private void assignToObject(Statement.Assign assign, Expr.Message variable) {
    Term object = expressions.evaluateNow(variable.receiver());
    Target target = new Target.OfObject(siteOf(variable.name()), object);
    if (!assign.indexes().isEmpty()) {
      assignElement(assign, target);
    } else if (assign.operator() != null) {
      update(target, assign.operator(), assign.value());
    } else {
      assignWhole(target, assign.value());
    }
  }

  private Term siteOf(Expr name) {
    Term text = expressions.evaluateNow(name);
    return text instanceof Term.Constant known && known.value() instanceof String word
        ? Term.constant(new VariableSite(word))
        : apply(Op.SITE_NAMED, text);
  }

  /** {@code object.name += operand}, all of which is skipped if an ignored error stops the read. */
  private void update(Target target, Operator operator, Expr operand) {
    int mark = steps.mark();
    Local old = steps.temporary(mark);
    Label skipped = new Label();
    steps.skippable(skipped, () -> steps.assign(old, target.read()));
    steps.held(old);
    Term sum = ExpressionLowering.binary(operator, old, expressions.lower(operand));
    Term result = steps.fallible(steps.mark(), sum);
    steps.skippable(() -> target.write(steps, result));
    steps.add(skipped);
  }

  /** The indexes and the value are evaluated first, and only then is the variable read. */
  private void assignElement(Statement.Assign assign, Target target) {
    List<Term> indexes = new ArrayList<>();
    Term part = target.read();
    for (Expr index : assign.indexes()) {
      Term last = apply(Op.LAST_INDEX, part);
      Term position = expressions.inSubscript(last, () -> expressions.evaluateNow(index));
      indexes.add(position);
      part = Records.element(part, position);
    }
    Term old = part;
    Term value = expressions.evaluateNow(assign.value());
    Operator operator = assign.operator();
    steps.skippable(
        () -> {
          Term element =
              operator == null
                  ? value
                  : steps.hold(steps.mark(), ExpressionLowering.binary(operator, old, value));
          target.write(steps, withElement(target.readToEdit(), indexes, element));
        });
  }

  private static Term withElement(Term whole, List<Term> indexes, Term element) {
    return switch (indexes.size()) {
      case 1 -> apply(Op.EDIT, whole, indexes.get(0), element);
      case 2 -> apply(Op.EDIT_INSIDE, whole, indexes.get(0), indexes.get(1), element);
      default -> applyTo(Op.EDIT_ALONG, List.of(whole, element), indexes);
    };
  }

  private boolean isAppending(Identifier name, Expr.ListOf list) {
    List<Expr> elements = list.elements();
    return elements.size() == 2
        && elements.get(0) instanceof Expr.Splice first
        && isNamed(name, first.list())
        && !(elements.get(1) instanceof Expr.Splice)
        && !steps.ignoresErrors();
  }

  private static boolean isNamed(Identifier name, Expr expr) {
    return expr instanceof Expr.Name other && other.name().key().equals(name.key());
  }

  /**
   * {@code x = {@x, y}} edits {@code x} in place, unless it is a variable that a call in {@code y}
   * could change. The temporary for the old {@code x} is there in any case, as stored tasks have
   * it.
   */
  private void append(Target target, Expr.ListOf list) {
    Term whole = expressions.lower(((Expr.Splice) list.elements().get(0)).list());
    int spliceStep = steps.main().size();
    Local old = steps.hold(steps.mark(), apply(Op.SPLICED, whole));
    int callsBefore = steps.points().size();
    Term element = expressions.evaluateNow(list.elements().get(1));
    if (target instanceof Target.OfLocal || steps.points().size() == callsBefore) {
      steps.main().set(spliceStep, new Step.Assign(old, apply(Op.CHECK_SPLICED, whole)));
      target.write(steps, apply(Op.APPEND_TO, target.readToEdit(), element));
    } else {
      target.write(steps, apply(Op.JOIN_ONE, old, element));
    }
  }

  /** Lowers {@code x = function(x, ...)} as an edit in place if it can, and says whether it did. */
  private boolean editByBuiltin(Identifier name, Target target, Expr.Call call) {
    Signature form = expressions.calls().formOf(call);
    List<Expr> arguments = call.arguments();
    if (form == null
        || !form.editsFirst()
        || !isNamed(name, arguments.get(0))
        || steps.ignoresErrors()
        || (target instanceof Target.OfThis && expressions.stepsFollow(arguments, 0))) {
      return false;
    }
    names.listener().expression(call);
    names.announce(((Expr.Name) arguments.get(0)).name());
    steps.line(call.span());
    List<Term> others = expressions.evaluateNow(arguments.subList(1, arguments.size()));
    target.write(steps, applyTo(Operation.ofBuiltin(form), List.of(target.readToEdit()), others));
    return true;
  }

  private static Term applyTo(Operation operation, List<Term> first, List<Term> rest) {
    return new Term.Apply(operation, Stream.concat(first.stream(), rest.stream()).toList());
  }
}
