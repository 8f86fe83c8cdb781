package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.store.Store;
import permafrost.testing.Cli;
import permafrost.world.World;

/** The commands that work without a server assemble the world as the server does. */
class OfflineTest {
  @TempDir Path data;
  @TempDir Path files;

  @BeforeEach
  void makeWorld() {
    try (Store store = Store.open(data)) {
      store.saveFirstWorld();
    }
  }

  @Test
  void evalHasTheFoldersBudgetsButNoLimitOnTicks() throws IOException {
    setOptions("max-value-size = 5000000\r\nmax-ticks = 100\r\n");
    assertThat(run(0, "eval", "lengthof(repeat(\"x\", 4500000))")).contains("=> 4500000");
    setOptions("max-value-size = 100");
    assertThat(run(1, "eval", "repeat(\"x\", 101)")).contains("raised E_QUOTA");
  }

  @ParameterizedTest
  @ValueSource(strings = {"eval", "check", "import", "export", "passwd"})
  void eachCommandReadsTheOptionsFile(String command) throws IOException {
    setOptions("max-value-size = lots");
    Path file = Files.writeString(files.resolve("a.cool"), "object $a endobject");
    assertThat(run(2, command, file.toString())).contains("permafrost.properties:1:");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"shutdown()", "server_stats()", "change_password()", "import_files(\"a\")"})
  void aBuiltInThatNeedsAServerSaysSo(String code) {
    assertThat(run(1, "eval", code)).contains("needs a running server", "raised E_PERM");
  }

  @Test
  void aBannedPlayersObjectsStartNoTasks() throws IOException {
    Path file =
        Files.writeString(
            files.resolve("a.cool"),
            """
            object $ann with account = "Ann"; endobject
            object $clock method start at (5) return 1; endat endmethod endobject
            """);
    run(0, "import", file.toString());
    run(0, "eval", "set_owner($clock, $ann); $clock.start(); ban($ann, \"spam\");");

    assertThat(run(1, "eval", "$clock.start()")).contains("a wizard has stopped her");
  }

  @Test
  void anExportLeavesOutAGuestWhoIsConnected() throws IOException {
    Path file =
        Files.writeString(
            files.resolve("a.cool"),
            """
            object $ann with account = "Ann"; endobject
            object $guest with account = "Guest1"; endobject
            """);
    run(0, "import", file.toString());
    try (Store store = Store.open(data)) {
      World world = store.world();
      long guest = Objects.requireNonNull(world.named("guest")).id();
      world.transaction().atomically(() -> world.table("guests").put(guest, 1L));
    }

    run(0, "export", files.resolve("out").toString());

    try (Stream<Path> exported = Files.list(files.resolve("out"))) {
      assertThat(exported.map(path -> path.getFileName().toString()))
          .anyMatch(name -> name.contains("ann"))
          .noneMatch(name -> name.contains("guest"));
    }
    assertThat(run(0, "eval", "is_guest($guest)")).contains("=> 1");
  }

  private void setOptions(String text) throws IOException {
    Files.writeString(data.resolve("permafrost.properties"), text);
  }

  private String run(int status, String command, String argument) {
    return Cli.runExpecting(status, command, "--data", data, argument);
  }
}
