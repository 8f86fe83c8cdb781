package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import permafrost.store.Retention;
import permafrost.store.SimulatedDisk;
import permafrost.store.Store;
import permafrost.store.disk.Disk;
import permafrost.testing.Seeds;
import permafrost.world.World;

/** What a program does never depends on how it was compiled, or on where it waited. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomProgramsTest {
  private static List<String> outputOf(String program) {
    return new Sandbox(new World()).run(program);
  }

  /**
   * Each program runs with no optimisation, wait or rollback, and then with them all. For a long
   * run in one JVM, add {@code -Dprograms=100000 -Dseed=$RANDOM}.
   */
  @Test
  void optimisingChangesNothing() {
    Random seeds = Seeds.random(1);
    for (int i = Integer.getInteger("programs", 40); i > 0; i--) {
      long seed = seeds.nextLong();
      RandomProgram program = new RandomProgram(seed);
      Sandbox plain = new Sandbox(new World());
      plain.machine.vm().disableTypeInference();
      String tried = i % 2 == 0 ? program.plain() : program.withSleeps(40);

      assertThat(outputOf(tried))
          .as("program %d:%n%s", seed, tried)
          .isNotEmpty()
          .isEqualTo(plain.run(program.simplest()));
    }
  }

  @Property(seed = "4", tries = 20)
  void norDoesAssigningThroughAnObject(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String dotted = program.assigningThrough("this.");

    assertThat(outputOf(dotted)).as(dotted).isEqualTo(outputOf(program.plain()));
  }

  @Property(seed = "2", tries = 25)
  void sleepingChangesNothing(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String sleepy = program.withSleeps(6);

    assertThat(outputOf(sleepy)).as(sleepy).isEqualTo(outputOf(program.plain()));
  }

  @Property(seed = "3", tries = 4)
  void norDoesARestartAtEachSleep(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String sleepy = program.withSleeps(60);

    assertThat(outputWithRestarts(sleepy)).as(sleepy).isEqualTo(outputOf(program.plain()));
  }

  /** Runs each slice in a new engine, which has only what the store kept of the last. */
  private static List<String> outputWithRestarts(String program) {
    Disk disk = new SimulatedDisk();
    List<String> output = new ArrayList<>();
    boolean isWaiting = true;
    while (isWaiting) {
      try (Store store = Store.open(Path.of("world"), Retention.DEFAULT, disk)) {
        Sandbox sandbox = new Sandbox(store.world());
        if (store.isNew()) {
          store.saveFirstWorld();
          sandbox.start(sandbox.load(program), "main");
        } else {
          assertThat(sandbox.machine.scheduler().runBackground()).isTrue();
        }
        output.addAll(sandbox.output);
        isWaiting = sandbox.machine.scheduler().waiting().size() > 0;
      }
    }
    return output;
  }
}
