package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.testing.Cli;
import permafrost.testing.TelnetClient;

/** Worlds that do without the bundled core, of which {@code db/minimal} is one. */
class OwnWorldTest {
  private static final String MINIMAL = "db/minimal";
  private static final String BARE = "object #0 with core = false; endobject\n";

  @TempDir Path folder;

  @Test
  void theMinimalWorldPlaysAsItsTranscriptsSay() {
    assertThat(Cli.run("check", MINIMAL)).startsWith("No errors");
    assertThat(Cli.run("test", "--world=" + MINIMAL, "src/test/resources/minimal"))
        .contains("2 passed");
  }

  @Test
  void itIsImportedServedExportedAndServedAgainWithNoCoreAdded() {
    Path first = folder.resolve("first");
    Path export = folder.resolve("export");
    Cli.run("import", "--data=" + first, MINIMAL);
    try (InProcess server = new InProcess(first, Disk.LOCAL);
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      assertThat(wizard.eval("{role(this), location(this).name}"))
          .isEqualTo("{\"wizard\", \"Hall\"}");
    }
    Cli.run("export", "--data=" + first, export.toString());
    Cli.run("check", export.toString());

    Path second = folder.resolve("second");
    Cli.run("import", "--data=" + second, export.toString());
    new InProcess(second, Disk.LOCAL).close();
    assertThat(Cli.run("eval", "--data=" + second, "{has_var(#0, \"root\"), $watch.name}"))
        .startsWith("=> {0, \"watch\"}");
  }

  @Test
  void aWatchedFolderIsTheWholeOfANewWorld() {
    Path data = folder.resolve("data");
    try (InProcess server = new InProcess(data, Disk.LOCAL, "--watch=" + MINIMAL);
        TelnetClient ann = server.open().logIn("create Ann secret-pass-1")) {
      ann.send("get watch").expect("You take the watch.");
    }
    try (InProcess server = new InProcess(data, Disk.LOCAL, "--watch=" + MINIMAL);
        TelnetClient ann = server.open().logIn("connect Ann secret-pass-1")) {
      ann.send("inventory").expect("You are carrying: watch.");
    }
    assertThat(Cli.run("eval", "--data=" + data, "has_var(#0, \"root\")")).startsWith("=> 0");
  }

  @Test
  void aMistakeInItStopsTheFirstStartAndStoresNothing() throws IOException {
    Path data = folder.resolve("data");
    Path source = Files.createDirectory(folder.resolve("source"));
    Path file = source.resolve("world.cool");
    Files.writeString(file, BARE + "object $player parents $root; endobject");
    assertThatThrownBy(() -> new InProcess(data, Disk.LOCAL, "--watch=" + source))
        .isInstanceOf(ServerException.class)
        .hasMessageContainingAll("world.cool:2", "$root");

    Files.writeString(file, BARE);
    try (InProcess server = new InProcess(data, Disk.LOCAL, "--watch=" + source);
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      wizard.send("look").expect("I don't understand that.");
    }
  }

  @Test
  void itIsNeverMergedIntoAWorldThatHasTheCore() {
    new InProcess(folder, Disk.LOCAL).close();
    assertThat(Cli.runExpecting(1, "import", "--force", "--data=" + folder, MINIMAL))
        .contains("these files do without the bundled core, but this world has it");
  }

  @Test
  void yamlSaysThatItNeedsTheCore() throws IOException {
    Path ball = Files.writeString(folder.resolve("ball.yml"), "object:\n  name: ball\n");
    assertThat(Cli.runExpecting(1, "check", MINIMAL, ball.toString()))
        .contains("YAML objects need the core");
  }
}
