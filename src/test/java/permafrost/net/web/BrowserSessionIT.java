package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.testing.ServerProcess.PASSWORD;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import permafrost.testing.TelnetClient;

/** Coming in by the forms, staying in, and leaving nothing behind. */
@ExtendWith({Chromium.Resolver.class, DemoServer.Resolver.class})
class BrowserSessionIT {
  private static final String TOKEN =
      "return JSON.parse(Object.values(sessionStorage).find((item) => item.includes('token'))).token";

  private final Chromium browser;
  private final DemoServer demo;

  BrowserSessionIT(Chromium browser, DemoServer demo) {
    this.browser = browser;
    this.demo = demo;
  }

  @Test
  void aReloadAndACrashKeepHerInWithHerTextMapAndDraft() {
    try (Page page = open().logIn("create Hal")) {
      page.click("exits", "inside");
      page.awaitText("#room-name", "Main Corridor");
      page.paste("say half");
      page.reload();
      assertThat(page.textOf("#transcript")).contains("*** Created ***", "go inside");
      assertThat(page.findAll("#map rect")).hasSize(2);
      assertThat(page.typed()).isEqualTo("say half");
      assertThat(demo.server().output()).doesNotContain((String) page.run(TOKEN));

      demo.crashAndRestart();
      page.awaitGameText("The connection was lost.");
      page.press(Keys.ENTER); // Spares the wait for the next attempt.
      page.awaitLogin();
      page.press(Keys.ENTER);
      page.awaitGameText("You say, \"half\"");
    }
  }

  @Test
  void afterQuitTheNextAccountFindsNothingOfHers() {
    try (Page page = open().logIn("create Ida")) {
      page.enter("page Ida a private word");
      page.click("exits", "inside");
      page.awaitText("#room-name", "Main Corridor");
      page.enter("@edit me.secret_plan");
      page.awaitText("#editor", "secret_plan");
      page.paste("// unsaved");
      page.find("#command").sendKeys("quit", Keys.ENTER);
      page.await("[data-screen=login]");
      assertThat(page.stored()).isEqualTo("[{},{}]");

      page.logIn("create Jon").press(Keys.UP);
      assertThat(page.typed()).isEmpty();
      assertThat(page.findAll("#map rect")).hasSize(1);
      assertThat((String) page.run("return document.body.textContent"))
          .doesNotContain("private word", "secret_plan", "unsaved");
    }
  }

  @Test
  void herNewPasswordKeepsHerInAndABanPutsHerOut() {
    try (Page page = open().logIn("create Kay")) {
      Object oldToken = page.run(TOKEN);
      page.enter("@password");
      page.awaitText("#prompt", "Old password");
      page.enter(PASSWORD);
      page.enter("another secret");
      page.enter("another secret");
      page.awaitGameText("Password changed.");
      page.reload();
      assertThat(page.run(TOKEN)).isNotEqualTo(oldToken);
      page.enter("; send_gmcp(\"web.session.Open\", [])");
      page.awaitGameText("only the server sends");

      demo.wizard().eval("ban(player_named(\"Kay\"), \"spam\")");
      page.awaitText("#login-message", "You are banned: spam");
      assertThat(page.stored()).isEqualTo("[{},{}]");
    }
  }

  @Test
  void aSecondTabOrTelnetTakesHerPlaceUntilSheAsksForItBack() {
    try (Page page = open()) {
      page.run("document.querySelector('#sign-up [name=remember]').checked = true");
      page.logIn("create Lee");
      try (TelnetClient telnet = demo.server().connect("Lee")) {
        page.awaitText("#status", "Playing elsewhere");
        page.click("#reconnect");
        telnet.expect("You have connected from somewhere else");
      }
      page.inWindowOpenedAt(
          "/",
          () -> {
            page.awaitLogin();
            page.click("#log-out");
            page.awaitText("#login-message", "You have logged out.");
          });
      page.await("[data-screen=login]");
      assertThat(page.stored()).isEqualTo("[{},{}]");
    }
  }

  @Test
  void theFormsWorkByKeyboardAndSayWhatIsWrong() {
    try (Page page = open()) {
      page.press("Nobody", Keys.TAB, PASSWORD, Keys.ENTER);
      page.awaitText("#login-message", "do not match");
      page.assertAccessible();

      page.find("[value=sign-up]").sendKeys(Keys.ENTER);
      page.press("Anna Maria", Keys.TAB, "two words", Keys.TAB, "two wards", Keys.ENTER);
      page.awaitText("#login-message", "The passwords differ.");
      page.press("two words", Keys.ENTER);
      page.awaitText("#login-message", "A name");
      page.assertAccessible();
      page.submit("sign-up", "Anna-Maria", "two words");
      page.awaitText("#status", "Anna-Maria");
    }
  }

  @Test
  void anInvitationAndTheWorldsQuestionsAreAskedInTheForm() {
    TelnetClient wizard = demo.wizard();
    String rules =
        wizard.eval(
            """
            var o = create({$root}); \
            compile(o, "next_question", "return args[2] ? 0 : {\\"people\\", \\"Elf or dwarf?\\"};"); \
            compile(o, "on_newcomer", "return \\"A young \\" + args[2][\\"people\\"];"); \
            return o;""");
    wizard.send("@rules add " + rules, "@registration invite");
    wizard.eval("invite(\"Moe\", \"let-me-in\")");
    try (Page page = open()) {
      page.await("#invitation[required]");
      page.click("login-choices", "New player");
      page.press("let-me-i");
      page.submit("sign-up", "Moe", PASSWORD);
      page.awaitText("#login-message", "no such invitation");

      page.find("#invitation").sendKeys("n", Keys.ENTER);
      page.awaitText("#question", "Elf or dwarf?");
      page.enter("elf");
      page.awaitGameText("A young elf");
    } finally {
      wizard.send("@rules remove " + rules, "@registration open").eval("0");
    }
  }

  @Test
  void aGuestOutlastsAReloadButNotLoggingOut() {
    demo.wizard().send("@guests on").eval("0");
    try (Page page = open()) {
      page.click("login", "Look around as a guest");
      page.awaitLogin();
      String guest = demo.wizard().eval("player_named(\"Guest1\")");
      page.reload();
      assertThat(page.textOf("#status")).isEqualTo("Guest1");

      page.click("#log-out");
      page.await("[data-screen=login]");
      assertThat(demo.wizard().eval("valid(" + guest + ")")).isEqualTo("0");
    } finally {
      demo.wizard().send("@guests off").eval("0");
    }
  }

  @Test
  void aFormThatTheServerHasHungUpOnConnectsAgain() {
    try (Page page = open()) {
      page.click("#login summary");
      page.click("login-commands", "who");
      page.awaitText("#login-message", "Connected: ");
      page.find("[name=line]").sendKeys("quit", Keys.ENTER);
      page.awaitText("#login-message", "Goodbye.");
      page.logIn("create Ned").awaitGameText("*** Created ***");
    }
  }

  private Page open() {
    return browser.open(demo.server());
  }
}
