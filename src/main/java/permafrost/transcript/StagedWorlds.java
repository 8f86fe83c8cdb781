package permafrost.transcript;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import permafrost.game.Game;
import permafrost.game.GameSettings;
import permafrost.vm.RoutineCompiler;
import permafrost.world.World;

/** The world of a test, or its linked worlds, on one clock that moves only when it is told to. */
final class StagedWorlds {
  /** Stands for the name of a test's only world, which keeps the name that it has. */
  private static final String ALONE = "";

  private static final int MOST_STEPS_AT_ONE_TIME = 200_000;

  /** Long enough for the links of worlds that have just started to come up. */
  private static final long LINKING_MILLIS = 1_000;

  private final List<String> names;
  private final Function<String, World> copies;
  private final GameSettings settings;
  private final long seed;
  private final RoutineCompiler compiler;
  private final Network network;
  private final Map<String, StagedWorld> byName = new LinkedHashMap<>();
  private long now;

  /**
   * Starts a game for each name, or one if there is no name.
   *
   * @param copies gives the world of a name, and is asked again at each restart
   */
  StagedWorlds(
      List<String> names,
      Function<String, World> copies,
      GameSettings settings,
      Instant start,
      long seed,
      RoutineCompiler compiler) {
    this.names = names.isEmpty() ? List.of(ALONE) : names;
    this.copies = copies;
    this.settings = settings;
    this.seed = seed;
    this.compiler = compiler;
    network = new Network(names);
    now = start.toEpochMilli();
    restart();
  }

  void restart() {
    names.forEach(name -> byName.put(name, start(name)));
    if (names.size() > 1) {
      pass(LINKING_MILLIS);
    }
  }

  private StagedWorld start(String name) {
    World world = copies.apply(name);
    if (!name.equals(ALONE)) {
      world.transaction().atomically(() -> world.name().set(name));
    }
    InlineHost host = new InlineHost();
    Game game = new Game(world, settings, () -> now, host);
    InlineHost.confine(game);
    game.machine().vm().setCompiler(compiler);
    StagedWorld staged = new StagedWorld(game, host);
    staged.seed(seed);
    if (!name.equals(ALONE)) {
      network.join(name, game);
    }
    game.boot();
    return staged;
  }

  StagedWorld first() {
    return named(names.get(0));
  }

  StagedWorld named(String name) {
    return Objects.requireNonNull(byName.get(existing(name)));
  }

  private String existing(String name) {
    if (!byName.containsKey(name)) {
      throw new TranscriptException("there is no world '" + name + "'; '! worlds' names them");
    }
    return name;
  }

  void unplug(String name) {
    network.unplug(existing(name));
  }

  void plug(String name) {
    network.plug(existing(name));
  }

  void seed(long newSeed) {
    byName.values().forEach(world -> world.seed(newSeed));
  }

  List<String> takeFaults() {
    return byName.values().stream().map(StagedWorld::takeFaults).flatMap(List::stream).toList();
  }

  /** Sets the clock forward or back, and runs nothing. */
  void shiftClock(long millis) {
    now += millis;
  }

  /** Lets time pass, and runs all that comes due. */
  void pass(long millis) {
    long end = now + millis;
    while (now < end && nextDue() <= end) {
      now = Math.max(now + 1, nextDue());
      settle();
    }
    now = end;
  }

  private long nextDue() {
    return byName.values().stream().mapToLong(StagedWorld::nextDue).min().orElseThrow();
  }

  /** Runs the worlds until all are idle. */
  void settle() {
    int steps = 0;
    do {
      for (StagedWorld world : byName.values()) {
        steps = settle(world, steps);
      }
    } while (network.deliver());
  }

  private static int settle(StagedWorld world, int stepsSoFar) {
    int steps = stepsSoFar;
    world.runInput();
    while (world.game().runBackground()) {
      world.runInput();
      if (++steps > MOST_STEPS_AT_ONE_TIME) {
        throw new TranscriptException(
            "the world never goes idle: a task runs again and again while no time passes");
      }
    }
    world.runInput();
    return steps;
  }
}
