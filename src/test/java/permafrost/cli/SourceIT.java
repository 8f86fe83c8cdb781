package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.source.Workshop.edit;
import static permafrost.source.Workshop.filesIn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** The way from a running server to files and back. */
class SourceIT {
  private static final String BELL =
      """
      object $hand_bell
        parents $thing;
        public str sound = "Ding";
      endobject
      """;

  @TempDir Path folder;

  private static void succeed(String... arguments) {
    try (ServerProcess command = ServerProcess.launch(arguments)) {
      assertThat(command.awaitExit()).as(command.output()).isZero();
    }
  }

  @Test
  void aWorldIsEditedAsFilesAndMovedToAnotherFolder() throws IOException {
    Path data = folder.resolve("data");
    Path copy = folder.resolve("copy");
    Path out = folder.resolve("out");
    Path watched = Files.createDirectory(folder.resolve("watched"));
    Path bell = Files.writeString(watched.resolve("bell.cool"), BELL);

    try (ServerProcess server =
            ServerProcess.serve(data, "--no-demo", "--watch", watched.toString());
        TelnetClient wizard = server.connect("wizard");
        TelnetClient ann = server.create("ann")) {
      server.awaitOutput("1 object created");
      edit(bell, "\"Ding\"", "Dong");
      server.awaitOutput("bell.cool:3:22: error: expected a constant");
      edit(bell, "Dong", "\"Dong\"");
      server.awaitOutput("0 objects created, 1 changed");
      assertThat(wizard.eval("$hand_bell.sound")).isEqualTo("\"Dong\"");

      Path imports = Files.createDirectories(data.resolve("import"));
      Files.writeString(imports.resolve("bell.cool"), BELL.replace("Ding", "Clang"));
      wizard.send("@import bell.cool");
      wizard.expect("0 objects created, 1 changed");
      ann.send("say hello");
      ann.expect("hello");
      succeed("export", "--data", data.toString(), out.toString());
    }

    assertThat(String.join("", filesIn(out).values()))
        .doesNotContain("argon2", ServerProcess.PASSWORD);
    succeed("import", "--data", copy.toString(), out.toString());
    try (ServerProcess server = ServerProcess.serve(copy);
        TelnetClient wizard = server.connect("wizard");
        TelnetClient ann = server.open()) {
      assertThat(
              wizard.eval(
                  "{$hand_bell.sound, valid(player_named(\"ann\")), has_var(#0, \"mess_hall\")}"))
          .isEqualTo("{\"Clang\", 1, 0}");
      ann.send("connect ann " + ServerProcess.PASSWORD);
      ann.expect("That name and password do not match.");
      assertThat(wizard.eval("lengthof(connected_players())")).isEqualTo("1");
    }
  }
}
