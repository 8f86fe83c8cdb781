package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.Keys;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** Playing the demo in a browser, against the real server. */
@ExtendWith({Chromium.Resolver.class, DemoServer.Resolver.class})
class BrowserPlayIT {
  private final ServerProcess server;
  private final TelnetClient wizard;

  BrowserPlayIT(DemoServer demo) {
    server = demo.server();
    wizard = demo.wizard();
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
      page.click("#view-code");
      page.awaitText("#objects", name);
      assertThat(page.findAll("#game :is(b, i, u, h1, img)")).isEmpty();
    }
  }

  @Test
  void historyKeepsTheDraftAndNeverAPassword(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Cal")) {
      page.enter("conect cal " + PASSWORD);
      page.enter("@pasword " + PASSWORD);
      page.enter("connect Cal " + PASSWORD);
      page.enter("@password " + PASSWORD);
      soon().until(() -> page.find("#password").isDisplayed());
      page.enter("@abort");
      page.awaitGameText("Aborted.");
      page.enter("say one");
      page.enter("say two");
      page.enter("say three");
      page.awaitGameText("You say, \"three\"");
      page.reload();

      page.press("say unfin", Keys.UP, Keys.UP);
      assertThat(page.typed()).isEqualTo("say two");
      page.press(Keys.DOWN, Keys.DOWN);
      assertThat(page.typed()).isEqualTo("say unfin");
      page.press(Keys.UP, Keys.UP, Keys.UP, Keys.UP, Keys.UP);
      assertThat(page.typed()).isEqualTo("say one");
      assertThat(page.textOf("body")).doesNotContain(PASSWORD);
      assertThat(page.stored()).contains("say one").doesNotContain(PASSWORD);
    }
  }

  @Test
  void whileSheWritesALetterAClickTypesNothing(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Fay")) {
      page.enter("; echo(\"Heard \" + read())");
      page.awaitText("#entering", "taken as text");
      page.click("#map .next");
      page.enter("my own words");
      page.awaitGameText("Heard my own words");
      page.await("#entering[hidden]");
      assertThat(page.textOf("#transcript")).doesNotContain("go inside");
    }
  }

  @Test
  void doorsDetailsContentsAndVehiclesHaveButtons(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Gil")) {
      wizard.eval(
          """
          for made in ({$container, $vehicle, $character}) force_move(create({made}), $galley); endfor \
          force_move(create({$light}), match_names(contents($galley), "container")[1]); \
          force_move(player_named("Gil"), $galley);""");
      page.enter("look");
      act(page, "scenery", "oak door", "open oak door", "is locked");
      act(page, "room", "light", "get light", "Taken");
      page.click("items-room", "character");
      page.click("items-room", "ask character about…");
      assertThat(page.typed()).isEqualTo("ask character about ");
      page.assertAccessible();

      act(page, "room", "vehicle", "enter vehicle", "You get into");
      act(page, "scenery", "container", "look container", "is empty");
      act(page, "room", "vehicle", "leave", "You get out");
      page.resize(390, 844);
      page.click("#view-things");
      act(page, "inv", "light", "light light", "You light");
      page.assertAccessible();
    }
  }

  @Test
  void theNoticeTheShopAQuestAndAFightHaveButtons(Chromium browser) {
    try (Page page = browser.open(server).logIn("create Hedda")) {
      act(page, "scenery", "notice", "read notice", "TO THE RELIEF CREW");
      wizard.eval("force_move(player_named(\"Hedda\"), $tunnel_mouth)");
      page.enter("look");
      act(page, "scenery", "Rats in the Stores", "accept Rats in the Stores", "You accept");
      act(page, "room", "Solveig", "buy ice axe", "You buy an ice axe");
      act(page, "inv", "ice axe", "wield ice axe", "You wield the ice axe");
      page.click("exits", "down");
      page.click("items-room", "rat");
      page.awaitText("#items-room [open]", "kill rat 1");
      assertThat(page.textOf("#items-room [open]")).doesNotContain("talk");
    }
  }

  @Test
  void theMapPutsALowerFloorWhereAllOfItFits(Chromium browser) {
    try (Page page = browser.open(server)) {
      Object cells =
          page.run(
              """
              const rooms = [
                { num: 1, exits: { south: 2, east: 3 } },
                { num: 3, exits: { down: 4 } },
                { num: 4, exits: { west: 5 } },
              ];
              const script = document.querySelector("script[type=module]").src;
              return import(new URL("play/map-layout.js", script))
                .then(({ layOut }) => layOut(new Map(rooms.map((room) => [room.num, room])), 1))
                .then((cells) => [2, 4, 5].map((num) => `${cells.get(num).x},${cells.get(num).y}`));
              """);
      assertThat(cells).isEqualTo(List.of("0,1", "1,2", "0,2"));
    }
  }

  private static void act(Page page, String list, String thing, String command, String result) {
    page.click("items-" + list, thing);
    page.click("items-" + list, command);
    page.awaitGameText(result);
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

      for (String view : new String[] {"play", "around", "things", "code"}) {
        page.click("#view-" + view);
        page.await(view.equals("code") ? "#objects li" : "#items-scenery li");
        assertThat(page.run("return document.documentElement.scrollHeight")).isEqualTo(700L);
        assertThat(page.run("return document.documentElement.scrollWidth")).isEqualTo(360L);
      }
    }
  }
}
