package permafrost.peer;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import permafrost.engine.Budgets;
import permafrost.engine.Machine;
import permafrost.game.Assembly;
import permafrost.lang.Diagnostics;
import permafrost.lang.SourceText;
import permafrost.source.Evaluation;
import permafrost.source.Mode;
import permafrost.source.SourceFile;
import permafrost.task.Job;
import permafrost.task.ManualClock;
import permafrost.task.Outcome;
import permafrost.task.Terminal;
import permafrost.value.Literals;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Two linked worlds on one thread, with a clock that the test moves and a wire that can be bad. */
final class Simulation {
  private static final int STEP_MILLIS = 20;

  final class Side implements Terminal {
    final World world = new World();
    final List<String> log = new ArrayList<>();

    /** The packets on their way here, and all that ever were. */
    final List<byte[]> wire = new ArrayList<>();

    final List<byte[]> history = new ArrayList<>();
    Machine machine;
    boolean isRunning = true;

    private Side(String name, String source) {
      world.name().set(name);
      Assembly assembly = Assembly.offline(world, Budgets.STANDARD, clock, this);
      var file = SourceFile.parse("test.cool", new SourceText("test.cool", source));
      List<String> problems =
          assembly.sources().importFiles(List.of(file).iterator(), Mode.RESET).problems();
      if (!problems.isEmpty()) {
        throw new AssertionError(String.join("\n", problems));
      }
    }

    /** Starts a new run on what is committed, as after a kill. */
    void restart() {
      world.forEach(
          each -> each.members().methods().values().forEach(code -> code.setCompiled(null)));
      machine = Assembly.offline(world, Budgets.STANDARD, clock, this).machine();
      machine.peers().link(List.of(other().name()), (peer, packet) -> send(packet), log::add);
      wire.clear();
    }

    String name() {
      return world.name().get();
    }

    private Side other() {
      return equals(east) ? west : east;
    }

    private void send(byte[] packet) {
      other().wire.add(packet);
      other().history.add(packet);
    }

    void receive(byte[] packet) {
      machine.peers().receive(other().name(), packet);
    }

    LinkStatus link() {
      return machine.peers().status(other().name());
    }

    /** Runs code as {@code #0} to its end, and gives its literal, or its error and message. */
    String eval(String code) {
      List<Outcome> outcomes = new ArrayList<>(List.of(start(code)));
      if (outcomes.get(0) instanceof Outcome.Waiting waiting) {
        machine.scheduler().watch(waiting.taskId(), outcomes::add);
        runUntil(() -> outcomes.size() > 1);
      }
      Outcome end = outcomes.get(outcomes.size() - 1);
      return end instanceof Outcome.Failed failed
          ? failed.failure().code() + ": " + failed.failure().message()
          : Literals.print(((Outcome.Returned) end).value());
    }

    Outcome start(String code) {
      Diagnostics diagnostics = new Diagnostics(new SourceText("eval", code));
      WorldObject system = world.system();
      Evaluation evaluation = Evaluation.check(machine.vm(), system, diagnostics);
      if (diagnostics.hasErrors()) {
        throw new AssertionError(String.join("\n", diagnostics.render()));
      }
      Job job = new Job(Job.Origin.OTHER, system, system);
      return machine.scheduler().slices().run(job, machine.vm().limits().ticks(), evaluation::run);
    }

    private void step() {
      List<byte[]> arrived = new ArrayList<>(wire);
      wire.clear();
      if (!isRunning) {
        return;
      }
      for (byte[] packet : arrived) {
        if (random.nextDouble() >= faultRate) {
          receive(packet);
        } else if (random.nextBoolean()) {
          wire.add(packet);
          receive(history.get(random.nextInt(history.size())));
        }
      }
      for (int i = 0; i < slicesPerStep && machine.runBackground(); i++) {}
      machine.peers().send();
    }

    @Override
    public boolean isConnected(WorldObject object) {
      return false;
    }

    @Override
    public void write(WorldObject object, String text, boolean endsLine) {}

    @Override
    public void logFault(List<String> traceback) {
      log.addAll(traceback);
    }
  }

  final ManualClock clock = new ManualClock(1_000_000);
  final Random random = new Random(1);
  final Side east;
  final Side west;

  /** The part of the packets that are lost, or else delayed behind a replay of an old one. */
  double faultRate;

  int slicesPerStep = 1_000;

  /** Gives both worlds these objects, and waits for the link to come up. */
  Simulation(String source) {
    east = new Side("east", source);
    west = new Side("west", source);
    east.restart();
    west.restart();
    awaitState(LinkStatus.State.UP);
  }

  void awaitState(LinkStatus.State state) {
    runUntil(() -> east.link().state() == state && west.link().state() == state);
  }

  void awaitQuiet() {
    runUntil(() -> east.link().backlog() == 0 && west.link().backlog() == 0);
  }

  void runUntil(BooleanSupplier condition) {
    for (int steps = 0; !condition.getAsBoolean(); steps++) {
      if (steps > 20_000) {
        throw new AssertionError("Still waiting, with " + east.link() + " and " + west.link());
      }
      step();
    }
  }

  void step() {
    clock.skipTo(clock.getAsLong() + STEP_MILLIS);
    east.step();
    west.step();
  }
}
