package permafrost.bench;

import java.nio.file.Files;
import java.nio.file.Path;

/** How long {@code permafrost test} takes, from the start of its JVM. */
final class WorldTests {
  private static final int TESTS = 100;

  private static final String BELL =
      """
      object $bell
        parents $thing;
        with location = $start_room;
        name = "brass bell";
        num rings = 0;
        verb "ring" = ring_cmd;

        method ring_cmd
          rings += 1;
          this.act($"Ding! That makes {rings}.", "%N rings %t.");
        endmethod
      endobject
      """;

  private static final String TRANSCRIPT =
      """
      alice>> look
      alice> get bell
      alice: Taken.
      bob: Alice takes the brass bell.
      alice> ring bell
      alice: Ding! That makes 1.
      bob: Alice rings the brass bell.
      ! wait 10
      bob> say This is test NUMBER.
      bob: You say, "This is test NUMBER."
      alice: Bob says, "This is test NUMBER."
      """;

  private WorldTests() {}

  static void run() throws Exception {
    Path world = Bench.newFolder();
    Files.writeString(world.resolve("bell.cool"), BELL);
    Path tests = Bench.newFolder();
    for (int i = 1; i <= TESTS; i++) {
      Files.writeString(tests.resolve(i + ".txt"), TRANSCRIPT.replace("NUMBER", String.valueOf(i)));
    }
    Table table = new Table("Testing a world", "transcripts of five steps", "s", "CPU s");
    measure(table, 1, world, tests.resolve("1.txt"));
    measure(table, TESTS, world, tests);
  }

  private static void measure(Table table, int count, Path world, Path tests) throws Exception {
    Host.Run ran = Host.run(Host.jar("test", "--world", world, tests));
    Host.check(ran.output().endsWith(": " + count + " passed."), "test printed " + ran.output());
    table.row(count, ran.seconds(), ran.cpuSeconds());
  }
}
