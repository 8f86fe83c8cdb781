package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import permafrost.net.ConnectionLimits;
import permafrost.net.Input;
import permafrost.net.Output;

/** How the page shows what it is sent, with the test in the world's place. */
@ExtendWith(Chromium.Resolver.class)
class ClientIT {
  @AutoClose private final BarePort server = new BarePort(ConnectionLimits.DEFAULTS);
  private Page page;

  @BeforeEach
  void open(Chromium browser) throws IOException {
    page = browser.open("http://localhost:" + server.listen() + "/");
    server.send(new Output.Gmcp("Web.Session.Open", "{\"name\": \"Ann\", \"token\": \"t\"}"));
    page.awaitText("#status", "Ann");
  }

  /** Before the server closes, or the page would report the loss. */
  @AfterEach
  void closePage() {
    if (page != null) {
      page.close();
    }
  }

  @Test
  void coloursAreShownAtEveryDepthAndAPromptKeepsItsLine() {
    server.send(new Output.Text("\u001b[1;31mred\u001b[0m \u001b[38;5;196mcube "));
    server.send(new Output.Text("\u001b[48;2;1;2;3mexact\u001b[0m plain\nnext\n"));
    page.awaitGameText("red cube exact plain\nnext");
    var spans = page.findAll("#transcript span");
    assertThat(spans).hasSize(3);
    assertThat(spans.get(0).getCssValue("font-weight")).isEqualTo("700");
    assertThat(spans.get(0).getCssValue("color")).isEqualTo("rgba(242, 139, 133, 1)");
    assertThat(spans.get(1).getCssValue("color")).isEqualTo("rgba(255, 0, 0, 1)");
    assertThat(spans.get(2).getCssValue("background-color")).isEqualTo("rgba(1, 2, 3, 1)");
  }

  @Test
  void theMapPutsRoomsWhereTheirExitsSayAndNeverOnEachOther() {
    arrive(1, "Yard", "{\"north\": 2, \"door\": 3, \"hatch\": 4, \"se\": 5}");
    arrive(2, "Mast", "{\"south\": 1}");
    arrive(3, "Shed", "{\"west\": 1}");
    arrive(4, "Pit", "{}");
    arrive(5, "Dump", "{\"nw\": 1}");
    page.awaitText("#room-name", "Dump");
    Map<String, Point> rooms = new HashMap<>();
    for (WebElement room : page.findAll("#map g:has(> rect)")) {
      Point corner = room.findElement(By.tagName("rect")).getLocation();
      rooms.put(room.findElement(By.tagName("text")).getText(), corner);
    }
    assertThat(rooms.values()).hasSize(5).doesNotHaveDuplicates();
    Point yard = rooms.get("Yard");
    assertThat(rooms.get("Mast").x).isEqualTo(yard.x);
    assertThat(rooms.get("Mast").y).isLessThan(yard.y);
    assertThat(rooms.get("Shed").x).isGreaterThan(yard.x);
    assertThat(rooms.get("Shed").y).isEqualTo(yard.y);

    page.click("#map .next");
    soon().until(() -> server.inputs().contains(new Input.Line("go nw")));
  }

  @Test
  void aButtonCanSendOnlyTheOneLineThatItShows() {
    arrive(1, "Yard", "{\"north\\n@destroy me\": 2}");
    page.awaitText("#exits", "north @destroy me");
    page.click("#exits button");
    soon().until(() -> server.inputs().contains(new Input.Line("go north @destroy me")));
  }

  @Test
  void aReaderWhoHasScrolledBackIsLeftThereAndOldLinesAreDropped() {
    server.send(new Output.Text("first\n" + "line\n".repeat(5000)));
    soon().until(() -> scrollTop() > 0);
    assertThat(page.textOf("#transcript")).doesNotContain("first");
    page.press(Keys.PAGE_UP, Keys.PAGE_UP);
    soon()
        .until(
            () -> {
              server.send(new Output.Text("more\n"));
              return page.find("#latest").isDisplayed();
            });
    long reading = scrollTop();
    page.click("#latest");
    soon().until(() -> scrollTop() > reading);
  }

  @Test
  void itComesBackAfterARestartWithTheDraftKept() {
    page.paste("say half");
    server.send(new Output.Close(true));
    page.awaitGameText("The connection was lost.");
    soon().until(() -> Collections.frequency(server.inputs(), Input.Signal.OPENED) == 2);
    page.press(Keys.ENTER);

    // The new socket is not logged in, so a line sent on it would be taken for a name.
    assertThat(page.textOf("#status")).isEqualTo("Reconnecting…");
    assertThat(page.typed()).isEqualTo("say half");
    assertThat(server.inputs()).noneMatch(Input.Line.class::isInstance);
  }

  @Test
  void afterQuittingItWaitsToBeAsked() {
    server.send(new Output.Close(false));
    page.awaitText("#status", "Disconnected");
    page.press(Keys.ENTER);
    soon().until(() -> Collections.frequency(server.inputs(), Input.Signal.OPENED) == 2);
  }

  @Test
  void aTextSentForEditingGoesBackWithItsDotsDoubled() {
    server.send(new Output.Editor("note", "@write", "old\n"));
    page.awaitText("#editor", "old");
    page.pressControl("a");
    page.paste(".\nnew\n");
    page.pressControl("s");
    soon().until(() -> server.inputs().contains(new Input.Line(".")));
    assertThat(typedLines()).containsExactly("@write", "..", "new", ".");
  }

  @Test
  void textThatARefreshCausedStartsNoOther() {
    var ping = new Input.Gmcp("Core.Ping", "");
    soon().until(() -> server.inputs().contains(ping));
    page.run("window.timers = 0; window.setTimeout = (_, ms) => ms === 250 && ++window.timers;");

    server.send(new Output.Text("A traceback.\n"), new Output.Gmcp("Core.Ping", ""));
    page.awaitGameText("A traceback.");
    assertThat(page.run("return timers")).isEqualTo(0L);
    server.send(new Output.Text("Bob drops a bell.\n"));
    soon().until(() -> page.run("return timers").equals(1L));
  }

  @Test
  void aSilentConnectionIsGivenUpAndItsCommandsAreMarked() {
    page.enter("say arrived");
    page.await(".typed:not(.unconfirmed)");
    page.run(
        """
        WebSocket.prototype.send = () => {};
        const later = setTimeout;
        window.setTimeout = (action, ms) => later(action, ms / 50);
        """);
    page.enter("say lost");

    page.awaitText(".typed.lost", "say lost");
    assertThat(page.findAll(".typed.lost")).hasSize(1);
    assertThat(page.findAll("#status.online")).isEmpty();
    soon().until(() -> Collections.frequency(server.inputs(), Input.Signal.OPENED) >= 2);
  }

  @Test
  void vitalsAreGaugesAndThePromptIsInTheBox() {
    server.send(
        new Output.Gmcp(
            "Char.Vitals", "{\"hp\": 9, \"maxhp\": \"10\", \"level\": 2, \"string\": \"H:9\"}"),
        new Output.Gmcp("Char.Vitals", "{\"hp\": 4}"),
        new Output.Prompt("HP 4> "));
    page.awaitText("#prompt", "HP 4>");
    assertThat(page.textOf("#gauges")).isEqualToIgnoringWhitespace("HP 4/10 LEVEL 2");
    assertThat(page.run("return document.querySelector('meter').value")).isEqualTo(4L);
    assertThat(page.textOf("#transcript")).isEmpty();
    page.enter("look");
    page.awaitGameText("HP 4> look");
  }

  @Test
  void aHiddenTabIsMarkedUntilItIsLookedAt() {
    String setHidden =
        """
        Object.defineProperty(document, "hidden", { value: arguments[0], configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        """;
    page.run(setHidden, true);
    server.send(new Output.Text("The wind howls.\n"));
    page.awaitText("title", "● Ann");
    server.send(new Output.Text("Bob pages, \"Hello?\"\n"));
    page.awaitText("title", "(1) Ann");
    page.run(setHidden, false);
    assertThat(page.textOf("title")).isEqualTo("Ann · Permafrost");
  }

  @Test
  void aDoubleClickWalksOnceAndEnterDoesNotWalkBack() {
    arrive(1, "Yard", "{\"north\": 2}");
    page.awaitText("#exits", "north");
    page.actions().doubleClick(page.find("#exits button")).perform();
    arrive(2, "Mast", "{\"south\": 1}");
    page.awaitText("#exits", "south");
    page.press(Keys.ENTER);
    page.find("#exits button").sendKeys(Keys.ENTER);
    page.press(Keys.ENTER, "done", Keys.ENTER);

    soon().until(() -> typedLines().contains("done"));
    assertThat(typedLines()).containsExactly("go north", "", "go south", "", "done");
  }

  @Test
  void theMapIsDraggedZoomedAndShownWhole() {
    for (int room = 1; room <= 14; room++) {
      arrive(room, "Room " + room, "{\"east\": %d}".formatted(room + 1));
    }
    page.awaitText("#room-name", "Room 14");
    assertThat(roomsInSight()).isLessThan(14);
    WebElement here = page.find("#map .here rect");
    Rectangle before = here.getRect();

    page.actions().dragAndDropBy(page.find("#map .next"), -60, 0).perform();
    assertThat(here.getRect().x).isEqualTo(before.x - 60);
    page.find("#map").sendKeys(Keys.LEFT);
    assertThat(here.getRect().x).isEqualTo(before.x - 10);
    page.actions().scrollFromOrigin(ScrollOrigin.fromElement(here), 0, -200).perform();
    soon().until(() -> here.getRect().width > before.width);
    page.click("#map-all");
    assertThat(roomsInSight()).isEqualTo(14);
    assertThat(typedLines()).isEmpty();
  }

  @Test
  void onAPhoneTheBoxGrowsTheExitsWrapAndTheTextHasRoom() {
    page.resize(390, 844);
    arrive(
        1,
        "Yard",
        "{\"north\": 2, \"southeast\": 3, \"southwest\": 4, \"inside\": 5, \"down\": 6}");
    page.awaitText("#exits", "down");
    page.paste("say " + "a line that wraps ".repeat(5));
    String overflows =
        """
        const box = document.getElementById(arguments[0]);
        return box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1;
        """;
    assertThat(page.run(overflows, "command")).isEqualTo(false);
    assertThat(page.run(overflows, "exits")).isEqualTo(false);

    page.press(Keys.ENTER);
    page.resize(844, 390);
    for (String view : List.of("play", "around", "things")) {
      page.click("#view-" + view);
      assertThat(page.find("#transcript").getSize().height).isGreaterThan(200);
    }
  }

  @Test
  void aTapWalksWithoutRaisingTheKeyboardAndAPinchZooms() {
    arrive(1, "Yard", "{\"north\": 2}");
    page.awaitText("#exits", "north");
    Point exit = page.find("#exits button").getLocation().moveBy(10, 10);
    Rectangle room = page.find("#map rect").getRect();
    Point middle = room.getPoint();

    page.touch("touchStart", exit).touch("touchEnd");
    soon().until(() -> typedLines().contains("go north"));
    page.touch("touchStart", middle, middle.moveBy(40, 0));
    page.touch("touchMove", middle, middle.moveBy(80, 0)).touch("touchEnd");
    soon().until(() -> page.find("#map rect").getRect().width > 1.5 * room.width);
    assertThat(page.findAll("#command:focus")).isEmpty();
  }

  private long roomsInSight() {
    return (Long)
        page.run(
            """
            const frame = document.getElementById("map").getBoundingClientRect();
            const rooms = [...document.querySelectorAll("#map rect")];
            return rooms.filter((room) => room.getBoundingClientRect().left > frame.left).length;
            """);
  }

  private List<String> typedLines() {
    return server.inputs().stream()
        .filter(Input.Line.class::isInstance)
        .map(input -> ((Input.Line) input).text())
        .toList();
  }

  private void arrive(int room, String name, String exits) {
    String info = "{\"num\": %d, \"name\": \"%s\", \"exits\": %s}".formatted(room, name, exits);
    server.send(new Output.Gmcp("Room.Info", info));
  }

  private long scrollTop() {
    return (Long) page.run("return Math.round(document.getElementById('transcript').scrollTop)");
  }
}
