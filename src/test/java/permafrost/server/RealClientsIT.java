package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.testing.ServerProcess.PASSWORD;
import static permafrost.testing.ServerProcess.installed;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** Real clients, each typed at in a terminal of 100 by 30 that {@code script} provides. */
class RealClientsIT {
  @TempDir static Path home;
  private static ServerProcess server;

  @BeforeAll
  static void start() {
    server = ServerProcess.serve(home.resolve("data"), "--no-demo");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Tess | telnet | 127.0.0.1 PORT                      | XTERM     | 100
          Tina | tt++   | -G -e '#session mud 127.0.0.1 PORT' | TINTIN++  | 100
          Tara | tf5    | -v 127.0.0.1 PORT                   | TINYFUGUE | 99
          """)
  void logsInUnseenAndPlays(String name, String program, String arguments, String says, int width)
      throws IOException {
    String command =
        "stty cols 100 rows 30; HOME='%s' TERM=xterm exec %s %s"
            .formatted(home, installed(program), arguments.replace("PORT", server.port() + ""));
    try (TelnetClient wizard = server.connect("wizard");
        ServerProcess client =
            ServerProcess.program(installed("script"), "-qfec", command, "/dev/null")) {
      client.awaitOutput("type it unseen");
      client.type("create " + name + "\r");
      client.awaitOutput("New password:");
      client.type(PASSWORD + "\r");
      client.awaitOutput("again:");
      client.type(PASSWORD + "\r");
      client.awaitOutput("The First Room");

      client.type("say Hello.\r");
      wizard.expect(name + " says, \"Hello.\"");
      wizard.send("say Welcome.");
      client.awaitOutput("says, \"Welcome\\.\"");

      assertThat(wizard.eval("connection_info(player_named(\"" + name + "\"))"))
          .contains("\"client\" => \"" + says + "\"", "\"width\" => " + width);
      client.type("quit\r");
      client.awaitOutput("Disconnected");
      assertThat(client.output()).doesNotContain(PASSWORD);
    }
  }
}
