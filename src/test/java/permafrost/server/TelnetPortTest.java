package permafrost.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** The bytes on a real socket, from the pipeline to the world and back. */
class TelnetPortTest {
  private static final String WILL_ECHO = "ff fb 01";
  private static final String WONT_ECHO = "ff fc 01";

  @TempDir static Path data;
  private static InProcess server;

  @BeforeAll
  static void start() {
    server = new InProcess(data, Disk.LOCAL, "--keep-alive=0.2", "--name=Cold Comfort");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aBackspaceInANameIsApplied() {
    try (TelnetClient bob = server.open()) {
      bob.sendBytes("create bx\u007fob secret-pass-1\r\0".getBytes(UTF_8));
      bob.expect("*** Created ***\nThe First Room");
      assertThat(bob.send("who").expect("idle")).contains("bob");
    }
  }

  @Test
  void aWindowSizeAndALoginInOneWriteBothCount() {
    try (TelnetClient wizard = server.open()) {
      wizard.sendHex(
          "ff fb 1f ff fa 1f 00 ff ff 00 28 ff f0 " + hex(server.wizardLogin() + "\r\n"));
      assertThat(wizard.eval("connection_info(this)[\"width\"]")).isEqualTo("255");
    }
  }

  @Test
  void everyPasswordIsHiddenAndOnlyPromptsAreMarked() {
    try (TelnetClient client = server.open()) {
      client.sendHex("ff fd 19");
      assertThat(client.expectHex(hex("quit"))).doesNotContain(WILL_ECHO);
      for (String password : new String[] {"a wrong one", server.announced("The password of")}) {
        client.send("wizard").expectHex(WILL_ECHO + " " + hex("Password: ") + " ff ef");
        client.send(password).expectHex(WONT_ECHO + " 0d 0a");
      }
      client.send("look", "say hi");
      assertThat(client.expectHex(hex("You say"))).doesNotContain("ff ef", "ff f9");
      client.send("; sleep(0.01); prompt(\"Well? \"); read()").expectHex(hex("Well? ") + " ff ef");
    }
  }

  @Test
  void aQuietConnectionIsKeptAliveWithNothingToSee() {
    try (TelnetClient client = server.open()) {
      client.expect("\"quit\".\n");
      assertThat(client.expectHex("ff f1")).isEqualTo("ff f1");
      client.send("who").expect("onnected");
    }
  }

  @Test
  void aScriptThatHasSentAllItsLinesGetsAllItsAnswers() throws IOException {
    try (TelnetClient script = server.open()) {
      script.send("create Script secret-pass-1", "say one", "say two");
      script.socket().shutdownOutput();
      assertThat(script.expectClosed()).contains("\"one\"", "\"two\"");
    }
  }

  @Test
  void aListingIsToldTheWorldsName() {
    try (TelnetClient crawler = server.open()) {
      crawler.sendHex("ff fd 46").expectHex("ff fa 46 " + hex("\1NAME\2Cold Comfort\1PLAYERS\2"));
    }
  }

  @Test
  void aProxyHeaderFromAnUnlistedAddressIsJustALine() {
    try (TelnetClient wizard = server.open()) {
      wizard.send("PROXY TCP4 203.0.113.9 192.0.2.1 4000 7777", server.wizardLogin());
      assertThat(wizard.eval("connection_info(this)[\"address\"]")).isEqualTo("\"127.0.0.1\"");
    }
  }

  private static String hex(String text) {
    return HexFormat.ofDelimiter(" ").formatHex(text.getBytes(UTF_8));
  }
}
