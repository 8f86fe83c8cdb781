package permafrost.vm.compiler;

import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import permafrost.vm.Suspension;

/** One step of a flattened routine. The operand stack is empty between steps. */
sealed interface Step {
  /** The term that this evaluates, if any. */
  default @Nullable Term value() {
    return null;
  }

  /** Whether this evaluates any term that passes a test. */
  default boolean uses(Predicate<Term> test) {
    Term value = value();
    return value != null && value.contains(test);
  }

  /** A place to jump to. */
  final class Label implements Step {}

  record Jump(Label target) implements Step {}

  /** Jumps if the truth of a boolean term is {@code when}. */
  record Branch(Term value, boolean when, Label target) implements Step {}

  /** Evaluates a term, and keeps its value if there is a target. */
  record Assign(Term.@Nullable Local target, Term value) implements Step {}

  /** Sets a variable of {@code this}, through its site. */
  record Write(Term site, Term value) implements Step {}

  /** From here on, the variable of each of these sites is cached in its local. */
  record UseCache(Map<Term, Term.Local> locals) implements Step {}

  /** An assignment from a call, during which the task may be suspended and later resumed. */
  record Await(Term.Local target, Term value, int position) implements Step {
    /** False for a built-in whose type of result shows that it never waits. */
    boolean maySuspend() {
      return !(value instanceof Term.Apply apply)
          || apply.operation().general().result().isAssignableFrom(Suspension.class);
    }
  }

  /** The start of an {@code at} block, which only a new task reaches. */
  record Entry(int position) implements Step {}

  record Return(Term value) implements Step {}

  /** Notes the line that a traceback should name from here on. */
  record Line(int number) implements Step {}

  /** Charges for a loop's turn, whose code has this weight. */
  record Tick(int weight) implements Step {}

  /** Where the errors in the mask go if they are raised between a label and here. */
  record Handler(Label from, long mask, Term.Local code, Term.Local message) implements Step {}
}
