package permafrost.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.store.Store;
import permafrost.testing.TelnetClient;
import permafrost.value.ObjId;

/** The pages that a whole server's world serves. */
class RoutesTest {
  private static final String PAGES =
      """
      object $mirror
        protected method on_http(map request)
          return ["status" => 201, "body" => map_merge(request, ["authority" => authority()])];
        endmethod
      endobject

      object $parrot
        public num visits = 0;
      endobject
      """;

  /** Counts a visit, and then answers with the JSON that it was sent. */
  private static final String PARROT =
      """
        protected method on_http(map request)
          visits += 1;
          if (request["path"] == "/later")
            sleep(0);
          endif
          while (request["path"] == "/spin")
          endwhile
          return from_json(request["body"]);
        endmethod
      """;

  private static final Pattern CONTENT_LENGTH = Pattern.compile("content-length: (\\d+)");

  /** RFC 4231, test case 2. */
  private static final String SIGNED = "what do ya want for nothing?";

  private static final String SIGNATURE =
      "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843";

  @TempDir static Path data;
  private static final UnreliableDisk DISK = new UnreliableDisk();
  private static InProcess server;
  private static TelnetClient wizard;
  private static int port;

  @BeforeAll
  static void serve() throws IOException {
    Files.writeString(data.resolve("permafrost.secrets"), "key = Jefe");
    server = new InProcess(data, DISK.open(), "--web-port=0", "--max-http-bytes=50000");
    port = URI.create(server.announced("The web client is at")).getPort();
    wizard = server.open().logIn(server.wizardLogin());
    HttpPage.install(PAGES + HttpPage.example("$status_page"), data, wizard);
    wizard.send("@program $parrot").send(PARROT.split("\n")).send(".").expect("Programmed");
    wizard.send(
        "@route mirror to $mirror",
        "@route parrot to $parrot",
        "@route status to $status_page",
        "@route who to $who_page",
        "@route help to $help_pages",
        "@route private to $mirror with secret key in X-Token",
        "@route signed to $mirror with signature key",
        "@route lost to $mirror with secret nope");
    wizard.expect("/site/lost goes");
  }

  @AfterAll
  static void stop() {
    wizard.close();
    server.close();
  }

  @Test
  void aHandlerGetsTheRequestWithoutCredentialsAndHasNobodysAuthority() {
    String reply =
        post(
            "/site/MIRROR/a%20b+c?q=%C3%A9+x&q=2",
            "name=J%26J",
            "Content-Type: application/x-www-form-urlencoded",
            "Cookie: session=1",
            "Authorization: Basic abc");
    assertThat(reply)
        .startsWith("HTTP/1.1 201")
        .contains("content-security-policy: sandbox\r\n", "content-type: application/json")
        .contains("{\"method\":\"POST\",\"path\":\"/a b+c\",\"query\":{\"q\":\"é x\"}")
        .endsWith("\"body\":\"name=J%26J\",\"form\":{\"name\":\"J&J\"},\"authority\":\"#-1\"}")
        .doesNotContain("session", "Basic");
  }

  @Test
  void whatIsNoRouteOrNoRequestIsRefused() {
    assertThat(get("/site/mirrors")).startsWith("HTTP/1.1 404");
    assertThat(get("/site/")).startsWith("HTTP/1.1 404");
    assertThat(get("/site/mirror?a=%zz")).startsWith("HTTP/1.1 400");
    assertThat(exchange("GET /site/mirror HTTP/1.1\r\nHost: evil.test\r\n\r\n"))
        .startsWith("HTTP/1.1 403");
  }

  @Test
  void aBodyPastTheLimitIsRefusedWhetherOrNotItsLengthIsAnnounced() {
    String start = "POST /site/mirror HTTP/1.1\r\nHost: localhost\r\n";
    String chunks = ("400\r\n" + "x".repeat(1024) + "\r\n").repeat(50);
    assertThat(exchange(start + "Content-Length: 50001\r\n\r\n")).startsWith("HTTP/1.1 413");
    assertThat(exchange(start + "Transfer-Encoding: chunked\r\n\r\n" + chunks))
        .startsWith("HTTP/1.1 413")
        .contains("at most 50000 bytes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "not JSON",
        "7",
        "{'status': 101}",
        "{'type': 'text/html\\nSet-Cookie: a=b'}",
        "{'type': 'multipart/x-mixed-replace'}",
        "{'headers': {'Set-Cookie': 'a=b'}}",
        "{'headers': {'Content-Security-Policy': ''}}",
        "{'headers': {'Location': '/\\nSet-Cookie: a=b'}}"
      })
  void aHandlerThatFailsOrAnswersBadlyIsUndoneAndItsAuthorIsTold(String result) {
    String visits = wizard.eval("$parrot.visits");
    assertThat(post("/site/parrot", result.replace('\'', '"')))
        .startsWith("HTTP/1.1 500")
        .endsWith("This page failed.\n");
    wizard.expect("E_");
    assertThat(wizard.eval("$parrot.visits")).isEqualTo(visits);
  }

  @Test
  void aHandlerMayWaitButNotSpin() {
    assertThat(post("/site/parrot/later", "{\"body\": \"rested\"}")).endsWith("\r\n\r\nrested");
    assertThat(post("/site/parrot/spin", "{}")).startsWith("HTTP/1.1 500");
    wizard.expect("E_TICKS");
  }

  @Test
  void aReplyWaitsForTheSync() {
    long visits = Long.parseLong(wizard.eval("$parrot.visits"));
    ObjId parrot = new ObjId(Long.parseLong(wizard.eval("$parrot").substring(1)));
    DISK.syncMayEnd = new CompletableFuture<>();
    CompletableFuture<String> reply =
        CompletableFuture.supplyAsync(() -> post("/site/parrot", "{}"));
    try {
      await().until(() -> Store.read(data).get(parrot).get("visits").equals(visits + 1));
      assertThat(get("/health")).startsWith("HTTP/1.1 200");
      assertThat(reply).isNotDone();
    } finally {
      DISK.syncMayEnd.complete(null);
    }
    assertThat(reply.join()).startsWith("HTTP/1.1 200");
  }

  @Test
  void aPipelinedRequestNeverOvertakesAPage() {
    String request = "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n";
    assertThat(exchange(request.formatted("/site/mirror") + request.formatted("/health")))
        .startsWith("HTTP/1.1 201");
  }

  @Test
  void aRouteChecksItsSecretOrSignatureAndHidesIt() {
    assertThat(post("/site/private", "")).startsWith("HTTP/1.1 403");
    assertThat(post("/site/private", "", "X-Token: jefe")).startsWith("HTTP/1.1 403");
    assertThat(post("/site/private", "", "X-Token: Jefe"))
        .startsWith("HTTP/1.1 201")
        .doesNotContain("Jefe");
    String signature = "X-Hub-Signature-256: sha256=" + SIGNATURE;
    assertThat(post("/site/signed", SIGNED, signature)).startsWith("HTTP/1.1 201");
    assertThat(post("/site/signed", SIGNED + "!", signature)).startsWith("HTTP/1.1 403");
    assertThat(post("/site/lost", "", "Authorization: Bearer ")).startsWith("HTTP/1.1 500");
  }

  @Test
  void anAddressThatFloodsIsRefusedAndNoOtherIs() throws IOException {
    InetAddress flooder = InetAddress.getByName("127.0.0.2");
    String request = "GET /site/mirror HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    String reply = "";
    for (int sent = 0; sent < 5000 && !reply.startsWith("HTTP/1.1 429"); sent++) {
      reply = exchange(flooder, request);
    }
    assertThat(reply).startsWith("HTTP/1.1 429").contains("retry-after: 1");
    assertThat(exchange(request)).startsWith("HTTP/1.1 201");
  }

  @Test
  void noPageRunsWhileTasksArePaused() {
    wizard.send("@pause").expect("held");
    String reply = get("/site/mirror");
    wizard.send("@unpause").expect("running");
    assertThat(reply).startsWith("HTTP/1.1 503");
  }

  @Test
  void theManualsStatusPageAndTheCoresWhoRespectThoseWhoHide() {
    List<String> pages = List.of("/site/status", "/site/who", "/site/who.json");
    try (TelnetClient player = server.open().logIn("create O'Neil secret-pass-1")) {
      assertThat(get("/site/status")).contains("text/html", "Playing now: wizard, O&#39;Neil</p>");
      assertThat(get("/site/who")).contains("2 players connected", "<li>O&#39;Neil, idle");
      assertThat(get("/site/who.json")).contains("{\"count\":2,", "{\"name\":\"O'Neil\",\"idle\":");
      player.send("@hide").expect("left out");
      assertThat(pages).noneMatch(page -> get(page).contains("Neil"));
      assertThat(get("/site/who.json")).contains("{\"count\":1,");
    }
  }

  @Test
  void theHelpPagesLinkToEachOtherAndShowTextAsText() {
    assertThat(get("/site/help")).contains("\"?topic=basics\"", "\"?topic=%40dig\">@dig</a>");
    assertThat(get("/site/help?topic=page")).contains("<p>Usage: page &lt;player&gt; &lt;text&gt;");
    assertThat(get("/site/help?topic=pad%28%29")).contains("Usage: pad(");
    assertThat(get("/site/help?topic=%24parrot.on_http")).startsWith("HTTP/1.1 404");
  }

  private static String get(String target) {
    return exchange("GET " + target + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
  }

  private static String post(String target, String body, String... headers) {
    List<String> lines = new ArrayList<>(List.of("POST " + target + " HTTP/1.1"));
    lines.addAll(
        List.of("Host: localhost", "Connection: close", "Content-Length: " + body.length()));
    lines.addAll(List.of(headers));
    return exchange(String.join("\r\n", lines) + "\r\n\r\n" + body);
  }

  private static String exchange(String request) {
    return exchange(InetAddress.getLoopbackAddress(), request);
  }

  /** Sends a request from an address, and gives the first reply. */
  private static String exchange(InetAddress from, String request) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port, from, 0)) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      InputStream in = new BufferedInputStream(socket.getInputStream());
      StringBuilder head = new StringBuilder();
      for (int next; head.indexOf("\r\n\r\n") < 0 && (next = in.read()) >= 0; ) {
        head.append((char) next);
      }
      Matcher length = CONTENT_LENGTH.matcher(head);
      assertThat(length.find()).as(head::toString).isTrue();
      return head + new String(in.readNBytes(Integer.parseInt(length.group(1))), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
