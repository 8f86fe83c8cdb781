package permafrost.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.Backup;
import permafrost.store.Restoration;
import permafrost.store.disk.Disk;
import permafrost.testing.LinkedWorlds;

/**
 * Two whole servers and the real broker. {@link ProtocolTest} has what needs a clock of its own.
 */
class LinkedServersTest {
  private static final String MEMBERS =
      """
      public list notes = {};
      method note(x)
        notes = listappend(notes, x);
      endmethod
      method fail
        return 1 / 0;
      endmethod
      method slow
        return wait_event("go");
      endmethod
      method go
        return signal("go", "late");
      endmethod
      protected method secret
        return "told";
      endmethod
      """;

  @TempDir static Path folder;
  private static LinkedWorlds worlds;
  private static LinkedWorlds.World east;
  private static LinkedWorlds.World west;

  @BeforeAll
  static void link() {
    worlds = new LinkedWorlds(folder, "east", "west");
    east = worlds.start("east", List.of("west"), "--web-port=0");
    west = worlds.start("west", List.of("east"));
    east.program("#0", MEMBERS);
    west.program("#0", MEMBERS);
  }

  @AfterAll
  static void stop() {
    if (worlds != null) {
      worlds.close();
    }
  }

  @BeforeEach
  void forgetNotes() {
    awaitUp();
    east.eval("setvar(#0, \"notes\", {})");
    west.eval("setvar(#0, \"notes\", {})");
  }

  private static void awaitUp() {
    east.awaitLink("west", "up");
    west.awaitLink("east", "up");
  }

  @Test
  void aTracebackSpansBothWorldsAndShowsNoSourceOfTheOther() {
    String traceback = east.wizard().send("; #0@west.fail()").expect("#0@west.fail()");
    assertThat(traceback)
        .contains("E_DIV: Division by zero\n  in [west] #0.fail, line 2\n  from eval")
        .doesNotContain("1 / 0");
  }

  @Test
  void aRemoteWizardControlsOnlyWhatATeamOfHersOwns() {
    String her = east.eval("player") + "@east";
    String vault = west.eval("create({})");
    west.program(vault, "protected method open return \"opened\"; endmethod");
    west.wizard().send("@team create trade", "@chown " + vault + " to trade").expect("belongs to");
    String open = "ignore E_PERM; return " + vault + "@west.open();";
    assertThat(east.eval(open)).isEqualTo("E_PERM");

    west.wizard().send("@team add trade " + her).expect(her + " is now on the team trade.");
    west.wizard().send("@team trade").expect(": " + her + ".");
    assertThat(east.eval(open)).isEqualTo("\"opened\"");
    assertThat(east.eval("ignore E_PERM; return #0@west.secret();")).isEqualTo("E_PERM");

    west.wizard().send("@team remove trade " + her).expect("off the team trade.");
    assertThat(east.eval(open)).isEqualTo("E_PERM");
  }

  @Test
  void postsWaitForAWorldAndABrokerThatAreDown() {
    west.stop();
    east.awaitLink("west", "down");
    east.eval("post(#0@west, \"note\", #0); post(#0@west, \"note\", #5@north);");
    east.wizard().send("@links").expect("This world is east.\nwest: down; 2 waiting");
    worlds.broker().close();
    east.stop();
    east.start();
    west.start();
    worlds.broker().start();
    west.awaitValue("#0.notes", "{#0@east, #5@north}");
    east.awaitValue("link_info(\"west\")[\"backlog\"]", "0");
  }

  @Test
  void aCallIsAnsweredThoughBothWorldsRestartWhileItWaits() {
    east.eval("at (0) #0.note(#0@west.slow()); endat return 1;");
    west.awaitValue("world_stats()[\"tasks\"]", "1");
    east.stop();
    west.stop();
    west.start().eval("#0.go()");
    east.start().awaitValue("#0.notes", "{\"late\"}");
  }

  @Test
  void aRestoredWorldIsHeldUntilAWizardAcceptsAndThenNothingRunsTwice() {
    west.stop();
    east.eval("post(#0@west, \"note\", \"before\")");
    Instant past = Instant.now();
    west.start().awaitValue("#0.notes", "{\"before\"}");
    east.eval("post(#0@west, \"note\", \"forgotten\")");
    west.eval("post(#0@east, \"note\", \"lost\")");
    east.awaitValue("#0.notes", "{\"lost\"}");
    west.awaitValue("{lengthof(#0.notes), link_info(\"east\")[\"backlog\"]}", "{2, 0}");
    east.stop();
    west.eval("post(#0@east, \"note\", \"waiting\")");

    Restoration.perform(east.data(), past, Disk.LOCAL);
    east.start().eval("post(#0@west, \"note\", \"after\")");
    east.awaitLink("west", "forked");
    west.wizard().send("@links").expect("east: forked; 1 waiting");
    west.wizard().expect("It is held, since east was restored or copied");
    assertThat(east.eval("#0.notes")).isEqualTo("{}");
    assertThat(west.eval("lengthof(#0.notes)")).isEqualTo("2");

    west.wizard().send("@links accept east").expect("The link goes on");
    west.awaitValue("#0.notes", "{\"before\", \"forgotten\", \"after\"}");
    east.awaitValue("#0.notes", "{\"waiting\"}");
  }

  @Test
  void aRunningCopyIsAForkAndIsGivenNoMessage() {
    Path copy = folder.resolve("copy");
    Backup.make(east.data(), copy, Disk.LOCAL);
    LinkedWorlds.World twin = east.in(copy).start();
    west.awaitLink("east", "forked");
    west.eval("post(#0@east, \"note\", \"for one\")");
    twin.awaitLink("west", "forked");
    assertThat(twin.eval("#0.notes")).isEqualTo("{}");
    twin.stop();

    east.awaitLink("west", "forked");
    assertThat(east.eval("accept_fork(\"west\")")).isEqualTo("1");
    east.awaitValue("#0.notes", "{\"for one\"}");
  }

  @Test
  void eachLinkHasMetrics() {
    URI metrics = URI.create(east.server().announced("The web client") + "/metrics");
    await()
        .untilAsserted(
            () -> {
              try (InputStream page = metrics.toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8))
                    .contains("permafrost_link_up{peer=\"west\"} 1.0")
                    .contains("permafrost_link_backlog{peer=\"west\"} 0.0");
              }
            });
  }
}
