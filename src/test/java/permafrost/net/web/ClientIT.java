package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.net.web.WebClient.soon;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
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

    page.find("#map .next").click();
    soon().until(() -> server.inputs().contains(new Input.Line("go nw")));
  }

  @Test
  void aButtonCanSendOnlyTheOneLineThatItShows() {
    arrive(1, "Yard", "{\"north\\n@destroy me\": 2}");
    page.awaitText("#exits", "north @destroy me");
    page.find("#exits button").click();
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
    page.find("#latest").click();
    soon().until(() -> scrollTop() > reading);
  }

  @Test
  void itComesBackAfterARestartWithTheDraftKept() {
    page.paste("say half");
    server.send(new Output.Close(true));
    page.awaitGameText("The connection was lost.");
    soon().until(() -> Collections.frequency(server.inputs(), Input.Signal.OPENED) == 2);
    assertThat(page.typed()).isEqualTo("say half");
  }

  @Test
  void afterQuittingItWaitsToBeAsked() {
    server.send(new Output.Close(false));
    page.awaitText("#status", "Disconnected");
    page.press(Keys.ENTER);
    page.awaitText("#status", "Connected");
  }

  @Test
  void aTextSentForEditingGoesBackWithItsDotsDoubled() {
    server.send(new Output.Gmcp("Char.Name", "{}"), new Output.Editor("note", "@write", "old\n"));
    page.awaitText("#editor", "old");
    page.pressControl("a");
    page.paste(".\nnew\n");
    page.pressControl("s");
    soon().until(() -> server.inputs().contains(new Input.Line(".")));
    assertThat(server.inputs())
        .filteredOn(Input.Line.class::isInstance)
        .map(input -> ((Input.Line) input).text())
        .containsExactly("@write", "..", "new", ".");
  }

  @Test
  void textThatARefreshCausedStartsNoOther() {
    var ping = new Input.Gmcp("Core.Ping", "");
    server.send(new Output.Gmcp("Char.Name", "{}"), new Output.Text("Welcome.\n"));
    soon().until(() -> server.inputs().contains(ping));
    page.run("window.timers = 0; window.setTimeout = () => ++window.timers;");

    server.send(new Output.Text("A traceback.\n"), new Output.Gmcp("Core.Ping", ""));
    page.awaitGameText("A traceback.");
    assertThat(page.run("return timers")).isEqualTo(0L);
    server.send(new Output.Text("Bob drops a bell.\n"));
    soon().until(() -> page.run("return timers").equals(1L));
  }

  private void arrive(int room, String name, String exits) {
    String info = "{\"num\": %d, \"name\": \"%s\", \"exits\": %s}".formatted(room, name, exits);
    server.send(new Output.Gmcp("Room.Info", info));
  }

  private long scrollTop() {
    return (Long) page.run("return Math.round(document.getElementById('transcript').scrollTop)");
  }
}
