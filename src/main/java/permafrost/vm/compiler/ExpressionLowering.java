package permafrost.vm.compiler;

import static permafrost.value.ErrorCode.E_DIV;
import static permafrost.value.ErrorCode.E_MAPNF;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;
import static permafrost.value.ErrorCode.E_TYPE;
import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Expr;
import permafrost.lang.Operator;
import permafrost.value.CoolList;
import permafrost.value.ErrorCode;
import permafrost.vm.Signature;
import permafrost.vm.VariableSite;
import permafrost.vm.Vm;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Local;
import permafrost.world.WorldName;

/**
 * Turns expressions into terms. Calls and short-circuit operators become steps of their own, and
 * whatever must be evaluated before them is first put in a temporary.
 */
final class ExpressionLowering {
  /** A longer list is built in parts, so that it needs no more temporaries than this. */
  static final int MAX_OPERANDS = 16;

  /** All that an operator with a numeric form can raise. */
  private static final List<ErrorCode> ARITHMETIC_ERRORS = List.of(E_TYPE, E_RANGE, E_DIV, E_QUOTA);

  private final WorldName worldName;
  private final Steps steps;
  private final NameResolver names;
  private final CallLowering calls;
  private final IdentityHashMap<Expr, Boolean> takesSteps = new IdentityHashMap<>();

  /** What {@code $} means in each of the subscripts being lowered, the innermost first. */
  private final Deque<Term> lastIndexes = new ArrayDeque<>();

  ExpressionLowering(
      Vm vm, String routineName, Steps steps, NameResolver names, SemanticErrors errors) {
    this.worldName = vm.world().name();
    this.steps = steps;
    this.names = names;
    this.calls = new CallLowering(vm, routineName, steps, names, errors, this);
  }

  CallLowering calls() {
    return calls;
  }

  /**
   * The term for an expression. The temporaries that it reads stay on the stack of {@link Steps}.
   */
  Term lower(Expr expr) {
    names.listener().expression(expr);
    int mark = steps.mark();
    Object value = ConstantFolder.valueOf(expr);
    if (value != null) {
      return constant(value);
    } else if (expr instanceof Expr.Message message) {
      return calls.message(message);
    } else if (expr instanceof Expr.Call call) {
      return calls.builtin(call);
    } else if (expr instanceof Expr.Pass pass) {
      return calls.pass(pass);
    } else if (expr instanceof Expr.And and) {
      return shortCircuit(and.left(), false, and.right());
    } else if (expr instanceof Expr.Or or) {
      return shortCircuit(or.left(), true, or.right());
    } else if (expr instanceof Expr.Conditional conditional) {
      return choice(conditional);
    }
    Term term = operation(expr);
    boolean isArithmetic = term instanceof Term.Apply apply && apply.operation().numeric() != null;
    boolean needsNoGuard = isArithmetic && ARITHMETIC_ERRORS.stream().noneMatch(steps::ignores);
    return term.isStable() || needsNoGuard ? term : steps.fallible(mark, term);
  }

  private Term operation(Expr expr) {
    if (expr instanceof Expr.Name name) {
      return names.read(name.name());
    } else if (expr instanceof Expr.SystemName name) {
      return apply(Op.READ_SYSTEM, constant(new VariableSite(name.name().text())));
    } else if (expr instanceof Expr.RemoteObject remote) {
      return constant(worldName.localized(remote.id()));
    } else if (expr instanceof Expr.Parents) {
      return apply(Op.PARENTS, Term.Implicit.SELF);
    } else if (expr instanceof Expr.Negate negate) {
      return apply(Op.NEGATE, lower(negate.operand()));
    } else if (expr instanceof Expr.Not not) {
      return apply(Op.NOT, apply(Op.IS_TRUE, lower(not.operand())));
    } else if (expr instanceof Expr.Binary binary) {
      List<Term> operands = operands(List.of(binary.left(), binary.right()));
      return binary(binary.operator(), operands.get(0), operands.get(1));
    } else if (expr instanceof Expr.Index index) {
      return index(index);
    } else if (expr instanceof Expr.LastIndex) {
      return lastIndexes.element();
    } else if (expr instanceof Expr.Range range) {
      return range(range);
    } else if (expr instanceof Expr.ListOf list) {
      return list(list.elements());
    } else if (expr instanceof Expr.MapOf map) {
      Term list = list(map.keysAndValues());
      // An ignored E_QUOTA may take the place of some of the keys.
      return steps.ignores(E_QUOTA) ? apply(Op.MAP, list) : Records.map(map, list);
    } else if (expr instanceof Expr.Interpolation text) {
      return apply(Op.INTERPOLATE, array(text.parts()));
    }
    return apply(Op.SPLICED, lower(((Expr.Splice) expr).list()));
  }

  static Term binary(Operator operator, Term left, Term right) {
    return switch (operator) {
      case ADD -> apply(Op.ADD, left, right);
      case SUBTRACT -> apply(Op.SUBTRACT, left, right);
      case MULTIPLY -> apply(Op.MULTIPLY, left, right);
      case DIVIDE -> apply(Op.DIVIDE, left, right);
      case REMAINDER -> apply(Op.REMAINDER, left, right);
      case EQUAL -> apply(Op.EQUAL, left, right);
      case NOT_EQUAL -> apply(Op.NOT, apply(Op.EQUAL, left, right));
      case LESS -> apply(Op.LESS, left, right);
      case LESS_OR_EQUAL -> apply(Op.NOT, apply(Op.GREATER, left, right));
      case GREATER -> apply(Op.GREATER, left, right);
      case GREATER_OR_EQUAL -> apply(Op.NOT, apply(Op.LESS, left, right));
      case IN -> apply(Op.POSITION, left, right);
    };
  }

  static Term raise(ErrorCode code, String message) {
    return apply(Op.RAISE_WITH, constant(code), constant(message));
  }

  /** Jumps to the target if the truth of the expression is {@code when}. */
  void branch(Expr expr, boolean when, Label target) {
    if (expr instanceof Expr.Not not) {
      branch(not.operand(), !when, target);
    } else if (expr instanceof Expr.And and) {
      branchOnBoth(and.left(), false, and.right(), when, target);
    } else if (expr instanceof Expr.Or or) {
      branchOnBoth(or.left(), true, or.right(), when, target);
    } else {
      int mark = steps.mark();
      branch(lower(expr), when, target);
      steps.release(mark);
    }
  }

  private void branch(Term term, boolean when, Label target) {
    if (!(term instanceof Term.Apply test)
        || test.operation().general().result() != boolean.class) {
      steps.branch(apply(Op.IS_TRUE, term), when, target);
    } else if (test.operation() == Op.NOT) {
      branch(test.operands().get(0), !when, target);
    } else {
      steps.branch(term, when, target);
    }
  }

  /**
   * Branches on {@code &&} or {@code ||}, which the left side settles when it is {@code decisive}.
   */
  private void branchOnBoth(Expr left, boolean decisive, Expr right, boolean when, Label target) {
    Label past = new Label();
    branch(left, decisive, decisive == when ? target : past);
    branch(right, when, target);
    steps.add(past);
  }

  private Term shortCircuit(Expr left, boolean decisive, Expr right) {
    Local result = steps.temporary(steps.mark());
    Label done = new Label();
    into(result, left);
    branch(result, decisive, done);
    into(result, right);
    steps.add(done);
    return steps.held(result);
  }

  private Term choice(Expr.Conditional conditional) {
    Local result = steps.temporary(steps.mark());
    Label otherwise = new Label();
    Label done = new Label();
    branch(conditional.condition(), false, otherwise);
    into(result, conditional.whenTrue());
    steps.add(new Step.Jump(done));
    steps.add(otherwise);
    into(result, conditional.whenFalse());
    steps.add(done);
    return steps.held(result);
  }

  /** Evaluates an expression into a local, and releases the temporaries that this took. */
  void into(Local target, Expr expr) {
    int mark = steps.mark();
    steps.assign(target, lower(expr));
    steps.release(mark);
  }

  private Term index(Expr.Index index) {
    if (isArgs(index.target())) {
      Term count = apply(Op.ARGUMENT_COUNT, Term.Implicit.ARGUMENTS);
      Term position = inSubscript(count, () -> lower(index.index()));
      return apply(Op.ARGUMENT, Term.Implicit.ARGUMENTS, position);
    }
    List<Term> operands = subscriptOperands(index.target(), List.of(index.index()));
    return steps.ignores(E_MAPNF)
        ? new Term.Apply(Op.INDEX_OR_ERROR, operands)
        : Records.element(operands.get(0), operands.get(1));
  }

  static boolean isArgs(Expr expr) {
    return expr instanceof Expr.Name name && name.name().key().equals("args");
  }

  private Term range(Expr.Range range) {
    Expr from = range.from() == null ? new Expr.Literal(range.span(), 1L) : range.from();
    return range.to() == null
        ? new Term.Apply(Op.RANGE_FROM, subscriptOperands(range.target(), List.of(from)))
        : new Term.Apply(Op.RANGE, subscriptOperands(range.target(), List.of(from, range.to())));
  }

  /** A target and its indexes. A {@code $} counts as taking steps, so the target is read once. */
  private List<Term> subscriptOperands(Expr target, List<Expr> indexes) {
    Term whole = indexes.stream().anyMatch(this::takesSteps) ? evaluateNow(target) : lower(target);
    List<Term> terms = new ArrayList<>(List.of(whole));
    terms.addAll(inSubscript(apply(Op.LAST_INDEX, whole), () -> operands(indexes)));
    return terms;
  }

  /** Lowers what stands between a pair of square brackets, where {@code $} is this term. */
  <T> T inSubscript(Term lastIndex, Supplier<T> lowering) {
    lastIndexes.push(lastIndex);
    T lowered = lowering.get();
    lastIndexes.pop();
    return lowered;
  }

  /** A list of these elements, among which there may be splices. */
  Term list(List<Expr> elements) {
    int mark = steps.mark();
    Term list = null;
    int next = 0;
    while (next < elements.size()) {
      if (list != null && !list.isStable()) {
        list = steps.evaluate(mark, list);
      }
      int end = endOfPart(elements, next);
      if (elements.get(next) instanceof Expr.Splice splice) {
        list = list == null ? lower(splice) : apply(Op.JOIN, list, lower(splice));
      } else {
        list = extended(list, evaluateNow(elements.subList(next, end)));
      }
      next = end;
    }
    boolean isLoneSplice = elements.size() == 1 && elements.get(0) instanceof Expr.Splice;
    Term empty = constant(CoolList.EMPTY);
    if (list == null) {
      return empty;
    }
    return isLoneSplice ? apply(Op.JOIN, empty, list) : list;
  }

  private static Term extended(@Nullable Term list, List<Term> elements) {
    if (list != null && elements.size() == 1) {
      return apply(Op.JOIN_ONE, list, elements.get(0));
    }
    Term part = new Term.Apply(Op.LIST, elements);
    return list == null ? part : apply(Op.JOIN, list, part);
  }

  private static int endOfPart(List<Expr> elements, int start) {
    int limit = Math.min(elements.size(), start + MAX_OPERANDS);
    int end = start + 1;
    while (end < limit && !hasSplice(elements.subList(end - 1, end + 1))) {
      end++;
    }
    return end;
  }

  static boolean hasSplice(List<Expr> elements) {
    return elements.stream().anyMatch(Expr.Splice.class::isInstance);
  }

  /** An array of these elements, which can be made later without side effects. */
  Term array(List<Expr> elements) {
    if (elements.size() <= MAX_OPERANDS && !hasSplice(elements)) {
      return new Term.Apply(Op.ARRAY, evaluateNow(elements));
    }
    int mark = steps.mark();
    return apply(Op.SPREAD, steps.evaluate(mark, list(elements)));
  }

  /** Evaluates expressions in order, and gives {@linkplain Term#isStable stable} terms for them. */
  List<Term> evaluateNow(List<Expr> exprs) {
    List<Term> terms = new ArrayList<>();
    for (Expr expr : exprs) {
      terms.add(evaluateNow(expr));
    }
    return terms;
  }

  Term evaluateNow(Expr expr) {
    int mark = steps.mark();
    Term term = lower(expr);
    return term.isStable() ? term : steps.hold(mark, term);
  }

  /** Terms for operands. Each is evaluated now if a later one could run code that changes it. */
  List<Term> operands(List<Expr> exprs) {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < exprs.size(); i++) {
      terms.add(stepsFollow(exprs, i) ? evaluateNow(exprs.get(i)) : lower(exprs.get(i)));
    }
    return terms;
  }

  /**
   * Evaluates the arguments of a built-in. A variable that the built-in only looks at is left to be
   * read at the call, since copying it to a temporary would freeze its list or map.
   */
  List<Term> argumentsOf(Signature form, List<Expr> exprs) {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < exprs.size(); i++) {
      Expr expr = exprs.get(i);
      boolean isLent = expr instanceof Expr.Name && form.borrows(i) && !stepsFollow(exprs, i);
      terms.add(isLent ? lower(expr) : evaluateNow(expr));
    }
    return terms;
  }

  /** Whether evaluating those after this index may take steps, and so run other code. */
  boolean stepsFollow(List<Expr> exprs, int index) {
    return exprs.subList(index + 1, exprs.size()).stream().anyMatch(this::takesSteps);
  }

  /** Whether an expression is anything but operators on variables and constants. */
  private boolean takesSteps(Expr expr) {
    Boolean known = takesSteps.get(expr);
    if (known == null) {
      if (expr instanceof Expr.Binary binary) {
        known = takesSteps(binary.left()) || takesSteps(binary.right());
      } else if (expr instanceof Expr.Index index) {
        known = takesSteps(index.target()) || takesSteps(index.index());
      } else if (expr instanceof Expr.Negate negate) {
        known = takesSteps(negate.operand());
      } else {
        known =
            !(expr instanceof Expr.Literal
                || expr instanceof Expr.Name
                || expr instanceof Expr.SystemName);
      }
      takesSteps.put(expr, known);
    }
    return known;
  }
}
