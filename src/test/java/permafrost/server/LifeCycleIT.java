package permafrost.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

class LifeCycleIT {
  @TempDir Path data;

  @Test
  void aPortInUseIsOneSentenceAndLeavesNoWorldBehind() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      assertRefused(
          "port " + port, "serve", "--data=" + data, "--bind=127.0.0.1", "--port=" + port);
    }
    assertRefused("no world", "passwd", "--data", data.toString(), "wizard");
  }

  @Test
  void servesWhereThereIsNoNativeTransport() {
    List<String> noEpoll = List.of("-Dio.netty.transport.noNative=true");
    try (ServerProcess server = ServerProcess.serve(noEpoll, data, "--no-demo");
        TelnetClient wizard = server.connect("wizard")) {
      assertThat(wizard.eval("6 * 7")).isEqualTo("42");
    }
  }

  @Test
  void aFolderThatCannotBeMadeIsOneSentence() throws IOException {
    Path underAFile = Files.createFile(data.resolve("file")).resolve("data");
    assertRefused(underAFile.toString(), "serve", "--data", underAFile.toString(), "--port", "0");
  }

  @Test
  void sigtermTellsThePlayersAndPasswdWorksOnlyAfterwards() throws IOException {
    String folder = data.toString();
    try (ServerProcess server = ServerProcess.serve(data, "--no-demo");
        TelnetClient ann = server.create("Ann")) {
      assertRefused(folder, "serve", "--data", folder, "--port", "0");
      assertRefused("@newpassword", "passwd", "--data", folder, "ann");

      assertThat(server.terminate()).isZero();
      assertThat(ann.expectClosed()).endsWith("*** The server is shutting down ***\n");
    }
    try (ServerProcess passwd = ServerProcess.launch("passwd", "--data", folder, "ANN")) {
      passwd.type("a new password\r\n");
      assertThat(passwd.awaitExit()).isZero();
    }
    try (ServerProcess server = ServerProcess.serve(data);
        TelnetClient ann = server.open().logIn("connect ann a new password");
        TelnetClient wizard = server.connect("wizard")) {
      wizard.send("@shutdown 0 Back soon.");
      assertThat(ann.expectClosed()).endsWith("*** The server is shutting down: Back soon. ***\n");
      assertThat(server.awaitExit()).isZero();
      assertThat(data.resolve("logs/audit.log")).content().contains("ordered a shutdown");
    }
  }

  @Test
  void optionsComeFromTheFolderAndSavedFilesFromTheWatchedOne() throws IOException {
    Path world = Files.createDirectory(data.resolve("world"));
    Path source = Files.createDirectory(data.resolve("source"));
    Files.writeString(
        world.resolve("permafrost.properties"),
        "\uFEFFdefault-role = Programmer \r\n\r\nNo-Demo=true\r\nport=1\r\nwatch=../source\r\n");
    try (ServerProcess server = ServerProcess.serve(world);
        TelnetClient ann = server.create("Ann")) {
      assertThat(ann.eval("role(this)")).isEqualTo("\"programmer\"");

      Files.writeString(
          source.resolve("bell.cool"), "object $bell public num rings = 7; endobject");
      await().until(() -> ann.eval("has_var(#0, \"bell\")").equals("1"));
      assertThat(ann.eval("$bell.rings")).isEqualTo("7");
    }
  }

  @Test
  void noPasswordIsEchoedLoggedStoredOrExported() throws IOException {
    Path world = data.resolve("world");
    StringBuilder seen = new StringBuilder();
    try (ServerProcess server = ServerProcess.serve(world, "--no-demo");
        TelnetClient wizard = server.open()) {
      wizard.send(
          PASSWORD,
          PASSWORD,
          "connect " + PASSWORD + " wizard",
          "wizard " + PASSWORD,
          "connect wizard " + PASSWORD,
          "connect wizard " + PASSWORD,
          "@password " + PASSWORD + " " + PASSWORD,
          PASSWORD,
          PASSWORD + "!",
          PASSWORD + "!",
          "@newpassword wizard " + PASSWORD,
          "@abort",
          "@send wizard",
          "@password " + PASSWORD + " " + PASSWORD,
          "@newpassword wizard " + PASSWORD,
          "connect wizard " + PASSWORD,
          ".",
          "quit");
      seen.append(wizard.expectClosed());
      assertThat(seen).contains("*** Connected ***", "Password changed.");
      server.terminate();
      seen.append(server.output());
    }
    Path export = data.resolve("export");
    try (var exporter = ServerProcess.launch("export", "--data", world + "", export + "")) {
      assertThat(exporter.awaitExit()).isZero();
    }
    assertThat(seen + contentsOf(data)).doesNotContain(PASSWORD);
    assertThat(seen + contentsOf(export) + contentsOf(world.resolve("logs")))
        .doesNotContain("argon2");
  }

  private static String contentsOf(Path folder) throws IOException {
    StringBuilder contents = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.append(Files.readString(file, UTF_8));
      }
    }
    return contents.toString();
  }

  private static void assertRefused(String cause, String... arguments) {
    try (ServerProcess process = ServerProcess.launch(arguments)) {
      assertThat(process.awaitExit()).isEqualTo(1);
      List<String> lines = process.output().lines().toList();
      assertThat(lines).singleElement().asString().startsWith("permafrost: ").contains(cause);
    }
  }
}
