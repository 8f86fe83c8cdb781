package permafrost.server;

import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;
import permafrost.vm.Vm;
import permafrost.world.ObjectState;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Compiles the core and wizards' libraries before they are called, in moments that the world has to
 * spare.
 *
 * <p>A method is otherwise compiled by its first call, and a rare command that needs twenty new
 * ones holds everybody up for some 70 ms. That matters only in a busy world, so a quiet one keeps
 * its memory.
 */
final class EarlyCompiler {
  static final int BUSY_CONNECTIONS = 100;

  /** Bounds the source that is compiled, and so the memory taken, before anything asks for it. */
  static final int MAX_CHARACTERS = 1 << 20;

  private final Vm vm;
  private @Nullable Iterator<Routine> routines;
  private long characters;
  private boolean isDone;

  EarlyCompiler(Vm vm) {
    this.vm = vm;
  }

  /** Compiles one method if the world is busy and any is left, and says whether it did. */
  boolean compileNext(int connections) {
    if (isDone || connections < BUSY_CONNECTIONS) {
      return false;
    }
    if (routines == null) {
      routines = wizardsNamedCode(vm.world()).iterator();
    }
    isDone = characters >= MAX_CHARACTERS || !routines.hasNext();
    if (isDone) {
      routines = null;
      return false;
    }
    Routine routine = routines.next();
    characters += routine.source().length();
    try {
      vm.program(routine).code();
    } catch (CoolError broken) {
      // Whoever calls it will be told.
    }
    return true;
  }

  /**
   * What wizards wrote on {@code #0} and on objects with a {@code $name}. Other authors' code is
   * left for its callers, who are charged for compiling it.
   */
  private static Stream<Routine> wizardsNamedCode(World world) {
    ObjectState names = world.system().state();
    Stream<WorldObject> named =
        IntStream.range(0, names.shape().size())
            .mapToObj(index -> world.find(names.value(index)))
            .filter(Objects::nonNull);
    return Stream.concat(Stream.of(world.system()), named)
        .distinct()
        .flatMap(object -> object.members().routines())
        .filter(routine -> routine.author().isWizard());
  }
}
