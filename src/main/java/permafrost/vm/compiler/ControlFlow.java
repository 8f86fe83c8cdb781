package permafrost.vm.compiler;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import permafrost.vm.Locals;
import permafrost.vm.compiler.Term.Local;

/** The ways in which a routine can go from step to step, by jumps and by errors. */
final class ControlFlow {
  private static final int NONE = -1;

  /** A step that a search has come to, and whether it has passed one that it was looking for. */
  private record Visit(int index, boolean hasPassed) {}

  private final List<Step> steps;
  private final IdentityHashMap<Step, Integer> labels = new IdentityHashMap<>();

  /** For each step, the index of the innermost handler around it, or {@link #NONE}. */
  private final int[] handlers;

  ControlFlow(List<Step> steps) {
    this.steps = steps;
    handlers = new int[steps.size()];
    Arrays.fill(handlers, NONE);
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Step.Label label) {
        labels.put(label, i);
      } else if (steps.get(i) instanceof Step.Handler handler) {
        // An inner handler always comes before its outer ones.
        for (int inside = indexOf(handler.from()); inside < i; inside++) {
          handlers[inside] = handlers[inside] == NONE ? i : handlers[inside];
        }
      }
    }
  }

  /** Whether a local may be read before anything is assigned to it. */
  boolean mayReadUnassigned(Local local) {
    return reachesRead(new Visit(0, true), local, step -> false);
  }

  /** Whether what the step at this index assigns may be read after a step that passes a test. */
  boolean mayReadAfter(int assignment, Local local, Predicate<Step> test) {
    return reachesRead(new Visit(assignment + 1, false), local, test);
  }

  private boolean reachesRead(Visit start, Local local, Predicate<Step> test) {
    Set<Visit> seen = new HashSet<>();
    Deque<Visit> due = new ArrayDeque<>(List.of(start));
    while (!due.isEmpty()) {
      Visit visit = due.pop();
      if (visit.index == NONE || !seen.add(visit)) {
        continue;
      }
      Step step = steps.get(visit.index);
      if (visit.hasPassed && reads(step, local)) {
        return true;
      }
      boolean hasPassed = visit.hasPassed || test.test(step);
      due.push(new Visit(handlers[visit.index], hasPassed));
      if (!(step instanceof Step.Assign assign && local.equals(assign.target()))) {
        due.push(new Visit(following(visit.index), hasPassed));
        due.push(new Visit(jumpedTo(step), hasPassed));
      }
    }
    return false;
  }

  private int following(int index) {
    Step step = steps.get(index);
    boolean ends = step instanceof Step.Jump || step instanceof Step.Return;
    return ends || index + 1 == steps.size() ? NONE : index + 1;
  }

  private int jumpedTo(Step step) {
    if (step instanceof Step.Jump jump) {
      return indexOf(jump.target());
    }
    return step instanceof Step.Branch branch ? indexOf(branch.target()) : NONE;
  }

  private int indexOf(Step.Label label) {
    return Objects.requireNonNull(labels.get(label));
  }

  /** An {@code at} block, and a built-in that takes the {@link Locals}, may read any local. */
  private static boolean reads(Step step, Local local) {
    return step.uses(
        term -> term.equals(local) || term == Term.Implicit.SLOTS || term.isSupplied(Locals.class));
  }
}
