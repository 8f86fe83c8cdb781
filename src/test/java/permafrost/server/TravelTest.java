package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.Cli;
import permafrost.testing.LinkedWorlds;
import permafrost.testing.TelnetClient;
import permafrost.testing.ThreeWorlds;

/** Players who walk between whole servers, through a real broker. */
class TravelTest {
  @TempDir static Path folder;
  private static ThreeWorlds worlds;

  @BeforeAll
  static void start() {
    worlds = new ThreeWorlds(folder);
  }

  @AfterAll
  static void stop() {
    if (worlds != null) {
      worlds.close();
    }
  }

  private static TelnetClient create(String name) {
    TelnetClient player = worlds.east.server().open().logIn("create " + name + " " + PASSWORD);
    player.expect("Exits:");
    return player;
  }

  private static TelnetClient visitor(String name) {
    TelnetClient player = create(name);
    player.send("west").expect("West Hall");
    return player;
  }

  private static String whereIs(LinkedWorlds.World world, String name) {
    return world.eval("name_of(location(player_named(\"" + name + "\")))");
  }

  @Test
  void linesTypedAheadRunInTheWorldThatSheHasReached() {
    try (TelnetClient ann = create("Ann")) {
      ann.send("west", "say one", "north", "say two", "east", "say three");
      assertThat(ann.expect("You say, \"three\""))
          .containsSubsequence("now in west", "West Hall", "\"one\"", "now in north", "North Hall")
          .containsSubsequence("\"two\"", "back in east", "East Hall");
      assertThat(worlds.west.wizard().expect("Ann@east goes north."))
          .containsSubsequence("Ann@east arrives from another world.", "Ann@east says, \"one\"")
          .doesNotContain("two");
      worlds.north.wizard().expect("Ann@east says, \"two\"");
      worlds.east.wizard().expect("Ann says, \"three\"");
    }
  }

  @Test
  void herBodyIsInOneWorldAtATimeAndWestKeepsHers() {
    try (TelnetClient bea = visitor("Bea")) {
      assertThat(whereIs(worlds.east, "Bea")).isEqualTo("\"\"");
      assertThat(worlds.east.eval("visiting(player_named(\"Bea\"))")).isEqualTo("\"west\"");
      bea.send("@describe me as Dusty.", "home").expect("East Hall");
      worlds.west.awaitValue("location(player_named(\"Bea@east\"))", "#-1");
      bea.send("west", "look me").expect("Dusty.");
    }
    worlds.west.awaitValue("location(player_named(\"Bea@east\"))", "#-1");
    assertThat(whereIs(worlds.east, "Bea")).isEqualTo("\"East Hall\"");
  }

  @Test
  void passwordsAndPrivateMessagesNeverCross() {
    try (TelnetClient cal = visitor("Cal")) {
      worlds.west.program(
          worlds.west.eval("player_named(\"Cal@east\")"),
          """
          public list heard = {};
          verb "listen" = listen_cmd;
          method listen_cmd
            echo("Listening.");
            while (!("stop" in heard)) heard = listappend(heard, read()); endwhile
            echo("Stopped.");
          endmethod""");
      cal.send("listen").expect("Listening.");
      cal.send("page wizard psst", "tell wizard psst", "'wizard psst", "mail wizard psst");
      cal.send("whisper wizard psst", "page nobody psst", "connect Cal " + PASSWORD);
      cal.send("@password " + PASSWORD, PASSWORD, "another-pass-2", "another-pass-2");
      cal.send("'hello all", "tell guard about key", "stop");
      assertThat(cal.expect("Stopped.")).contains("west could overhear", "already connected");
      worlds.east.wizard().expect("Cal pages, \"psst\"");
      assertThat(worlds.west.eval("player_named(\"Cal@east\").heard"))
          .isEqualTo("{\"'hello all\", \"tell guard about key\", \"stop\"}");
    }
    worlds.east.server().open().logIn("connect Cal another-pass-2").close();
  }

  @Test
  void westCannotSteerHerClient() {
    try (TelnetClient dee = create("Dee")) {
      dee.sendHex("ff fd c9").send("west").expect("West Hall");
      worlds.west.program(
          worlds.west.eval("player_named(\"Dee@east\")"),
          """
          verb "steer" = steer_cmd;
          method steer_cmd
            echo("Begin.");
            send_editor("title", "@quit", "text");
            send_gmcp("Client.GUI", ["url" => "x"]);
            send_gmcp("IRE.Composer.Edit", []);
            send_gmcp("Char.Vitals", ["hp" => 7]);
            echo("#$# edit name: x upload: @quit");
            echo("End.");
          endmethod""");
      dee.send("steer").expect("Begin.");
      assertThat(dee.expect("Char.Vitals {\"hp\":7}")).doesNotContain("GUI", "IRE", "#$#");
      assertThat(dee.expect("End.")).contains(" #$# edit").doesNotContain("\n#$#");
    }
  }

  @Test
  void aRoomMustBeAnEntranceAndARefusalLeavesHerWhereSheIs() {
    try (TelnetClient eve = visitor("Eve")) {
      worlds.north.wizard().send("@entrance close west").expect("from no other world");
      eve.send("north").expect("in north is no entrance from west.");
      eve.send("look").expect("West Hall");
      assertThat(worlds.north.eval("player_named(\"Eve@east\")")).isEqualTo("#-1");
    } finally {
      worlds.north.wizard().send("@entrance open west").expect("from west");
    }
  }

  @Test
  void aVisitorIsOnlyEverAPlayerAndCanBeBootedAndBanned() {
    TelnetClient wizard = worlds.west.wizard();
    try (TelnetClient fay = visitor("Fay")) {
      wizard.send("@role Fay@east builder").expect("is always a player");
      wizard.send("@newpassword Fay@east").expect("only in her own world");
      wizard.send("@boot Fay@east too loud");
      assertThat(fay.expect("East Hall")).contains("too loud", "back in east");
      fay.send("west").expect("West Hall");
      wizard.send("@ban Fay@east still loud");
      fay.expect("East Hall");
      fay.send("west").expect("You are banned: still loud");
      wizard.send("@unban Fay@east", "@ban @east plague").expect("@east is banned.");
      fay.send("west").expect("Your world is banned: plague");
      wizard.send("@unban @east").expect("@east is no longer banned.");
      fay.send("west").expect("West Hall");
      wizard.send("@boot @east").expect("from east.");
      fay.expect("East Hall");
    }
  }

  @Test
  void bodiesCountAgainstTheLinkAndTheLongestUnusedMakesWay() {
    worlds.west.wizard().send("@entrance open north").expect("an entrance");
    worlds.north.wizard().send("@dig south to " + worlds.hallOf("west")).expect("You link");
    worlds.west.eval("set_quota(link_info(\"north\")[\"team\"], \"objects\", 1)");
    try (TelnetClient gus = worlds.north.server().open().logIn("create Gus " + PASSWORD);
        TelnetClient hal = worlds.north.server().open().logIn("create Hal " + PASSWORD)) {
      gus.send("south").expect("West Hall");
      hal.send("south").expect("no room for another visitor from north");
      gus.send("quit").expectClosed();
      worlds.west.awaitValue("location(player_named(\"Gus@north\"))", "#-1");
      hal.send("south").expect("West Hall");
      assertThat(worlds.west.eval("player_named(\"Gus@north\")")).isEqualTo("#-1");
    }
  }

  @Test
  void loggingInAgainBringsHerHome() {
    try (TelnetClient first = visitor("Ida");
        TelnetClient second = worlds.east.server().open().logIn("connect Ida " + PASSWORD)) {
      assertThat(first.expectClosed()).contains("connected from somewhere else");
      second.expect("East Hall");
      worlds.west.awaitValue("is_connected(player_named(\"Ida@east\"))", "0");
    }
  }

  @Test
  void sheIsBroughtBackWhenWestStops() {
    try (TelnetClient joy = visitor("Joy")) {
      worlds.west.stop();
      assertThat(joy.expect("East Hall")).contains("back in east");
      worlds.east.awaitLink("west", "down");
      joy.send("west").expect("the link to west is down");
      worlds.west.start();
      worlds.awaitLinks();
      joy.send("west").expect("West Hall");
    }
  }

  @Test
  void aWorldWithAVisitorCanBeExportedAndImported() {
    visitor("Kit").close();
    String export = folder.resolve("export").toString();
    String copy = "--data=" + folder.resolve("copy");
    Cli.run("export", "--data=" + worlds.west.data(), export);
    Cli.run("import", copy, export);
    assertThat(Cli.run("eval", copy, "role(player_named(\"Kit@east\"))")).contains("\"player\"");
  }

  @Test
  void aGuestStaysInHerWorld() {
    worlds.east.wizard().send("@guests on");
    worlds.east.awaitValue("$guests_allowed", "1");
    try (TelnetClient guest = worlds.east.server().open().logIn("connect guest")) {
      guest.send("west").expect("a guest cannot leave this world");
    }
  }
}
