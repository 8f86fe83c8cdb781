package permafrost.vm.compiler;

import static permafrost.value.ErrorCode.E_INTERNAL;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Span;
import permafrost.lang.Statement;
import permafrost.value.CoolError;
import permafrost.vm.Program;
import permafrost.vm.RoutineCompiler;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.WorldObject;

/**
 * The way into the compiler. Source is checked when it is entered and compiled when it is first
 * called, to a hidden class that is unloaded once nothing refers to its routine.
 */
public final class CoolCompiler implements RoutineCompiler {
  /** Where source comes from, which decides how a name that means nothing is reported. */
  enum Origin {
    /** Someone has just written it, so such a name is an error. */
    ENTERED,
    /** It was stored or exported and must load again, so such a name is a warning. */
    STORED
  }

  /** With more, 500 nested calls could overflow the world thread's stack. */
  private static final int MAX_LOCALS = 250;

  private static final int MAX_TEMPORARIES = 500;

  /** A routine with more {@linkplain Steps#weight weight} cannot fit in a JVM method. */
  private static final int MAX_WEIGHT = 20_000;

  /** A routine with less weight always fits, so it need not be emitted to find out. */
  private static final int SURELY_FITS = 150;

  /** Reports the mistakes in a method or state, given its definer's parents and variables. */
  public static void check(
      Vm vm,
      WorldObject definer,
      Member.Routine tree,
      Diagnostics diagnostics,
      NameListener listener) {
    Routine routine = standIn(definer, tree);
    int errorsBefore = diagnostics.errorCount();
    RoutineLowering lowering = lower(vm, routine, tree, diagnostics, Origin.ENTERED, listener);
    String tooBig =
        diagnostics.errorCount() > errorsBefore ? null : limitExceeded(vm, routine, lowering);
    if (tooBig != null) {
      String message = "'" + routine.name() + "' " + tooBig;
      diagnostics.error(tree.name().span(), message, "split it into smaller methods");
    }
  }

  /** Tells a listener what the names in a method or state stand for, whatever its mistakes. */
  public static void resolveNames(
      Vm vm, WorldObject definer, Member.Routine tree, SourceText source, NameListener listener) {
    lower(vm, standIn(definer, tree), tree, new Diagnostics(source), Origin.STORED, listener);
  }

  /** The words, such as {@code this} and {@code true}, that have a value in every routine. */
  public static List<String> providedWords() {
    return NameResolver.providedWords();
  }

  private static Routine standIn(WorldObject definer, Member.Routine tree) {
    Routine.Form form = tree.isState() ? Routine.Form.STATE : Routine.Form.METHOD;
    return new Routine(form, tree.name().text(), tree.modifiers(), "", definer, definer);
  }

  /** Reports the mistakes in what a programmer typed after {@code ;}. */
  public static void checkEvaluation(
      Vm vm, WorldObject definer, List<Statement> body, Diagnostics diagnostics) {
    check(vm, definer, treeOf("eval", body), diagnostics, NameListener.NONE);
  }

  @Override
  public Program compile(Vm vm, Routine routine) {
    Diagnostics diagnostics = new Diagnostics(new SourceText(routine.name(), routine.source()));
    Member.Routine tree = parse(routine, diagnostics);
    RoutineLowering lowering =
        tree == null
            ? null
            : lower(vm, routine, tree, diagnostics, Origin.STORED, NameListener.NONE);
    if (lowering == null || diagnostics.hasErrors()) {
      throw new CoolError(E_INTERNAL, "the source of " + routine + " does not compile");
    }
    return programOf(vm, routine, lowering);
  }

  /** Gives a compiled class the objects of its {@link ConstantPool}. */
  public static Object[] constantsOf(MethodHandles.Lookup lookup) throws IllegalAccessException {
    return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, Object[].class);
  }

  /** The size in bytes of a program's method, which runs slowly if it is over 8,000. */
  public static int codeSize(Program program) {
    return ((PlannedProgram) program).emit(false).codeSize();
  }

  /** The tree of a routine, whose source the diagnostics hold; or null if it has none. */
  public static Member.@Nullable Routine parse(Routine routine, Diagnostics diagnostics) {
    if (routine.form() == Routine.Form.EVALUATION) {
      return treeOf(routine.name(), Parser.evaluation(diagnostics));
    }
    List<Member> members = Parser.members(diagnostics).members();
    return members.size() == 1 && members.get(0) instanceof Member.Routine tree ? tree : null;
  }

  /** Some statements, as the body of a method that takes any arguments. */
  public static Member.Routine treeOf(String name, List<Statement> body) {
    Span start = new Span(0, 0);
    return new Member.Routine(
        start, false, Set.of(), new Identifier(start, name), null, body, null);
  }

  private static RoutineLowering lower(
      Vm vm,
      Routine routine,
      Member.Routine tree,
      Diagnostics diagnostics,
      Origin origin,
      NameListener listener) {
    RoutineLowering lowering =
        new RoutineLowering(
            vm,
            routine,
            diagnostics.source(),
            new SemanticErrors(diagnostics, origin, vm.world()::charge),
            listener);
    lowering.lower(tree);
    return lowering;
  }

  private static PlannedProgram programOf(Vm vm, Routine routine, RoutineLowering lowering) {
    Plan plan = new Plan(lowering.steps(), lowering.names(), vm.infersTypes());
    return new PlannedProgram(vm, routine, plan);
  }

  /** Which limit a routine is past, in words, or null. */
  private static @Nullable String limitExceeded(Vm vm, Routine routine, RoutineLowering lowering) {
    Steps steps = lowering.steps();
    if (lowering.names().locals().size() > MAX_LOCALS) {
      return "has more than " + MAX_LOCALS + " local variables";
    }
    boolean fits =
        steps.weight() < SURELY_FITS
            || (steps.weight() <= MAX_WEIGHT
                && steps.temporaries().stream().allMatch(each -> each.depth < MAX_TEMPORARIES)
                && programOf(vm, routine, lowering).fitsJvm());
    return fits ? null : "is too long to compile";
  }
}
