package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;

/** The browser client in a world that answers none of its requests. */
@ExtendWith(Chromium.Resolver.class)
class BrowserOwnWorldIT {
  @Test
  void theMapIsLeftOutUntilTheWorldSendsARoom(Chromium browser, @TempDir Path data) {
    String watch = "--watch=" + Path.of("db/minimal").toAbsolutePath();
    try (ServerProcess server =
            ServerProcess.serve(data, "--web-port=0", "--default-role=programmer", watch);
        Page page = browser.open(server).logIn("create Ann")) {
      page.enter("north");
      page.awaitGameText("Frost lies on the beds.");
      soon().until(() -> !page.find("#around").isDisplayed());
      assertThat(page.find("#view-code").isDisplayed()).isFalse();

      page.enter("; send_gmcp(\"Room.Info\", [\"num\" => 1, \"name\" => \"Shed\"])");
      page.awaitText("#room-name", "Shed");
    }
  }
}
