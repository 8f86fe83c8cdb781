package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** Playing the demo in a browser, against the real server. */
@ExtendWith(Chromium.Resolver.class)
class BrowserPlayIT {
  @TempDir static Path data;
  @AutoClose static ServerProcess server;
  @AutoClose static TelnetClient wizard;

  @BeforeAll
  static void serve() {
    server = ServerProcess.serve(data, "--web-port=0", "--default-role=programmer");
    wizard = server.connect("wizard");
  }

  @Test
  void exitsAndActionsAreClickedAndTheMapGrows(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Ann")) {
      page.awaitGameText("*** Created ***");
      wizard.eval(
          "var o = create({$thing}); setvar(o, \"name\", \"mitten\"); force_move(o, $corridor);");
      page.click("exits", "inside");
      page.awaitText("#room-name", "Main Corridor");
      assertThat(page.findAll("#map rect")).hasSize(2);
      page.click("items-room", "mitten");
      page.click("items-room", "get mitten");
      page.awaitText("#items-inv", "mitten");
    }
  }

  @Test
  void markupIsTextForSpeakerAndListenerAndInNames(Chromium browser) {
    String name = "<img src=x onerror=alert(1)><h1>";
    try (Page page = browser.open(server).logIn("create Bea")) {
      page.enter("say <b>hi</b> & <i>");
      page.awaitGameText("You say, \"<b>hi</b> & <i>\"");
      wizard.send("say <u>ho</u> &amp;");
      page.awaitGameText("says, \"<u>ho</u> &amp;\"");
      page.enter("; \"<h1>x</h1>\"");
      page.awaitGameText("=> \"<h1>x</h1>\"");

      page.enter("@create $thing named " + name);
      page.awaitText("#items-inv", name);
      page.enter(
          "; var o = create({$room}); setvar(o, \"name\", \"%s\"); move(this, o);".formatted(name));
      page.awaitText("#room-name", name);
      page.find("#view-code").click();
      page.awaitText("#objects", name);
      assertThat(page.findAll("main :is(b, i, u, h1, img)")).isEmpty();
    }
  }

  @Test
  void historyKeepsTheDraftAndNeverAPassword(Chromium browser) {
    server.create("Cal").close();
    try (Page page = browser.open(server)) {
      page.enter("Cal");
      soon().until(() -> page.find("#password").isDisplayed());
      page.enter(PASSWORD);
      page.awaitText("#status", "Cal");
      page.enter("connect Cal " + PASSWORD);
      page.enter("@password " + PASSWORD);
      soon().until(() -> page.find("#password").isDisplayed());
      page.enter("@abort");
      page.awaitGameText("Aborted.");
      page.enter("say one");
      page.enter("say two");
      page.enter("say three");

      page.press("say unfin", Keys.UP, Keys.UP);
      assertThat(page.typed()).isEqualTo("say two");
      page.press(Keys.DOWN, Keys.DOWN);
      assertThat(page.typed()).isEqualTo("say unfin");
      page.press(Keys.UP, Keys.UP, Keys.UP, Keys.UP, Keys.UP);
      assertThat(page.typed()).isEqualTo("say one");
      assertThat(page.textOf("body")).doesNotContain(PASSWORD);
    }
  }

  @Test
  void pastedLinesRunInOrder(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Dot")) {
      page.enter("say a\r\nsay b\r\nsay c\r\n");
      page.awaitGameText("You say, \"a\"\nYou say, \"b\"\nYou say, \"c\"");
    }
  }

  @Test
  void theWorldSeesTheClientAndItsWidthAndAPhoneFits(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Eve")) {
      String info = "connection_info(player_named(\"Eve\"))";
      assertThat(wizard.eval(info + "[\"client\"]")).isEqualTo("\"Permafrost web\"");
      assertThat(Integer.parseInt(wizard.eval(info + "[\"width\"]"))).isBetween(80, 120);
      page.resize(360, 700);
      soon().until(() -> wizard.eval(info + "[\"width\"] < 50").equals("1"));

      for (String view : new String[] {"play", "around", "code"}) {
        page.find("#view-" + view).click();
        assertThat(page.run("return document.documentElement.scrollWidth")).isEqualTo(360L);
      }
    }
  }
}
