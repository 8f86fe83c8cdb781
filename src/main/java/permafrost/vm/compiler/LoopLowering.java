package permafrost.vm.compiler;

import static permafrost.vm.compiler.Term.apply;
import static permafrost.vm.compiler.Term.constant;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import permafrost.lang.Span;
import permafrost.lang.Statement;
import permafrost.vm.compiler.Step.Label;
import permafrost.vm.compiler.Term.Local;

/** Lowers loops, {@code break} and {@code continue}. A loop's own state is in temporaries. */
final class LoopLowering {
  private record Loop(Label next, Label exit) {
    Loop() {
      this(new Label(), new Label());
    }
  }

  private final Steps steps;
  private final NameResolver names;
  private final SemanticErrors errors;
  private final ExpressionLowering expressions;
  private final Consumer<List<Statement>> blocks;

  /** The loops around the statement at hand, outermost first. */
  private List<Loop> open = new ArrayList<>();

  LoopLowering(
      Steps steps,
      NameResolver names,
      SemanticErrors errors,
      ExpressionLowering expressions,
      Consumer<List<Statement>> blocks) {
    this.steps = steps;
    this.names = names;
    this.errors = errors;
    this.expressions = expressions;
    this.blocks = blocks;
  }

  /** Lowers the statement if it is one of this class's, and says whether it was. */
  boolean lower(Statement statement) {
    if (statement instanceof Statement.While loop) {
      whileLoop(loop);
    } else if (statement instanceof Statement.DoWhile loop) {
      doLoop(loop);
    } else if (statement instanceof Statement.ForRange loop) {
      rangeLoop(loop);
    } else if (statement instanceof Statement.ForEach loop) {
      eachLoop(loop);
    } else if (statement instanceof Statement.Break jump) {
      jump(jump.span(), "break", jump.levels(), Loop::exit);
    } else if (statement instanceof Statement.Continue jump) {
      jump(jump.span(), "continue", jump.levels(), Loop::next);
    } else {
      return false;
    }
    return true;
  }

  /** Lowers code that runs as another task, and so cannot reach the loops around it. */
  void outside(Runnable body) {
    List<Loop> outer = open;
    open = new ArrayList<>();
    body.run();
    open = outer;
  }

  private void whileLoop(Statement.While statement) {
    Loop loop = new Loop();
    repeat(
        loop,
        () -> {
          steps.line(statement.condition().span());
          expressions.branch(statement.condition(), false, loop.exit);
          body(loop, statement.body());
        });
  }

  private void doLoop(Statement.DoWhile statement) {
    Loop loop = new Loop();
    repeat(
        loop,
        () -> {
          body(loop, statement.body());
          steps.line(statement.condition().span());
          expressions.branch(statement.condition(), false, loop.exit);
        });
  }

  private void rangeLoop(Statement.ForRange statement) {
    Loop loop = new Loop();
    int mark = steps.mark();
    Local from = steps.hold(mark, expressions.lower(statement.from()));
    Local to = steps.hold(mark + 1, expressions.lower(statement.to()));
    Local counter = steps.held(steps.temporary(mark));
    Local last = steps.held(steps.temporary(mark + 1));
    steps.skippable(
        loop.exit,
        () -> {
          steps.assign(counter, apply(Op.LOOP_BOUND, from));
          steps.assign(last, apply(Op.LOOP_BOUND, to));
        });
    steps.branch(apply(Op.GREATER, counter, last), true, loop.exit);
    repeat(
        loop,
        () -> {
          steps.assign(names.bind(statement.name()), counter);
          body(loop, statement.body());
          // Testing before the step lets a loop end at the greatest num.
          steps.branch(apply(Op.LESS, counter, last), false, loop.exit);
          steps.assign(counter, apply(Op.ADD, counter, constant(1L)));
        });
  }

  private void eachLoop(Statement.ForEach statement) {
    Loop loop = new Loop();
    int mark = steps.mark();
    Local source = steps.hold(mark, expressions.lower(statement.source()));
    // With one variable, the elements take the place of the source, which is not needed again.
    Local elements = steps.held(steps.temporary(statement.second() == null ? mark : mark + 1));
    steps.skippable(loop.exit, () -> steps.assign(elements, apply(Op.ELEMENTS_OF, source)));
    Local offset = steps.hold(steps.mark(), constant(0L));
    repeat(
        loop,
        () -> {
          steps.branch(apply(Op.LESS, offset, apply(Op.COUNT, elements)), false, loop.exit);
          Term element = apply(Op.ELEMENT_AT, elements, offset);
          Local first = names.bind(statement.first());
          if (statement.second() == null) {
            steps.assign(first, element);
          } else {
            steps.assign(first, apply(Op.KEY_AT, source, element, offset));
            Term value = apply(Op.VALUE_AT, source, element, offset);
            steps.assign(names.bind(statement.second()), value);
          }
          steps.assign(offset, apply(Op.ADD, offset, constant(1L)));
          body(loop, statement.body());
        });
  }

  private void repeat(Loop loop, Runnable turn) {
    steps.loop(turn);
    steps.add(loop.exit);
  }

  private void body(Loop loop, List<Statement> body) {
    open.add(loop);
    blocks.accept(body);
    open.remove(open.size() - 1);
    steps.add(loop.next);
  }

  private void jump(Span span, String word, int levels, Function<Loop, Label> target) {
    if (open.isEmpty()) {
      errors.error(span, "'" + word + "' is not inside a loop", null);
    } else if (levels < 1 || levels > open.size()) {
      errors.error(span, "'" + word + "' here can name a loop from 1 to " + open.size(), null);
    } else {
      steps.add(new Step.Jump(target.apply(open.get(open.size() - levels))));
    }
  }
}
