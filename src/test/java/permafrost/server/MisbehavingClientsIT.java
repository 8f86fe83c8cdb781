package permafrost.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** One server with little memory. Each client sends more than would fit, or is cut off first. */
class MisbehavingClientsIT {
  private static final int MEGABYTES = 96;

  @TempDir static Path data;
  private static ServerProcess server;
  private static TelnetClient wizard;

  @BeforeAll
  static void start() {
    server =
        ServerProcess.serve(
            List.of("-Xmx64m", "-XX:MaxDirectMemorySize=32m", "-XX:+ExitOnOutOfMemoryError"),
            data,
            "--no-demo",
            "--default-role=programmer",
            "--max-connections-per-address=0",
            "--max-commands-per-second=1000");
    wizard = server.connect("wizard");
  }

  @AfterEach
  void othersAreStillServed() {
    assertThat(wizard.eval("6 * 7")).isEqualTo("42");
    assertThat(server.output()).doesNotContain("ERROR", "Memory");
  }

  @AfterAll
  static void stop() {
    wizard.close();
    server.close();
  }

  @Test
  void oneThatNeverReadsIsDropped() {
    try (TelnetClient deaf = server.create("Deaf")) {
      deaf.send("; while (1) echo(repeat(\"x\", 200000)); sleep(0.01); endwhile");
      server.awaitOutput("stopped reading");
      await().until(() -> wizard.eval("is_connected(player_named(\"Deaf\"))").equals("0"));
      wizard.eval("for task in (tasks(player_named(\"Deaf\"))) kill(task[\"id\"]); endfor");
    }
  }

  @ParameterizedTest
  @CsvSource({"78, 0d 0a", "ff fa c9, ff f0"})
  void anEndlessLineOrSubnegotiationIsThrownAway(String start, String end) {
    byte[] megabyte = "x".repeat(1 << 20).getBytes(UTF_8);
    try (TelnetClient client = server.open()) {
      client.sendHex(start);
      for (int i = 0; i < MEGABYTES; i++) {
        client.sendBytes(megabyte);
      }
      client.sendHex(end).send("who").expect("Connected: wizard");
    }
  }

  @Test
  void oneThatFloodsIsSlowedWhileOthersPlay() throws InterruptedException {
    byte[] burst = "look\r\n".repeat(1 << 16).getBytes(UTF_8);
    Thread flood;
    try (TelnetClient client = server.create("Flood")) {
      flood = new Thread(() -> sendUntilClosed(client, burst));
      flood.start();
      for (int reply = 0; reply < 1500; reply++) {
        client.expect("The First Room");
        if (reply % 100 == 0) {
          assertThat(wizard.eval(reply + " + 1")).isEqualTo(reply + 1 + "");
        }
      }
    }
    flood.join();
  }

  @Test
  void aThousandThatNeverLogInCostLittle() {
    List<TelnetClient> idlers = new ArrayList<>();
    try {
      for (int i = 0; i < 1000; i++) {
        idlers.add(server.open());
      }
      idlers.forEach(idler -> idler.expect("create NAME"));
      server.create("Newcomer").close();
    } finally {
      idlers.forEach(TelnetClient::close);
    }
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> Long.parseLong(wizard.eval("server_stats()[\"connections\"]")) < 10);
  }

  @Test
  void aPasteOfTwoThousandLinesArrivesWhole() {
    List<String> paste = new ArrayList<>(List.of("@program me"));
    for (int i = 0; i < 500; i++) {
      paste.addAll(
          List.of("// Number " + i, "method number_" + i, "  return " + i + ";", "endmethod"));
    }
    paste.add(".");
    try (TelnetClient author = server.create("Author")) {
      author.send(paste.toArray(String[]::new));
      assertThat(
              author.eval(
                  "var total = 0; for m in (methods(this)) total += this.(m)(); endfor total"))
          .isEqualTo(IntStream.range(0, 500).sum() + "");
    }
  }

  private static void sendUntilClosed(TelnetClient client, byte[] burst) {
    try {
      while (true) {
        client.sendBytes(burst);
      }
    } catch (UncheckedIOException closed) {
      // The test is over.
    }
  }
}
