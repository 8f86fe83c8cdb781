package permafrost.vm.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.vm.Code;
import permafrost.vm.FrameLayout;
import permafrost.vm.Program;
import permafrost.vm.RoutineCompiler;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.Shape;
import permafrost.world.Variable;
import permafrost.world.WorldObject;

/**
 * Compiles a routine once for many short-lived copies of a world, such as tests have. The copies
 * share its {@linkplain SharedClass classes} and nothing else. They must have the same built-ins
 * and services, and may run on any threads.
 */
public final class SharingCompiler implements RoutineCompiler {
  /** Past this, as when a test writes code without end, each world compiles for itself. */
  private static final int MOST_ROUTINES = 10_000;

  /** How {@code pass() to $a.b} compiles depends on what {@code $a} stands for just then. */
  private static final Pattern PASS_TO_NAME = Pattern.compile("(?i)\\bto\\s*\\$\\w+\\s*\\.\\w");

  /** How {@code #13@west} compiles depends on whether the world is west. */
  private static final Pattern REMOTE_ID = Pattern.compile("#\\d+@");

  /**
   * All else that a routine's bytecode depends on.
   *
   * @param variables those of the definer and of each ancestor, which decide what a name means
   */
  private record Key(
      Routine.Form form, String name, String source, List<List<Variable>> variables) {}

  private record Compiled(
      FrameLayout layout, int entryTicks, SharedClass starting, SharedClass resuming) {}

  private final CoolCompiler compiler = new CoolCompiler();
  private final Map<Key, Compiled> compiled = new ConcurrentHashMap<>();

  @Override
  public Program compile(Vm vm, Routine routine) {
    Key key =
        new Key(routine.form(), routine.name(), routine.source(), variablesOf(routine.definer()));
    Compiled known = compiled.get(key);
    if (known != null) {
      return new SharedProgram(vm, routine, known);
    }
    PlannedProgram own = (PlannedProgram) compiler.compile(vm, routine);
    boolean isShared =
        compiled.size() < MOST_ROUTINES
            && !PASS_TO_NAME.matcher(routine.source()).find()
            && !REMOTE_ID.matcher(routine.source()).find();
    Compiled made = isShared ? share(own) : null;
    if (made == null) {
      return own;
    }
    compiled.put(key, made);
    return new SharedProgram(vm, routine, made);
  }

  private static List<List<Variable>> variablesOf(WorldObject definer) {
    List<List<Variable>> variables = new ArrayList<>();
    variables.add(variablesIn(definer.shape()));
    definer.kind().ancestors().forEach(ancestor -> variables.add(variablesIn(ancestor.shape())));
    return variables;
  }

  private static List<Variable> variablesIn(Shape shape) {
    // The compiler would index the shape, for ticks. They must not depend on who compiled first.
    shape.indexOf("");
    return shape.variables();
  }

  /** Emits both classes at once, since keeping the plan would keep its whole world in memory. */
  private static @Nullable Compiled share(PlannedProgram program) {
    FrameLayout layout = program.layout();
    SharedClass starting = SharedClass.of(program, /* resuming= */ false);
    SharedClass resuming =
        layout.resumePoints().isEmpty() ? starting : SharedClass.of(program, /* resuming= */ true);
    return starting == null || resuming == null
        ? null
        : new Compiled(layout, program.plan.entryTicks(), starting, resuming);
  }

  private static final class SharedProgram extends Program {
    private final Compiled compiled;

    SharedProgram(Vm vm, Routine routine, Compiled compiled) {
      super(vm, routine, compiled.layout(), compiled.entryTicks());
      this.compiled = compiled;
    }

    @Override
    protected Code define(boolean resuming) {
      return (resuming ? compiled.resuming() : compiled.starting()).instanceFor(this);
    }
  }
}
