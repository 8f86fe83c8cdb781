package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;

/** Over HTTPS the page picks wss and its own host and port, whoever does the TLS. */
@ExtendWith(Chromium.Resolver.class)
class HttpsIT {
  private static final char[] STORE_PASSWORD = "trial".toCharArray();

  @TempDir Path data;

  @BeforeEach
  void issueCertificate() {
    openssl("req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem");
  }

  @Test
  void directly(Chromium browser) {
    try (var server = ServerProcess.serve(data, "--no-demo", "--web-port=0", "--web-tls");
        Page page = browser.open(server).logIn("connect wizard")) {
      assertThat(page.run("return location.protocol")).isEqualTo("https:");
      page.enter("; connection_info(this)[\"secure\"]");
      page.awaitGameText("=> 1");
    }
  }

  @Test
  void behindALocalProxyOnAnotherPort(Chromium browser) throws Exception {
    try (var server = ServerProcess.serve(data, "--no-demo", "--web-port=0");
        ServerSocket proxy = listenWithTls()) {
      int port = Integer.parseInt(server.awaitOutput("http://\\S+:(\\d+)").group(1));
      inBackground(() -> relay(proxy, port));
      try (Page page = browser.open("https://localhost:" + proxy.getLocalPort() + "/")) {
        page.logIn("connect wizard").awaitGameText("*** Connected ***");
      }
    }
  }

  private ServerSocket listenWithTls() throws IOException, GeneralSecurityException {
    openssl("pkcs12 -export -passout pass:trial -inkey key.pem -in cert.pem -out store.p12");
    KeyStore store = KeyStore.getInstance("PKCS12");
    try (InputStream in = Files.newInputStream(data.resolve("store.p12"))) {
      store.load(in, STORE_PASSWORD);
    }
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, STORE_PASSWORD);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    return tls.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  private static void relay(ServerSocket proxy, int port) throws IOException {
    while (!proxy.isClosed()) {
      Socket outside = proxy.accept();
      Socket inside = Http.connect(port);
      inBackground(() -> copy(outside, inside));
      inBackground(() -> copy(inside, outside));
    }
  }

  private static void copy(Socket from, Socket to) throws IOException {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    }
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private static void inBackground(SocketWork work) {
    Runnable untilClosed =
        () -> {
          try {
            work.run();
          } catch (IOException closed) {
            // This is how each of the proxy's threads ends.
          }
        };
    new Thread(untilClosed).start();
  }

  /** Runs openssl, with each file that it names in the data folder. */
  private void openssl(String arguments) {
    List<String> command = new ArrayList<>(List.of(ServerProcess.installed("openssl")));
    for (String word : arguments.split(" ", -1)) {
      command.add(word.contains(".p") ? data.resolve(word).toString() : word);
    }
    try (ServerProcess openssl = ServerProcess.program(command.toArray(String[]::new))) {
      assertThat(openssl.awaitExit()).as(openssl::output).isZero();
    }
  }
}
