package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import permafrost.store.Retention;
import permafrost.store.SimulatedDisk;
import permafrost.store.Store;
import permafrost.store.disk.Disk;
import permafrost.world.World;

/** What a program does never depends on how it was compiled, or on where it waited. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class RandomProgramsTest {
  private static List<String> outputOf(String program) {
    return new Sandbox(new World()).run(program);
  }

  @Property(seed = "1", tries = 80)
  void typeInferenceChangesNothing(@ForAll long seed) {
    String program = new RandomProgram(seed).plain();
    Sandbox boxed = new Sandbox(new World());
    boxed.machine.vm().disableTypeInference();

    assertThat(outputOf(program)).as(program).isNotEmpty().isEqualTo(boxed.run(program));
  }

  @Property(seed = "4", tries = 40)
  void norDoesAssigningThroughAnObject(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String dotted = program.assigningThrough("this.");

    assertThat(outputOf(dotted)).as(dotted).isEqualTo(outputOf(program.plain()));
  }

  @Property(seed = "2", tries = 50)
  void sleepingChangesNothing(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String sleepy = program.withSleeps(6);

    assertThat(outputOf(sleepy)).as(sleepy).isEqualTo(outputOf(program.plain()));
  }

  @Property(seed = "3", tries = 6)
  void norDoesARestartAtEachSleep(@ForAll long seed) {
    RandomProgram program = new RandomProgram(seed);
    String sleepy = program.withSleeps(40);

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
