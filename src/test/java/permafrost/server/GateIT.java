package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static permafrost.testing.ServerProcess.PASSWORD;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.LinkedWorlds;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** A gate and its world, east, as processes. West runs in the test's own. */
class GateIT {
  private static final String COUNTER =
      """
      public num count = 0;
      verb "count" = count_cmd;
      method count_cmd
        count += 1;
        player.tell($"Count {count}.");
      endmethod""";

  @TempDir static Path folder;
  @AutoClose static LinkedWorlds others;
  @AutoClose static ServerProcess east;
  @AutoClose static ServerProcess gate;
  private static LinkedWorlds.World west;

  @BeforeAll
  static void start() {
    others = new LinkedWorlds(folder, "east", "west");
    gate = ServerProcess.launch(others.broker().gateCommand("east"));
    west = others.start("west", List.of("east"));
    startEast();
    String hall = west.eval("tostr($start_room)").replace("\"", "");
    west.wizard().send("@entrance open east").expect("an entrance from east");
    try (TelnetClient wizard = east.connect("wizard")) {
      wizard.send("@guests on", "@dig west to " + hall + "@west").expect("You link");
      wizard.send("@program here").send(COUNTER.split("\n")).send(".").expect("Programmed");
    }
  }

  private static void startEast() {
    List<String> options = new ArrayList<>(others.broker().optionsFor("east", "west"));
    options.addAll(List.of("--gates", "--no-demo"));
    east = ServerProcess.serve(folder.resolve("east"), options.toArray(String[]::new));
  }

  private static GateServer anotherGate() {
    String[] command = others.broker().gateCommand("east");
    return GateServer.start(
        ServerOptions.parse(Arrays.copyOfRange(command, 1, command.length)), line -> {});
  }

  @Test
  void everyoneStaysLoggedInWhileTheWorldIsReplaced() {
    try (TelnetClient ann = gate.create("Ann");
        TelnetClient writer = gate.create("Bea");
        TelnetClient changer = gate.create("Cal");
        TelnetClient guest = gate.open().logIn("connect guest");
        TelnetClient newcomer = gate.open()) {
      newcomer.expect("Welcome");
      writer.send("@send Ann", "Dear Ann,", "idle").expect("letter");
      changer.send("@password").expect("assword: ");

      assertThat(east.terminate()).isZero();
      ann.expect("The world has stopped. You are still connected");
      ann.send("say still here");
      writer.send("say this is text", ".");
      changer.send(PASSWORD, "say " + PASSWORD, "@abort", "say done");
      newcomer.expect("The world has stopped");
      newcomer.send("create Dee " + PASSWORD);
      startEast();

      String seen = ann.expect("You say, \"still here\"");
      assertThat(seen).contains("The world is back").doesNotContain("lost", "Ann has connected");
      writer.expect("Sent to Ann.");
      assertThat(changer.expect("You say, \"done\"")).contains("@abort").doesNotContain(PASSWORD);
      guest.send("say me too").expect("You say, \"me too\"");
      newcomer.expect("*** Created ***");
      ann.send("@read").expect("say this is text");
    }
  }

  @Test
  void eachLineRunsOnceThoughTheWorldIsKilledAndAVisitorIsBroughtBack() {
    west.awaitLink("east", "up");
    try (TelnetClient eve = gate.create("Eve");
        TelnetClient looker = gate.create("Lou");
        TelnetClient fay = gate.create("Fay")) {
      west.awaitValue("#0@east.name", "\"the world\"");
      fay.send("west", "say hello").expect("You say, \"hello\"");
      west.wizard().expect("Fay@east says, \"hello\"");

      looker.send("look", "look", "inventory").expect("carrying");
      eve.send(Collections.nCopies(900, "count").toArray(String[]::new)).expect("Count 100.");
      east.kill();
      eve.expect("The world is not answering");
      startEast();
      eve.send("say done");
      String seen = eve.expect("You say, \"done\"");
      assertThat(seen).contains("[Some output may have been lost here.]");
      eve.send("count");
      assertThat(eve.expect("Count ") + eve.expect(".")).endsWith("Count 901.");

      looker.send("say me too").expect("You say, \"me too\"");
      fay.expect("You are back in east");
      west.awaitValue("location(player_named(\"Fay@east\"))", "#-1");
    }
  }

  @Test
  void aLineThatLeavesNoTraceNeedsNoCommit() {
    try (TelnetClient wizard = gate.connect("wizard")) {
      String commits = "server_stats()[\"commits\"]";
      long before = Long.parseLong(wizard.eval(commits));
      wizard.send(Collections.nCopies(200, "look").toArray(String[]::new));
      assertThat(Long.parseLong(wizard.eval(commits)) - before).isLessThan(100);
    }
  }

  @Test
  void playersOfTwoGatesMeetAndAGateThatStopsDisconnectsItsOwn() {
    try (TelnetClient gus = gate.create("Gus")) {
      TelnetClient hal;
      try (GateServer second = anotherGate()) {
        hal = TelnetClient.connect(second.port()).logIn("create Hal " + PASSWORD);
        hal.send("say hello");
        gus.expect("Hal says, \"hello\"");
      }
      assertThat(hal.expectClosed()).contains("The gate is shutting down");
      gus.expect("Hal has disconnected.");
      assertThat(gus.send("quit").expectClosed()).contains("Goodbye.");
    }
  }

  @Test
  void nobodyIsDroppedWhileTheBrokerRestarts() {
    try (TelnetClient ida = gate.create("Ida")) {
      others.broker().close();
      ida.send("@describe me as Patient.");
      others.broker().start();
      ida.send("look me").expect("Patient.");
    }
  }

  @Test
  void aGateSaysWhatItLacks() {
    try (ServerProcess lost = ServerProcess.launch("gate", "--port=0")) {
      assertThat(lost.awaitExit()).isEqualTo(2);
      assertThat(lost.output()).contains("A gate needs nats");
    }
  }
}
