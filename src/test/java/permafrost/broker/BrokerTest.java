package permafrost.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.testing.Cli;
import permafrost.testing.NatsServer;
import permafrost.testing.ServerProcess;

class BrokerTest {
  private static final List<NatsServer.Party> EAST = List.of(NatsServer.Party.world("east"));

  @TempDir Path folder;

  private static Broker connect(String url, Path authorities) {
    return Broker.connect(List.of(BrokerAddress.parse(url)), authorities, 500_000);
  }

  private static void assertRefused(String url, Path authorities, String reason) {
    assertThatThrownBy(() -> connect(url, authorities))
        .isInstanceOf(BrokerException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hush");
  }

  @Test
  void aWorldCannotSpeakUnderAnothersName() {
    List<String> heard = new CopyOnWriteArrayList<>();
    try (NatsServer nats = NatsServer.forWorlds(folder, "east", "west");
        Broker east = connect(nats.url("east"), null);
        Broker west = connect(nats.url("west"), null)) {
      List<String> senders = List.of("north", "east");
      for (String sender : senders) {
        west.subscribe(Subjects.link(sender, "west"), bytes -> heard.add(new String(bytes, UTF_8)));
      }
      await()
          .until(
              () -> {
                senders.forEach(
                    name -> east.publish(Subjects.link(name, "west"), name.getBytes(UTF_8)));
                return heard.size() > 1;
              });
      assertThat(heard).containsOnly("east");
    }
  }

  @Test
  void aClusterIsReachedAtWhicheverAddressAnswers() {
    NatsServer gone = NatsServer.forWorlds(folder, "east");
    try (gone;
        NatsServer other = NatsServer.forWorlds(folder, "east")) {
      var addresses = List.of(gone.url("east"), other.url("east")).stream();
      try (Broker broker = Broker.connect(addresses.map(BrokerAddress::parse).toList(), null, 1)) {
        List<byte[]> heard = new CopyOnWriteArrayList<>();
        String subject = Subjects.link("east", "east");
        broker.subscribe(subject, heard::add);
        gone.close();
        await()
            .until(
                () -> {
                  broker.publish(subject, new byte[1]);
                  return !heard.isEmpty();
                });
      }
    }
  }

  @Test
  void aBrokerThatIsSetUpWronglyIsRefused() {
    try (NatsServer open = new NatsServer(folder, List.of(), "")) {
      assertRefused(open.url("east"), null, "asks for no credentials");
    }
    try (NatsServer small = new NatsServer(folder, EAST, "max_payload: 1024")) {
      assertRefused(small.url("east"), null, "max_payload");
      assertRefused(small.url("west"), null, "refuses the user 'west' or the password");
    }
  }

  @Test
  void withTlsTheCertificateMustBeTrustedAndForThatHost() {
    Path certificate = folder.resolve("cert.pem");
    Path key = folder.resolve("key.pem");
    String request =
        "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=broker"
            + " -addext subjectAltName=IP:127.0.0.1 -out %s -keyout %s".formatted(certificate, key);
    String command = ServerProcess.installed("openssl") + " " + request;
    assertThat(ServerProcess.program(command.split(" ")).awaitExit()).isZero();
    String tls =
        "tls {cert_file: \"%s\", key_file: \"%s\", timeout: 30}".formatted(certificate, key);
    try (NatsServer nats = new NatsServer(folder, EAST, tls)) {
      String url = nats.url("east").replace("nats://", "tls://");
      try (Broker broker = connect(url, certificate)) {
        assertThat(broker.isConnected()).isTrue();
      }
      assertRefused(url, null, "certificate");
      assertRefused(url.replace("127.0.0.1", "localhost"), certificate, "certificate");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "nats://east:hush@broker.invalid, needs TLS",
    "nats://east:hush@localhost.invalid, needs TLS",
    "nats://east:hush@192.0.2.1, needs TLS",
    "nats://localhost, needs a user and a password",
    "nats://hush@localhost, needs a user and a password",
    "opentls://east:hush@localhost, expected nats://",
    "nats://east:hush@hush@localhost, expected nats://",
    "nats://east:hush/hush@localhost, expected nats://",
    "nats://east:hush hush@localhost, expected nats://",
    "nats://east:hush@localhost:99999, expected nats://",
  })
  void aBadUrlIsRefusedWithoutBeingQuoted(String url, String reason) {
    assertThatThrownBy(() -> BrokerAddress.parse(url))
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hush");
  }

  @Test
  void anAddressIsPrintedWithoutItsPassword() {
    BrokerAddress address = BrokerAddress.parse("NATS://east:a%2Fb+c:d@[::1]");
    assertThat(address.password()).isEqualTo("a/b+c:d");
    assertThat(address).hasToString("nats://[::1]:4222");
  }

  @ParameterizedTest
  @CsvSource({
    "--link=west, link needs nats",
    "--nats=nats://east:hush@localhost:0, nats needs world-name",
    "--nats=nats://east:hush@localhost:0 --world-name=east --link=East, this world itself",
    "--world-name=far.east, a world's name is",
    "nats://east:hush@localhost:0, Unexpected argument",
    "--nats=nats://east:hush/@localhost:0, expected nats://",
  })
  void optionsThatDoNotFitAreRefused(String options, String reason) {
    Object[] arguments = ("serve --port=0 --data=" + folder + " " + options).split(" ");
    assertThat(Cli.runIgnoringStatus(arguments)).contains(reason).doesNotContain("hush");
  }
}
