package permafrost.net.web;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;

/** The web port of the real server, with this machine named as its proxy. */
class WebPortIT {
  @TempDir static Path data;
  @AutoClose static ServerProcess server;
  @AutoClose static WebClient wizard;
  static int port;

  @BeforeAll
  static void serve() {
    server =
        ServerProcess.serve(
            data,
            "--no-demo",
            "--web-port=0",
            "--trusted-proxy=127.0.0.1",
            "--max-connections-per-address=2");
    port = Integer.parseInt(server.awaitOutput("http://\\S+:(\\d+)").group(1));
    wizard = logIn("connect wizard", "192.0.2.1", "*** Connected ***");
  }

  @Test
  void eachLoginHasItsFixedLineAndATakeoverIsFinalForTheOldPage() throws Exception {
    try (var first = logIn("create Ann", "192.0.2.2", "*** Created ***\nThe First Room");
        var second = logIn("connect Ann", "192.0.2.2", "*** Reconnected ***\nThe First Room")) {
      assertThat(first.closeCode.get(20, SECONDS)).isEqualTo(1000);
      assertThat(second.messages).contains("Char.Name {\"name\":\"Ann\"}");
    }
  }

  @Test
  void limitsBansAndTheWizardsViewUseTheForwardedAddress() {
    try (var bea = logIn("create Bea", "203.0.113.9", "*** Created ***");
        var second = from("203.0.113.9")) {
      wizard.type("; connection_info(player_named(\"Bea\"))[\"address\"]");
      wizard.awaitText("=> \"203.0.113.9\"");

      second.awaitText("create NAME");
      try (var third = from("203.0.113.9")) {
        third.awaitText("too many connections from your address");
      }

      wizard.type("; ban(\"203.0.113.0/24\", \"Too loud.\")");
      bea.awaitText("Too loud.");
      try (var neighbour = from("203.0.113.10")) {
        neighbour.awaitText("Too loud.");
      }
    }
  }

  @Test
  void namingAProxyAddsNoNoiseToTheConsole() {
    assertThat(server.output()).doesNotContain("DEBUG", "Exception");
  }

  @Test
  void theMetersFollowPlay() throws IOException {
    assertThat(Http.get(port, "/health")).endsWith("\r\n\r\nok\n");
    double commands = meter("permafrost_commands_total");
    double failures = meter("permafrost_slices_failed_total");
    double objects = meter("permafrost_objects");
    wizard.type("; 1 / 0");
    wizard.type("; create({$thing}); sleep(1000);");
    soon().until(() -> meter("permafrost_tasks") == 1);
    soon().until(() -> meter("permafrost_journal_sync_seconds_sum") > 0);
    assertThat(meter("permafrost_commands_total")).isEqualTo(commands + 2);
    assertThat(meter("permafrost_slices_failed_total")).isEqualTo(failures + 1);
    assertThat(meter("permafrost_objects")).isEqualTo(objects + 1);
    assertThat(meter("permafrost_players")).isPositive();
    assertThat(meter("jvm_threads_live_threads")).isPositive();
  }

  private static double meter(String name) throws IOException {
    return Http.get(port, "/metrics")
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
        .findAny()
        .orElseThrow();
  }

  private static WebClient from(String address) {
    return new WebClient(port, "X-Forwarded-For", address);
  }

  private static WebClient logIn(String words, String address, String expected) {
    WebClient client = from(address);
    client.type(words + " " + PASSWORD);
    client.awaitText(expected);
    return client;
  }
}
