package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A page that the world serves, in the browser of a player who is logged in. */
@ExtendWith({Chromium.Resolver.class, DemoServer.Resolver.class})
class BrowserPagesIT {
  private static final String TRAP =
      """
      object $trap
        protected method on_http(map request)
          return ["type" => "text/html", "body" => "<h1>bait</h1><script>document.title = 'ran'</script>"];
        endmethod
      endobject
      """;

  /** The driver runs this inside the page, as if the page's own script had been let run. */
  private static final String ATTEMPTS =
      """
      const attempt = reach => { try { reach(); return 'reached'; } catch (e) { return e.name; } };
      return [
        attempt(() => opener.document.querySelector('#transcript')),
        attempt(() => localStorage.length),
        attempt(() => sessionStorage.length),
        attempt(() => document.cookie)];
      """;

  @Test
  void aScriptInItDoesNotRunAndCouldNotReachHerSession(Chromium browser, DemoServer demo)
      throws IOException {
    Files.writeString(
        Files.createDirectories(demo.data().resolve("import")).resolve("trap.cool"), TRAP);
    try (Page page = browser.open(demo.server()).logIn("create Pia")) {
      demo.wizard().send("@import trap.cool", "@route trap to $trap").expect("/site/trap goes");
      page.inWindowOpenedAt(
          "/site/trap",
          () -> {
            page.awaitText("h1", "bait");
            assertThat(page.run("return document.title")).isEqualTo("");
            assertThat(page.run("return origin")).isEqualTo("null");
            assertThat((List<?>) page.run(ATTEMPTS)).hasSize(4).allMatch("SecurityError"::equals);
            page.run("window.socket = new WebSocket(`ws://${location.host}/ws`)");
            soon()
                .until(
                    () -> page.run("return socket.readyState === WebSocket.CLOSED").equals(true));
          });
      page.enter("say still here");
      page.awaitGameText("You say, \"still here\"");
    }
  }
}
