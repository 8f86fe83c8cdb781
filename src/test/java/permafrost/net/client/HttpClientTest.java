package permafrost.net.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.testing.ServerProcess;
import permafrost.testing.WebServer;

/** Names and certificates. Every name here is resolved by the test, to its own server. */
class HttpClientTest {
  private static final Resolver TO_LOOPBACK = name -> List.of(InetAddress.getLoopbackAddress());
  private static final String STORE_PASSWORD = "for-a-test";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.8.8.8",
        "169.254.1.1",
        "172.31.0.1",
        "192.168.1.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::ffff:10.0.0.1",
        "fd00::1",
        "fe80::1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "2001::1"
      })
  void aNameMustNotLeadToAPrivateAddress(String address) {
    Resolver resolver = new PublicResolver(name -> addresses(address));
    assertThatThrownBy(() -> resolver.resolve("ice.test")).hasMessageContaining("private address");
  }

  @Test
  void onlyThePublicAddressesOfANameAreGiven() throws UnknownHostException {
    Resolver resolver = new PublicResolver(name -> addresses("10.0.0.1", "172.32.0.1", "2600::1"));
    assertThat(resolver.resolve("ice.test")).isEqualTo(addresses("172.32.0.1", "2600::1"));
  }

  @ParameterizedTest
  @CsvSource({
    "ice.test, https://ICE.test/x, true",
    "ice.test, http://ice.test:80, true",
    "ice.test, https://ice.test:8443/, false",
    "ice.test:443, http://ice.test/, false",
    "ice.test, https://ice.test.evil.test/, false",
    "ice.test, https://evil.test#ice.test, false",
    "[::1]:81, http://[0:0::1]:81/, true"
  })
  void aListedHostCoversOnlyItself(String listed, String url, boolean matches) {
    assertThat(HostPattern.parse(listed).matches(Url.parse(url))).isEqualTo(matches);
  }

  @Test
  void httpsNeedsATrustedCertificateForTheVeryName(@TempDir Path folder) throws Exception {
    KeyStore store = certificateFor("ice.test", folder.resolve("keys.p12"));
    var keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, STORE_PASSWORD.toCharArray());
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);

    try (WebServer server = WebServer.secure(tls)) {
      String right = "ice.test:" + server.port();
      String wrong = "fire.test:" + server.port();
      try (HttpClient trusting = client(TO_LOOPBACK, trust, right, wrong);
          HttpClient usual = client(TO_LOOPBACK, null, right)) {
        assertThatThrownBy(get(trusting, "https://" + wrong)::join)
            .hasMessageContainingAll("no secure connection", "matching fire.test");
        assertThatThrownBy(get(usual, "https://" + right)::join)
            .hasMessageContaining("no secure connection");
        assertThat(server.heard("/")).isEmpty();
        assertThat(get(trusting, "https://" + right).join().body()).isEqualTo("ok");
      }
    }
  }

  @Test
  void aLookUpThatHangsDelaysNoOtherRequest() throws IOException {
    CompletableFuture<List<InetAddress>> lookUp = new CompletableFuture<>();
    try (WebServer server = WebServer.plain()) {
      String slowHost = "slow.test:" + server.port();
      try (HttpClient client = client(name -> lookUp.join(), null, slowHost, server.host())) {
        CompletableFuture<ClientReply> slow = get(client, "http://" + slowHost);
        assertThat(get(client, server.url("/")).join().status()).isEqualTo(200);
        assertThat(slow).isNotDone();
        lookUp.complete(List.of(InetAddress.getLoopbackAddress()));
        assertThat(slow.join().status()).isEqualTo(200);
      }
    }
  }

  private static HttpClient client(Resolver resolver, TrustManagerFactory trust, String... hosts) {
    return new HttpClient(Stream.of(hosts).map(HostPattern::parse).toList(), 100, resolver, trust);
  }

  private static CompletableFuture<ClientReply> get(HttpClient client, String url) {
    var request =
        new ClientRequest(
            HttpMethod.GET, Url.parse(url), new DefaultHttpHeaders(), new byte[0], false);
    return client.send(request, Duration.ofMinutes(1));
  }

  private static List<InetAddress> addresses(String... texts) {
    return Stream.of(texts).map(NetUtil::createInetAddressFromIpAddressString).toList();
  }

  private static KeyStore certificateFor(String name, Path file) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options = "-genkeypair -keyalg EC -dname CN=%s -ext san=dns:%s -storepass %s -keystore";
    List<String> command = new ArrayList<>(List.of(keytool));
    command.addAll(List.of(options.formatted(name, name, STORE_PASSWORD).split(" ")));
    command.add(file.toString());
    try (ServerProcess process = ServerProcess.program(command.toArray(String[]::new))) {
      assertThat(process.awaitExit()).as(process::output).isZero();
    }
    return KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
  }
}
