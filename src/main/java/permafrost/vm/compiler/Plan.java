package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import permafrost.value.Ticks;
import permafrost.value.Type;
import permafrost.vm.FrameLayout;
import permafrost.vm.ResumePoint;
import permafrost.vm.VariableSite;
import permafrost.vm.compiler.Term.Local;

/** A routine that is ready to be emitted: its steps, and the type and JVM local of each value. */
final class Plan {
  /** The JIT compiler leaves a method of much more weight to the interpreter, which is slower. */
  private static final int HEAVY = 500;

  final List<Step> main;
  final List<Step> all;
  final TypeInference typing;
  final Borrowing borrowing = new Borrowing();

  /** The type of each slot. */
  final List<Class<?>> slots = new ArrayList<>();

  /** The variables of {@code this} that the steps use. */
  final VariableSite variables;

  /** See {@link PlacesRegister}. */
  final Set<Step> stepsThatFindPlaces;

  /** See {@link FrameRegister}. */
  final Set<Step> stepsThatMakeFrame;

  private final List<Type> variableTypes;

  final FrameLayout layout;
  private final int weight;

  Plan(Steps steps, NameResolver names, boolean infersTypes) {
    Map<String, Local> locals = names.locals();
    variables = new VariableSite(names.variables());
    variableTypes = names.variableTypes();
    main = steps.main();
    all = new ArrayList<>(main);
    all.addAll(steps.forked());
    weight = steps.weight();

    List<Local> everyLocal = new ArrayList<>(locals.values());
    everyLocal.addAll(steps.temporaries());
    typing = new TypeInference(infersTypes);
    ControlFlow flow = new ControlFlow(all);
    typing.inferLocals(everyLocal, all, flow);
    assignSlots(everyLocal);
    stepsThatFindPlaces = PlacesRegister.stepsThatFill(flow);
    stepsThatMakeFrame = FrameRegister.stepsThatFill(flow);
    // The search takes quadratic time, and a heavy routine is slow in any case.
    if (infersTypes && weight <= HEAVY) {
      borrowing.allowIn(all, flow);
    }

    List<ResumePoint> points = new ArrayList<>();
    for (Steps.Point point : steps.points()) {
      int[] saved =
          Stream.concat(locals.values().stream(), point.pending().stream())
              .mapToInt(local -> local.slot)
              .toArray();
      points.add(new ResumePoint(point.id(), positionOf(points.size()), point.line(), saved));
    }
    layout = new FrameLayout(slots.size(), List.copyOf(locals.keySet()), points);
  }

  private void assignSlots(List<Local> locals) {
    record Use(int depth, Class<?> type) {}
    Map<Use, Integer> shared = new HashMap<>();
    for (Local local : locals) {
      Use key = new Use(local.depth, local.type);
      Integer slot = local.depth < 0 ? null : shared.putIfAbsent(key, slots.size());
      local.slot = slot == null ? slots.size() : slot;
      if (slot == null) {
        slots.add(local.type);
      }
    }
  }

  /** The type that a variable is likely to have, or {@code ANY} for another term. */
  Type declaredTypeOf(Term term) {
    return term.isVariable()
        ? variableTypes.get(Math.toIntExact((Long) ((Term.Constant) term.site()).value()))
        : Type.ANY;
  }

  /** Whether anything in the routine is a float for sure, or is declared as one. */
  boolean hasFloats() {
    return variableTypes.contains(Type.FLOAT)
        || all.stream().anyMatch(step -> step.uses(term -> typing.typeOf(term) == double.class));
  }

  static int positionOf(int pointIndex) {
    return -1 - pointIndex;
  }

  /** What code of this weight costs each time it runs. */
  int ticksFor(int partWeight) {
    return 1
        + partWeight
            / (weight > HEAVY ? Ticks.SLOW_OPERATIONS_PER_TICK : Ticks.OPERATIONS_PER_TICK);
  }

  /** What a call of the routine costs, apart from its loops and calls. */
  int entryTicks() {
    return ticksFor(weight);
  }
}
