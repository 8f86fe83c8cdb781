package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import permafrost.testing.Cli;
import permafrost.testing.TextFiles;

class TestCommandTest {
  private static final String BELL =
      """
      object $bell
        parents $thing;
        with location = $start_room;
        name = "brass bell";
        public num rings = 0;
        verb "ring" = ring_cmd;
        verb "crack" = crack_cmd;
        verb "melt" = melt_cmd;

        method ring_cmd
          rings += 1;
          this.act($"Ding! That makes {rings}.", "%N rings %t.");
        endmethod

        method crack_cmd
          return 1 / 0;
        endmethod

        privileged method melt_cmd
          destroy(this);
        endmethod

        method ring_later
          at (time() + 60) rings += 10; endat
        endmethod
      endobject
      """;
  private static final String RING = "alice> ring bell\nalice: Ding! That makes 1.\n";

  @TempDir Path world;
  @TempDir Path tests;
  @TempDir Path scratch;

  @BeforeEach
  void writeWorld() throws IOException {
    Files.writeString(world.resolve("bell.cool"), BELL);
  }

  @Test
  void eachTestHasItsOwnWorldAndUnreachedMethodsAreListed() throws IOException {
    write("a.txt", "wizard>> @program $bell\n  method ring_cmd endmethod\n  .\nwizard> ring bell");
    write("b.txt", RING);
    write("deeper/c.txt", RING + "alice> melt bell");
    write("deeper/d.txt", RING + "! restart\nalice> ring bell\nalice: Ding! That makes 2.");
    write(".hidden/e.txt", "not a transcript");

    assertThat(run(0, "test", "--world", world, "--unreached", tests, tests.resolve("b.txt")))
        .isEqualTo(
            """
            Methods and states that no test reached: 2 of 4
              $bell.crack_cmd
              $bell.ring_later
            4 tests: 4 passed.
            """);
  }

  @Test
  void aMismatchShowsADiffAndTheFaultBehindIt() throws Exception {
    write("a.txt", "bob>> look\nalice> ring bell\nalice: <Dong\u0007>\nalice> crack bell");
    write("b.txt", RING);
    write("c.txt", "! dance");
    Path report = scratch.resolve("reports/junit.xml");

    assertThat(run(1, "test", "--world", world, "--junit", report, tests))
        .contains(
            """
            FAILED a.txt
            a.txt:2: alice> ring bell
              - alice: <Dong\u0007>
              + alice: Ding! That makes 1.
              + bob: Alice rings the brass bell.
            a.txt:4: alice> crack bell
              + alice: That went wrong (E_DIV: Division by zero) and was undone.
              fault: E_DIV: Division by zero
              fault:   in $bell.crack_cmd, line 2: return 1 / 0;
            """,
            "3 tests: 1 passed, 1 failed, 1 broken.");
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
        .containsExactly("3", "1", "1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("- alice: <Dong\uFFFD>");
  }

  @Test
  void rewritingKeepsAllElseOfTheFile() throws IOException {
    String before =
        """
        \uFEFF// Two rings.
        Alice> ring bell
        // And again.
        \tring bell
        alice~ Ding! .* 1\\.
        alice: Dong.

        !  WAIT\t5\s
        """;
    Path saved = write("a.TXT", before.replace("\n", "\r\n"));
    Path broken = write("b.txt", "alice> ring bell\n! wait soon\n");

    assertThat(run(1, "test", "--world", world, "--rewrite", tests))
        .contains("2 tests: 1 rewritten, 1 broken.");
    assertThat(Files.readString(saved))
        .isEqualTo(before.replace("Dong.", "Ding! That makes 2.").replace("\n", "\r\n"));
    assertThat(Files.readString(broken)).isEqualTo("alice> ring bell\n! wait soon\n");
  }

  @Test
  void aDataFolderIsCopiedWithItsTasksAndPlayersAndNeverChanged() throws IOException {
    Path data = scratch.resolve("data");
    Files.writeString(
        world.resolve("ann.cool"),
        "object $ann parents $player; with account = \"Ann\"; endobject");
    run(0, "import", "--no-demo", "--data", data, world);
    run(0, "eval", "--data", data, "$bell.rings = 5; $bell.ring_later();");
    Files.writeString(data.resolve("permafrost.properties"), "default-role = programmer");
    Files.writeString(
        Files.createDirectory(data.resolve("import")).resolve("a.cool"), "object $a endobject");
    Files.writeString(world.resolve("bell.cool"), BELL.replace("Ding", "Dong"));
    Map<Path, String> before = contentsOf(data);
    write(
        "a.txt",
        """
        ann> ring bell
        ann: Dong! That makes 6.
        bob: Ann rings the brass bell.
        wizard: Ann rings the brass bell.
        ! restart
        ! wait 60
        bob> ; {$bell.rings, player_named("Ann") == $ann}
        bob: => {16, 1}
        wizard> @import a.cool
        wizard: That can't be done: that needs a running server.
        """);

    run(0, "test", "--data", data, "--world", world, tests);
    assertThat(contentsOf(data)).isEqualTo(before);
  }

  @Test
  void eachMistakeInATranscriptIsNamedWithItsLine() throws IOException {
    Map<String, String> mistakes = new TreeMap<>();
    mistakes.put("! wiat 5", "there is no directive 'wiat'; did you mean 'wait'?");
    mistakes.put("! wait", "write it as: ! wait SECONDS");
    mistakes.put("! wait NaN", "'NaN' is not a number of seconds");
    mistakes.put("! wait -1", "time cannot pass backwards");
    mistakes.put("! wait 99999999", "a wait lasts at most a year");
    mistakes.put("! role alice king", "there is no role 'king'");
    mistakes.put("! seed x", "'x' is not a whole number");
    mistakes.put("! open carol example.org", "'example.org' is not an address");
    mistakes.put("! client alice width", "a client has no 'width'");
    mistakes.put("! option --max-tics 5", "Unknown option");
    mistakes.put("! option --import-folder .", "--import-folder names a file, and a test has none");
    mistakes.put("alice: Hello.", "nothing has happened yet for anyone to see");
    mistakes.put("alice~ (", "that is no regular expression: Unclosed group");
    mistakes.put("look", "a line starts with 'name>' to type");
    mistakes.put("  alice> look", "only what a player goes on to type is indented");
    int number = 0;
    for (String line : mistakes.keySet()) {
      write(number++ + ".txt", "// A mistake.\n" + line);
    }
    write("empty.txt", "");
    write("name.txt", "x> look");
    Files.writeString(tests.resolve("wide.txt"), RING, UTF_16);

    String output = run(1, "test", tests);
    mistakes.forEach(
        (line, error) -> assertThat(output).contains(".txt:2: " + line + "\n  error: " + error));
    assertThat(output)
        .contains("it has no steps", "the player 'x' cannot be created: ", "is not UTF-8 text")
        .contains("18 tests: 18 broken.");
  }

  @Test
  void aWrongPathOrABrokenWorldStopsTheRun() throws IOException {
    assertThat(run(1, "test", tests)).contains("there are no transcripts");
    assertThat(run(1, "test", tests.resolve("a.txt"))).contains("a.txt: no such file or folder");
    write("a.txt", RING);
    assertThat(run(1, "test", "--world", scratch, tests)).contains("no .cool or .yml files in");
    assertThat(run(1, "test", "--data", scratch, tests)).contains("There is no world in");
    Files.writeString(world.resolve("bell.cool"), BELL.replace("rings += 1;", "rigns += 1;"));
    assertThat(run(1, "test", "--world", world, tests))
        .containsOnlyOnce("bell.cool:11:5: error: no variable named 'rigns'");
  }

  private Path write(String name, String text) throws IOException {
    return TextFiles.write(tests.resolve(name), text);
  }

  private static Map<Path, String> contentsOf(Path folder) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.getLastModifiedTime(file) + Files.readString(file));
      }
    }
    return contents;
  }

  private String run(int expectedStatus, Object... arguments) {
    return Cli.runExpecting(expectedStatus, arguments).replace(tests + "/", "");
  }
}
