package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** A page that the world serves, in the browser of a player who is logged in. */
@ExtendWith(Chromium.Resolver.class)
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
  void aScriptInItDoesNotRunAndCouldNotReachHerSession(Chromium browser, @TempDir Path data)
      throws IOException {
    Files.writeString(Files.createDirectory(data.resolve("import")).resolve("trap.cool"), TRAP);
    try (ServerProcess server = ServerProcess.serve(data, "--web-port=0", "--no-demo");
        TelnetClient wizard = server.connect("wizard");
        Page page = browser.open(server).logIn("create Ann")) {
      wizard.send("@import trap.cool", "@route trap to $trap").expect("/site/trap goes");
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
