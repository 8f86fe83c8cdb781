package permafrost.vm;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;
import permafrost.value.Ticks;
import permafrost.world.Routine;
import permafrost.world.Team;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** What all the code of one world shares: its built-ins, limits, services and compiled routines. */
public final class Vm {
  private final World world;
  private final Builtins builtins;
  private final Services services = new Services();
  private final Map<String, Code> serverMessages = new HashMap<>();
  private final Random random = new Random();
  private final TickProfile profile = new TickProfile();
  private final MethodProfile methodProfile;
  private RoutineCompiler compiler;
  private Natives natives = Natives.NONE;
  private Limits limits;
  private boolean infersTypes = true;

  public Vm(World world, RoutineCompiler compiler, Builtins builtins, Limits limits) {
    this.world = world;
    this.compiler = compiler;
    this.builtins = builtins;
    this.limits = limits;
    this.methodProfile = new MethodProfile(world);
  }

  public World world() {
    return world;
  }

  public Builtins builtins() {
    return builtins;
  }

  public Limits limits() {
    return limits;
  }

  /** Changes the limits for the slices that start from now on. */
  public void setLimits(Limits newLimits) {
    limits = newLimits;
  }

  /** The one source of chance, so that seeding it makes a run repeatable. */
  public Random random() {
    return random;
  }

  public TickProfile profile() {
    return profile;
  }

  public MethodProfile methodProfile() {
    return methodProfile;
  }

  public boolean infersTypes() {
    return infersTypes;
  }

  /** Makes later compilations keep every value boxed, which must never change a result. */
  public void disableTypeInference() {
    infersTypes = false;
  }

  /** Changes the compiler for the routines that have not been called yet. */
  public void setCompiler(RoutineCompiler newCompiler) {
    compiler = newCompiler;
  }

  public Services services() {
    return services;
  }

  public <T> T service(Class<T> type) {
    return services.get(type);
  }

  /** An owner or an authority, in words for an error. No variable can change them. */
  public String describeOwner(WorldObject owner) {
    Team team = owner.team();
    if (team != null) {
      return "the team " + team.name() + " (" + owner + ")";
    }
    String name =
        services.find(AccountNames.class) instanceof AccountNames names
            ? names.nameOf(owner)
            : null;
    if (name != null) {
      return name + " (" + owner + ")";
    }
    return owner.equals(ObjId.NOTHING) ? "nobody" : owner.toString();
  }

  Natives natives() {
    return natives;
  }

  public void setNatives(Natives newNatives) {
    natives = newNatives;
  }

  /** Makes every object answer a message for which it has no method. */
  public void defineMessage(String key, Code code) {
    serverMessages.put(key, code);
  }

  /** What answers a message that {@link #defineMessage} has given to every object. */
  public @Nullable Code serverMessage(String key) {
    return serverMessages.get(key);
  }

  /** The routine in compiled form. It is compiled when first asked for, and dies with it. */
  public Program program(Routine routine) {
    if (routine.compiled() instanceof Program program) {
      return program;
    }
    Program program = compiler.compile(this, routine);
    routine.setCompiled(program);
    if (!routine.author().isWizard()) {
      // Uncharged, one slice could have all of a programmer's code compiled. The charge comes
      // last, so that a slice which it ends leaves the routine compiled for the next.
      world.charge(
          Ticks.COMPILE_ROUTINE + (long) Ticks.COMPILE_CHARACTER * routine.source().length());
    }
    return program;
  }
}
