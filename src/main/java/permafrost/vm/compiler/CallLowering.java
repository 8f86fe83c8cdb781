package permafrost.vm.compiler;

import static permafrost.value.ErrorCode.E_METHODNF;
import static permafrost.value.ErrorCode.E_NARGS;
import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.lang.ForeignSyntax;
import permafrost.lang.Identifier;
import permafrost.vm.Builtins;
import permafrost.vm.CallSite;
import permafrost.vm.Signature;
import permafrost.vm.Vm;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Implicit;
import permafrost.vm.compiler.Term.Local;
import permafrost.world.WorldObject;

/** Lowers messages, {@code pass} and calls of built-ins. Most give the temporary of the result. */
final class CallLowering {
  private static final Set<String> LEFT_OUT =
      Set.of(
          "connect",
          "echo_file",
          "set_parse",
          "program",
          "spew_method",
          "checkmem",
          "cache_stats",
          "sync",
          "crypt");

  private final Vm vm;
  private final String routineName;
  private final Steps steps;
  private final NameResolver names;
  private final SemanticErrors errors;
  private final ExpressionLowering expressions;

  CallLowering(
      Vm vm,
      String routineName,
      Steps steps,
      NameResolver names,
      SemanticErrors errors,
      ExpressionLowering expressions) {
    this.vm = vm;
    this.routineName = routineName;
    this.steps = steps;
    this.names = names;
    this.errors = errors;
    this.expressions = expressions;
  }

  Term message(Expr.Message message) {
    if (message.receiver() instanceof Expr.RemoteObject) {
      return builtin(asRemoteCall(message));
    }
    if (message.receiver() instanceof Expr.Pass pass && endsTeamName(message, pass)) {
      Expr team = Objects.requireNonNull(pass.ancestor());
      Expr ancestor = new Expr.Message(message.span(), team, message.name(), List.of());
      return pass(new Expr.Pass(message.span(), pass.arguments(), ancestor));
    }
    int mark = steps.mark();
    Term target = expressions.evaluateNow(message.receiver());
    Term name = expressions.evaluateNow(message.name());
    Term arguments = arguments(message.arguments());
    Term send;
    if (name instanceof Term.Constant known && known.value() instanceof String text) {
      Term code = apply(Op.FIND_AT_SITE, constant(new CallSite(text)), Implicit.RECEIVER);
      Term receiver = target == Implicit.SELF ? target : apply(Op.RECEIVER, target);
      send = new Term.Send(receiver, code, arguments);
    } else {
      Term code = apply(Op.FIND, Implicit.RECEIVER, name);
      send = new Term.Send(apply(Op.RECEIVER_OF, target, name), code, arguments);
    }
    return steps.await(mark, send, message.span());
  }

  /** {@code pass() to $forest.beast} parses as a message to the result of a pass to the team. */
  private boolean endsTeamName(Expr.Message message, Expr.Pass pass) {
    return message.arguments().isEmpty()
        && pass.ancestor() instanceof Expr.SystemName first
        && !isAncestor(vm.world().named(first.name().text()));
  }

  private boolean isAncestor(@Nullable WorldObject object) {
    return object != null && names.definer().inheritsFrom(object);
  }

  /**
   * Only a message to a remote id that is written out may wait for another world. A wait commits,
   * so a stranger who passed such an id could otherwise commit half of a command.
   */
  private static Expr.Call asRemoteCall(Expr.Message message) {
    List<Expr> arguments = new ArrayList<>(List.of(message.receiver(), message.name()));
    arguments.addAll(message.arguments());
    return new Expr.Call(message.span(), new Identifier(message.span(), "remote_call"), arguments);
  }

  Term pass(Expr.Pass pass) {
    int mark = steps.mark();
    Term arguments = arguments(pass.arguments());
    WorldObject definer = names.definer();
    Term code;
    if (pass.ancestor() == null) {
      if (definer.parents().isEmpty()) {
        errors.errorIfNew(pass.span(), "'pass' needs a parent, and " + definer + " has none", null);
      }
      code = apply(Op.FIND_IN_PARENTS, constant(new CallSite(routineName)), constant(definer));
    } else {
      checkAncestor(pass.ancestor());
      Term ancestor = apply(Op.ANCESTOR, constant(definer), expressions.lower(pass.ancestor()));
      code = apply(Op.FIND_IN_ANCESTOR, ancestor, constant(routineName));
    }
    return steps.await(mark, new Term.Send(Implicit.SELF, code, arguments), pass.span());
  }

  /** A lone argument needs no array, which is half of what a call would allocate. */
  private Term arguments(List<Expr> arguments) {
    boolean isLone = arguments.size() == 1 && !ExpressionLowering.hasSplice(arguments);
    return isLone ? expressions.evaluateNow(arguments.get(0)) : expressions.array(arguments);
  }

  private void checkAncestor(Expr name) {
    WorldObject ancestor =
        name instanceof Expr.SystemName system
            ? vm.world().named(system.name().text())
            : vm.world().find(ConstantFolder.valueOf(name));
    // A team's name may be given later in this import, so only the call can check it.
    if (!isAncestor(ancestor) && !(name instanceof Expr.Message)) {
      errors.errorIfNew(name.span(), "this is not an ancestor of " + names.definer(), null);
    }
  }

  Term builtin(Expr.Call call) {
    int mark = steps.mark();
    Builtins.Declaration builtin = vm.builtins().find(call.function().key());
    if (builtin == null) {
      return unknownFunction(call);
    }
    steps.line(call.span());
    List<Expr> arguments = call.arguments();
    if (builtin.name().equals("lengthof")
        && arguments.size() == 1
        && ExpressionLowering.isArgs(arguments.get(0))) {
      return steps.hold(mark, apply(Op.ARGUMENT_COUNT, Implicit.ARGUMENTS));
    }
    if (needsList(arguments)) {
      return withArgumentList(builtin, call);
    }
    Signature form = formOf(call);
    if (form == null) {
      expressions.evaluateNow(arguments);
      return steps.evaluate(mark, wrongCount(builtin));
    }
    List<Signature> forms = new ArrayList<>(builtin.forNums());
    if (!forms.isEmpty() && forms.get(0).accepts(arguments.size())) {
      forms.add(form);
      Operation operator = new Operation.OfBuiltin(forms);
      return steps.fallible(mark, new Term.Apply(operator, expressions.operands(arguments)));
    }
    return invoke(mark, form, expressions.argumentsOf(form, arguments), call);
  }

  /** The overload that a call reaches, if there is one and the source alone shows which. */
  @Nullable Signature formOf(Expr.Call call) {
    Builtins.Declaration builtin = vm.builtins().find(call.function().key());
    if (builtin == null || needsList(call.arguments())) {
      return null;
    }
    int count = call.arguments().size();
    return builtin.forms().stream().filter(form -> form.accepts(count)).findFirst().orElse(null);
  }

  private static boolean needsList(List<Expr> arguments) {
    return ExpressionLowering.hasSplice(arguments)
        || arguments.size() > ExpressionLowering.MAX_OPERANDS;
  }

  private Term unknownFunction(Expr.Call call) {
    int mark = steps.mark();
    Identifier name = call.function();
    boolean isMethod = names.definer().kind().method(name.key()) != null;
    String otherwise =
        LEFT_OUT.contains(name.key())
            ? "this function of COOL 2.2 has been left out"
            : ForeignSyntax.function(name.key());
    errors.unknown(
        name,
        "function",
        () -> isMethod || otherwise != null ? List.of() : vm.builtins().names(),
        isMethod ? "to call the method, write 'this." + name.text() + "(...)'" : otherwise);
    expressions.array(call.arguments());
    String message = "there is no function named '" + name.text() + "'";
    return steps.evaluate(mark, ExpressionLowering.raise(E_METHODNF, message));
  }

  /** Calls a built-in with a number of arguments that is only known at run time. */
  private Term withArgumentList(Builtins.Declaration builtin, Expr.Call call) {
    int mark = steps.mark();
    Local result = steps.temporary(mark);
    Local list = steps.evaluate(mark, expressions.list(call.arguments()));
    Label done = new Label();
    for (Signature form : builtin.forms()) {
      Label next = new Label();
      Term count = apply(Op.COUNT, list);
      Term arity = constant((long) form.arity());
      List<Term> operands = new ArrayList<>();
      for (long i = 0; i < form.arity(); i++) {
        operands.add(apply(Op.ELEMENT_AT, list, constant(i)));
      }
      if (form.takesRest()) {
        steps.branch(apply(Op.LESS, count, arity), true, next);
        operands.add(apply(Op.SPREAD, apply(Op.REST, list, arity)));
      } else {
        steps.branch(apply(Op.EQUAL, count, arity), false, next);
      }
      steps.assign(result, invoke(mark, form, operands, call));
      steps.add(new Step.Jump(done));
      steps.add(next);
    }
    steps.assign(result, steps.evaluate(mark, wrongCount(builtin)));
    steps.add(done);
    return steps.held(result);
  }

  private Term invoke(int mark, Signature form, List<Term> operands, Expr.Call call) {
    Term term = new Term.Apply(Operation.ofBuiltin(form), operands);
    if (form.editsFirst()) {
      term = apply(Op.FROZEN, term);
    }
    Local result =
        form.mayWait() ? steps.await(mark, term, call.span()) : steps.evaluate(mark, term);
    if (form.name().equals("destroy") && operands.isEmpty()) {
      // destroy() ends its method, unless it failed and the error is ignored.
      Label failed = new Label();
      steps.branch(apply(Op.EQUAL, result, constant(0L)), false, failed);
      steps.returnValue(constant(0L));
      steps.add(failed);
    }
    return result;
  }

  private static Term wrongCount(Builtins.Declaration builtin) {
    String usage = String.join(" or ", builtin.usages());
    return ExpressionLowering.raise(E_NARGS, "wrong number of arguments; write " + usage);
  }
}
