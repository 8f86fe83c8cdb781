package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** The test's own sockets play the proxy; the addresses that they name are never contacted. */
class ProxyTest {
  private static final String ADDRESS = "connection_info(this)[\"address\"]";

  @TempDir static Path data;
  private static InProcess server;

  @BeforeAll
  static void start() {
    server =
        new InProcess(
            data, Disk.LOCAL, "--trusted-proxy=127.0.0.0/8", "--max-connections-per-address=1");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void version1NamesTheClientOnceAndLimitsFollowIt() {
    try (TelnetClient wizard = server.open();
        TelnetClient neighbour = server.open();
        TelnetClient stranger = server.open()) {
      wizard.send(header("203.0.113.9"), header("203.0.113.66"), server.wizardLogin());
      assertThat(wizard.eval(ADDRESS)).isEqualTo("\"203.0.113.9\"");

      assertThat(neighbour.send(header("203.0.113.9")).expectClosed()).contains("too many");
      stranger.send(header("203.0.113.10")).expect("create NAME");
    }
  }

  @Test
  void version2NamesTheClient() {
    try (TelnetClient wizard = server.open()) {
      wizard.sendHex("0d 0a 0d 0a 00 0d 0a 51 55 49 54 0a 21 11 00 0c");
      wizard.sendHex("c6 33 64 07 c0 00 02 01 0f a0 1e 61").send(server.wizardLogin());
      assertThat(wizard.eval(ADDRESS)).isEqualTo("\"198.51.100.7\"");
    }
  }

  @Test
  void aProxyThatSendsNoHeaderIsRefused() {
    try (TelnetClient client = server.open()) {
      assertThat(client.send(server.wizardLogin()).expectClosed()).isEmpty();
    }
  }

  private static String header(String client) {
    return "PROXY TCP4 " + client + " 192.0.2.1 4000 7777";
  }
}
