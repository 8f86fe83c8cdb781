package permafrost.vm.compiler;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import permafrost.vm.Locals;
import permafrost.vm.compiler.Term.Local;

/** The ways in which a routine can go from step to step, by jumps and by errors. */
final class ControlFlow {
  private static final int NONE = -1;

  private final List<Step> steps;
  private final IdentityHashMap<Step, Integer> labels = new IdentityHashMap<>();

  /** For each step, the index of the innermost handler around it, or {@link #NONE}. */
  private final int[] handlers;

  /** The indexes of the steps that name each local. */
  private final Map<Local, BitSet> readers = new HashMap<>();

  /** An {@code at} block, and a built-in that takes the {@link Locals}, may read any local. */
  private final BitSet readersOfAll = new BitSet();

  ControlFlow(List<Step> steps) {
    this.steps = steps;
    handlers = new int[steps.size()];
    Arrays.fill(handlers, NONE);
    for (int i = 0; i < steps.size(); i++) {
      Term value = steps.get(i).value();
      if (value != null) {
        noteReads(value, i);
      } else if (steps.get(i) instanceof Step.Label label) {
        labels.put(label, i);
      } else if (steps.get(i) instanceof Step.Handler handler) {
        // An inner handler always comes before its outer ones.
        for (int inside = indexOf(handler.from()); inside < i; inside++) {
          handlers[inside] = handlers[inside] == NONE ? i : handlers[inside];
        }
      }
    }
  }

  private void noteReads(Term term, int index) {
    if (term instanceof Local local) {
      readers.computeIfAbsent(local, key -> new BitSet()).set(index);
    } else if (term == Term.Implicit.SLOTS || term.isSupplied(Locals.class)) {
      readersOfAll.set(index);
    }
    term.parts().forEach(part -> noteReads(part, index));
  }

  /** The indexes of the steps that pass a test. */
  BitSet stepsThat(Predicate<Step> test) {
    BitSet passing = new BitSet();
    for (int i = 0; i < steps.size(); i++) {
      passing.set(i, test.test(steps.get(i)));
    }
    return passing;
  }

  /**
   * The wanted steps that may be the first such to run in the routine, or the first after a step
   * that passes the other test. The ways that errors take are not followed.
   */
  Set<Step> firstAfter(Predicate<Step> isStart, Predicate<Step> isWanted) {
    BitSet wanted = stepsThat(isWanted);
    IntStream starts = stepsThat(isStart).stream().map(this::following);
    BitSet reached =
        reachedFrom(
            IntStream.concat(IntStream.of(0), starts).toArray(),
            index ->
                wanted.get(index)
                    ? new int[0]
                    : new int[] {following(index), jumpedTo(steps.get(index))});
    Set<Step> first = Collections.newSetFromMap(new IdentityHashMap<>());
    reached.stream().filter(wanted::get).forEach(index -> first.add(steps.get(index)));
    return first;
  }

  /** Whether a local may be read before anything is assigned to it. */
  boolean mayReadUnassigned(Local local) {
    return reads(reachedFrom(new int[] {0}, local), local);
  }

  /**
   * Whether what the step at this index assigns to a local may be read after any of those steps.
   */
  boolean mayReadAfter(int assignment, Local local, BitSet others) {
    if (others.isEmpty()) {
      return false;
    }
    BitSet passed = reachedFrom(new int[] {assignment + 1}, local);
    passed.and(others);
    int[] next = passed.stream().flatMap(index -> Arrays.stream(after(index, local))).toArray();
    return reads(reachedFrom(next, local), local);
  }

  private boolean reads(BitSet indexes, Local local) {
    return indexes.intersects(readersOfAll)
        || indexes.intersects(readers.getOrDefault(local, readersOfAll));
  }

  /** The steps that may run from these on, while a local keeps its value. */
  private BitSet reachedFrom(int[] starts, Local local) {
    return reachedFrom(starts, index -> after(index, local));
  }

  private BitSet reachedFrom(int[] starts, IntFunction<int[]> next) {
    BitSet reached = new BitSet();
    Deque<int[]> due = new ArrayDeque<>();
    due.push(starts);
    while (!due.isEmpty()) {
      for (int index : due.pop()) {
        if (index != NONE && !reached.get(index)) {
          reached.set(index);
          due.push(next.apply(index));
        }
      }
    }
    return reached;
  }

  /** The steps that may come next with a local unchanged. Some may be {@link #NONE}. */
  private int[] after(int index, Local local) {
    Step step = steps.get(index);
    return step instanceof Step.Assign assign && local.equals(assign.target())
        ? new int[] {handlers[index]}
        : new int[] {handlers[index], following(index), jumpedTo(step)};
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
}
