package permafrost.transcript;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import permafrost.world.Routine;
import permafrost.world.World;

/**
 * Finds the methods and states that no test has reached. A routine is compiled at its first call
 * and each test has routines of its own, so this need only see which have been: nothing is counted
 * while code runs.
 */
public final class Coverage {
  /** One routine, in whichever copy of the world. */
  private record Identity(String name, String source) {}

  private final StartingWorld world;
  private final Set<Identity> present = new HashSet<>();
  private final Set<Identity> reached = new HashSet<>();

  /** What {@link #summarize} finds: how many routines there are to reach, and those left. */
  public record Summary(int routines, List<String> unreached) {}

  public Coverage(StartingWorld world) {
    this.world = world;
  }

  /** Follows the routines of one test, even those that it replaces or destroys. */
  final class Watch implements AutoCloseable {
    private final Map<Routine, Identity> routines = new HashMap<>();
    private boolean hasStarted;

    /** Takes up the test's world, at its start or after a restart. */
    World add(World copy) {
      Map<Routine, Identity> found = routinesOf(copy);
      routines.putAll(found);
      if (!hasStarted) {
        notePresent(found.values());
      }
      hasStarted = true;
      return copy;
    }

    @Override
    public void close() {
      routines.keySet().removeIf(routine -> routine.compiled() == null);
      noteReached(routines.values());
    }
  }

  Watch watch() {
    return new Watch();
  }

  private synchronized void notePresent(Collection<Identity> routines) {
    present.addAll(routines);
  }

  private synchronized void noteReached(Collection<Identity> routines) {
    reached.addAll(routines);
  }

  /** Leaves out the bundled code, unless the world has no other. */
  public synchronized Summary summarize() {
    Set<String> bundled = world.isCoreAlone() ? Set.of() : bundledSources();
    List<Identity> own = present.stream().filter(each -> !bundled.contains(each.source())).toList();
    List<String> unreached =
        own.stream().filter(each -> !reached.contains(each)).map(Identity::name).sorted().toList();
    return new Summary(own.size(), unreached);
  }

  private static Set<String> bundledSources() {
    World bundled = StartingWorld.core().image(/* withDemo= */ true).load();
    return routinesOf(bundled).keySet().stream().map(Routine::source).collect(toSet());
  }

  private static Map<Routine, Identity> routinesOf(World world) {
    Map<Routine, Identity> routines = new HashMap<>();
    world.forEach(
        object -> {
          if (object.members().count() > 0) {
            String name = world.nameOf(object);
            object.members().routines().forEach(each -> routines.put(each, identify(name, each)));
          }
        });
    return routines;
  }

  private static Identity identify(String definer, Routine routine) {
    String separator = routine.form() == Routine.Form.STATE ? " state " : ".";
    return new Identity(definer + separator + routine.name(), routine.source());
  }
}
