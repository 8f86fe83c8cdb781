package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static permafrost.testing.WebServer.reply;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.store.Store;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;
import permafrost.testing.WebServer;
import permafrost.testing.WebServer.Heard;
import permafrost.value.CoolMap;
import permafrost.value.Json;

/** {@code http_request} in a whole server, against web servers of the test's own. */
class HttpRequestTest {
  private static final String TOKEN = "t0ken-of-the-weather";
  private static final String HOOK_TOKEN = "t0ken-of-the-webhook";
  private static final String BEARER = "['Authorization' => {'Bearer ', ['secret' => 'weather']}]";

  @TempDir static Path data;
  private static final UnreliableDisk DISK = new UnreliableDisk();
  private static WebServer listed;
  private static WebServer alsoListed;
  private static WebServer unlisted;
  private static InProcess server;
  private static TelnetClient wizard;

  @BeforeAll
  static void serve() throws IOException {
    listed = WebServer.plain();
    alsoListed = WebServer.plain();
    unlisted = WebServer.plain();
    List<String> secrets =
        List.of(
            "\uFEFFWeather = " + TOKEN,
            "weather.HOST = " + listed.host(),
            "",
            "discord = " + listed.url("/gong/" + HOOK_TOKEN),
            "busy = " + listed.url("/busy"),
            "slack = " + listed.url("/slack"),
            "inward = only-for-routes");
    Files.writeString(data.resolve("permafrost.secrets"), String.join("\r\n", secrets));
    server = new InProcess(data, DISK.open(), options());
    wizard = server.open().logIn(server.wizardLogin());
  }

  private static String[] options() {
    return new String[] {
      "--http-allow=%s,%s,localhost:%s".formatted(listed.host(), alsoListed.host(), listed.port()),
      "--max-http-bytes=5000",
      "--http-timeout=60",
      "--default-role=programmer"
    };
  }

  @AfterAll
  static void stop() {
    wizard.close();
    server.close();
    Stream.of(listed, alsoListed, unlisted).forEach(WebServer::close);
  }

  @Test
  void aRequestCarriesItsPartsAndGivesThoseOfTheReply() {
    listed.on("/parts", reply(404, "snö\033[31m\r\n", "X-Wind", "north"));
    String result =
        send(
            "'url' => 'LISTED/parts?q=1', 'method' => 'put', 'body' => ['t' => 'é'], 'headers' => ['X-A' => 'b']");
    assertThat(result).contains("\"status\" => 404", "\"x-wind\" => \"north\"", "\"snö\\n\"");
    Heard heard = listed.heard("/parts").get(0);
    assertThat(List.of(heard.method(), heard.target(), heard.body()))
        .containsExactly("PUT", "/parts?q=1", "{\"t\":\"é\"}");
    assertThat(heard.headers().getFirst("X-A")).isEqualTo("b");
    assertThat(heard.headers().getFirst("Content-Type")).startsWith("application/json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'url' => 'OUTSIDE/no'                                       | E_PERM: .* is not listed.*
          'url' => 'NAMED/no'                                         | E_PERM: .* private address.*
          'url' => 'file:///no'                                       | E_RANGE: .* must start with.*
          'url' => 'LISTED/no HTTP/1.1\\nX: y'                         | E_RANGE: .* url_encode
          'uri' => 'LISTED/no'                                        | E_RANGE: .* not .*uri.*
          'url' => 'LISTED/no', 'method' => 'GET /x'                  | E_RANGE: the method .*
          'url' => 'LISTED/no', 'headers' => ['A' => 'b\\nC: d']       | E_RANGE: .* one line.*
          'url' => 'LISTED/no', 'headers' => ['A' => 'bčĊC: d']       | E_RANGE: .* one line.*
          'url' => 'LISTED/no', 'headers' => ['A: b' => 'c']          | E_RANGE: .* name of a header
          'url' => 'LISTED/no', 'headers' => ['HOST' => 'b']          | E_RANGE: only the server .*
          'url' => 'LISTED/no', 'body' => repeat('x', 5001)           | E_QUOTA: .* 5000 bytes
          'url' => {'LISTED/no', ['secret' => 'nope']}                | E_RANGE: .* no secret .*
          'url' => {'LISTED/no', ['secret' => 'inward']}              | E_PERM: .* has no host.*
          'url' => {'SECOND/no', ['secret' => 'weather']}             | E_PERM: .* another host.*
          'url' => {'http://', ['secret' => 'weather'], '.test/no'}   | E_PERM: .* another host.*
          'url' => {'LISTED/no ', ['secret' => 'weather']}            | E_RANGE: .* malformed.*
          """)
  void aBadRequestIsRefusedWithItsReasonAndNotSent(String parts, String error) {
    assertThat(send(parts)).matches("\"" + error + "\"").doesNotContain(TOKEN);
    assertThat(Stream.of(listed, alsoListed, unlisted)).allMatch(web -> web.heard("/no").isEmpty());
  }

  @Test
  void redirectsStayAmongTheListedHosts() {
    listed.on("/out", reply(302, "", "Location", unlisted.url("/")));
    listed.on("/loop", reply(307, "", "Location", "loop"));
    listed.on("/over", reply(303, "", "Location", alsoListed.url("/there")));
    assertThat(send("'url' => 'LISTED/out'")).contains("E_PERM: " + unlisted.host() + " is not");
    assertThat(unlisted.heard("/")).isEmpty();
    assertThat(send("'url' => 'LISTED/loop'")).contains("E_MESSAGE", "more than 5 times");

    assertThat(send("'url' => 'LISTED/over', 'headers' => " + BEARER)).contains("with a secret");
    send("'url' => 'LISTED/over', 'body' => 'x', 'headers' => ['Cookie' => 'a=b']");
    assertThat(alsoListed.heard("/there")).extracting(Heard::method).containsExactly("GET");
    assertThat(alsoListed.heard("/there").get(0).headers()).doesNotContainKey("Cookie");
  }

  @Test
  void anEndlessBodyIsCutOffAndAShortOneIsAnError() {
    CompletableFuture<Void> hungUp = new CompletableFuture<>();
    listed.on(
        "/endless",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          try {
            while (true) {
              exchange.getResponseBody().write(new byte[1024]);
            }
          } finally {
            hungUp.complete(null);
          }
        });
    listed.on(
        "/short",
        exchange -> {
          exchange.sendResponseHeaders(200, 10);
          exchange.getResponseBody().flush();
          throw new IOException("The test hangs up");
        });
    assertThat(send("'url' => 'LISTED/endless'")).contains("E_MESSAGE", "more than 5000 bytes");
    await().until(hungUp::isDone);
    assertThat(send("'url' => 'LISTED/short'")).contains("E_MESSAGE", "cut short");
  }

  @Test
  void aStalledReplyTimesOutAndHoldsUpNobody() {
    listed.on("/stalled", exchange -> exchange.sendResponseHeaders(200, 10));
    assertThat(send("'url' => 'LISTED/stalled', 'timeout' => 0.1"))
        .contains("E_TIMEOUT", "within 0.1 seconds");

    try (TelnetClient sam = server.open().logIn("create Sam secret-pass-1")) {
      wizard.send("@http allow Sam").expect("Sam may send");
      String request = code("http_request(['url' => 'LISTED/stalled/long']);");
      sam.send("; for i in [1..17] at (0) " + request + " endat endfor");
      sam.expect("E_QUOTA: a caller can have 16 requests under way");
      assertThat(send("'url' => 'LISTED/'")).contains("\"ok\"");
    }
  }

  @Test
  void aProgrammerNeedsLeaveForRequestsAndForEachSecretAndHasARate() {
    String withSecret = "'url' => 'LISTED/ann', 'headers' => " + BEARER;
    try (TelnetClient ann = server.open().logIn("create Ann secret-pass-1")) {
      assertThat(send(ann, "'url' => 'LISTED/ann'")).contains("E_PERM", "@http");
      wizard.send("@http allow Ann").expect("Ann may send");
      assertThat(send(ann, withSecret)).contains("E_PERM", "to use the secret");
      wizard.send("@http allow Ann with WEATHER").expect("Ann may send");
      assertThat(send(ann, withSecret)).contains("\"ok\"");
      assertThat(listed.heard("/ann")).hasSize(1);

      ann.send("; while (1) " + code("http_request(['url' => 'LISTED/']);") + " endwhile");
      ann.expect("E_QUOTA: a caller can send 120 requests a minute");
    }
  }

  @Test
  void aSecretReachesItsHostAndNothingThatTheWorldKeeps() throws IOException {
    listed.on("/echo", reply(200, "you sent " + TOKEN, "X-Token", TOKEN));
    assertThat(send("'url' => 'LISTED/echo', 'headers' => " + BEARER))
        .contains("you sent [secret]")
        .doesNotContain(TOKEN);
    assertThat(listed.heard("/echo").get(0).headers().getFirst("Authorization"))
        .isEqualTo("Bearer " + TOKEN);
    for (Path file : filesIn(data, ".*\\.(jsonl|log)")) {
      assertThat(Files.readString(file)).doesNotContain(TOKEN, HOOK_TOKEN);
    }
  }

  @Test
  void aMistakeInTheSecretsNamesItsLineAndQuotesNothing(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("permafrost.secrets"), "a = b\n" + TOKEN);
    assertThatThrownBy(() -> SecretsFile.read(folder))
        .hasMessageContaining("permafrost.secrets:2: expected NAME = VALUE")
        .hasMessageNotContaining(TOKEN);
  }

  /**
   * The copy is what a kill would leave: the wait is in the journal, and the request has not left.
   */
  @Test
  void aKillBetweenTheCommitAndTheRequestGivesAnErrorAndSendsNothing(@TempDir Path copy)
      throws IOException {
    String request = "http_request(['url' => 'LISTED/once']);";
    String task =
        "setvar(#0, 'fate', 'waits'); try %s catch e (any) setvar(#0, 'fate', toliteral(e)); endtry";
    wizard.eval("0");
    DISK.syncMayEnd = new CompletableFuture<>();
    try {
      wizard.send("; " + code(task.formatted(request)));
      await().until(() -> "waits".equals(Store.read(data).system().get("fate")));
      for (Path file : filesIn(data, "(snapshot|journal)-.*")) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
      try (InProcess restarted = new InProcess(copy, Disk.LOCAL, options());
          TelnetClient again = restarted.open().logIn(server.wizardLogin())) {
        await().until(() -> again.eval("$fate").equals("\"E_TERM\""));
      }
      assertThat(listed.heard("/once")).isEmpty();
    } finally {
      DISK.syncMayEnd.complete(null);
    }
    wizard.expect("=> ");
    assertThat(listed.heard("/once")).hasSize(1);
  }

  @Test
  void theManualsWebhookWorksForAnyPlayer() throws IOException {
    HttpPage.install(HttpPage.example("$gong"), data, wizard);
    wizard.eval("force_move($gong, $start_room)");
    try (TelnetClient bob = server.open().logIn("create Bob secret-pass-1")) {
      bob.send("strike gong").expect("Discord hears it.");
    }
    assertThat(listed.heard("/gong/" + HOOK_TOKEN))
        .extracting(Heard::body)
        .containsExactly(
            "{\"content\":\"Bob strikes the gong.\",\"allowed_mentions\":{\"parse\":[]}}");
  }

  @Test
  void aDiscordBridgeRepeatsOnlyWhatWasRefusedAndStopsWhenTheWebhookIsGone() {
    List<Integer> statuses = List.of(429, 204, 204, 404);
    AtomicInteger posts = new AtomicInteger();
    listed.on(
        "/busy",
        exchange ->
            reply(statuses.get(posts.getAndIncrement()), "", "Retry-After", "0.05")
                .handle(exchange));
    bridge("news", "discord with busy");
    wizard.send("channel news @everyone [a](b)");
    await().until(() -> posts.get() == 2);
    wizard.send("channel news " + "*".repeat(3000));
    await().until(() -> posts.get() == 3);
    wizard.send("channel news anyone?");
    await().until(() -> wizard.eval("$chat_bridge.of(\"news\").summary()").contains("stopped"));

    List<Heard> heard = listed.heard("/busy");
    String first = "wizard: @\u200beveryone \\[a](b)";
    assertThat(heard.subList(0, 2)).allMatch(post -> field(post, "content").equals(first));
    assertThat(heard).allMatch(post -> post.body().contains("\"allowed_mentions\":{\"parse\":[]}"));
    assertThat(field(heard.get(2), "content")).hasSizeBetween(1000, 2000);
  }

  @Test
  void aSlackBridgeWaitsAsLongAsItIsToldAndMentionsNobody() {
    listed.on("/slack", reply(429, "", "Retry-After", "600"));
    bridge("ops", "slack with slack");
    wizard.send("channel ops <!everyone> & co");
    String wake = "tasks($chat_bridge.of(\"ops\"))";
    await().until(() -> wizard.eval(wake).contains("sleep"));
    assertThat(wizard.eval(wake + "[1][\"wake\"] - time() > 500")).isEqualTo("1");
    assertThat(listed.heard("/slack"))
        .extracting(Heard::body)
        .containsExactly("{\"mrkdwn\":false,\"text\":\"wizard: &lt;!everyone&gt; &amp; co\"}");
  }

  private static void bridge(String channel, String destination) {
    wizard.send("channel join " + channel, "@bridge " + channel + " to " + destination);
    wizard.eval(code("setvar($chat_bridge.of('" + channel + "'), 'seconds_between', 0.0)"));
  }

  private static String field(Heard post, String name) {
    return ((CoolMap) Json.parse(post.body())).get(name).toString();
  }

  private static String send(String parts) {
    return send(wizard, parts);
  }

  /** The reply to a request with these parts, or its error and message. */
  private static String send(TelnetClient caller, String parts) {
    String attempt =
        "try return http_request([%s]); catch e, m (any) return toliteral(e) + ': ' + m; endtry";
    return caller.eval(code(attempt.formatted(parts)));
  }

  /** COOL, from text with single quotes and with words in capitals for the web servers. */
  private static String code(String text) {
    return text.replace('\'', '"')
        .replace("LISTED", listed.url(""))
        .replace("SECOND", alsoListed.url(""))
        .replace("OUTSIDE", unlisted.url(""))
        .replace("NAMED", "http://localhost:" + listed.port());
  }

  private static List<Path> filesIn(Path folder, String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(pattern)).toList();
    }
  }
}
