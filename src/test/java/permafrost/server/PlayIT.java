package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/** The main job, on the real jar: play, program, pull the plug, and find it all again. */
class PlayIT {
  private static final String WATCH =
      """
      @program watch
      public num turns = 0;
      verb "wind" = wind_cmd;
      verb "spin" = spin_cmd;
      method wind_cmd
        if (!this.match(dobj))
          return 1;
        endif
        turns += 1;
        player.tell($"The watch has been wound {turns} times.");
        return 0;
      endmethod
      method spin_cmd
        player.tell("The hands blur.");
        while (1)
          turns += 1;
        endwhile
      endmethod
      .""";

  private static final String SLEEPER =
      """
      @program me
      list trail = {};
      method outer
        return this.middle("old");
      endmethod
      method middle(label)
        try
          for step in ({1, 2})
            this.inner(label, step);
          endfor
        catch code (E_DIV)
          trail = {@trail, "caught " + label};
        endtry
      endmethod
      method inner(label, step)
        if (step == 2)
          sleep(3);
        endif
        trail = {@trail, $"{label} {step}"};
        return 1 / (2 - step);
      endmethod
      list stages = {};
      method go_on
        state ticking;
      endmethod
      state ticking
        begin:
          stages = {@stages, "before"};
          sleep(3);
          stages = {@stages, "after"};
      endstate
      .""";

  @TempDir Path data;

  @Test
  void playersUseAWizardsWatchAndLoseNothingToAKill() {
    try (ServerProcess server = ServerProcess.serve(data, "--no-demo");
        TelnetClient wizard = server.connect("wizard");
        TelnetClient ann = server.create("Ann");
        TelnetClient bob = server.create("Bob")) {
      ann.send("say Hello, Bob.");
      bob.expect("Ann says, \"Hello, Bob.\"");

      wizard.send("@create $thing named watch").send(WATCH.split("\n")).send("drop watch");
      ann.expect("drops");
      ann.send("wind watch").expect("wound 1 times");

      ann.send("spin watch");
      bob.send("say Still here.").expect("You say");
      assertThat(ann.expect("stopped and undone")).doesNotContain("blur");

      bob.send("wind watch").expect("wound 2 times");
      server.kill();
    }
    try (ServerProcess server = ServerProcess.serve(data);
        TelnetClient ann = server.connect("ann")) {
      ann.send("wind watch").expect("wound 3 times");
    }
  }

  @Test
  void aSleepingTaskAndAStateResumeOnceAfterAKill() {
    try (ServerProcess server = ServerProcess.serve(data, "--no-demo");
        TelnetClient wizard = server.connect("wizard")) {
      wizard.send(SLEEPER.split("\n"));
      wizard.send(
          "; this.go_on(); this.outer();",
          "@program me",
          "method inner(label, step) trail = {\"edited\"}; endmethod",
          ".");
      await().until(() -> wizard.eval("getvar(\"stages\")").contains("before"));
      assertThat(wizard.eval("getvar(\"trail\")")).isEqualTo("{\"old 1\"}");
      server.kill();
    }
    String whole = "{{\"old 1\", \"old 2\", \"caught old\"}, {\"before\", \"after\"}, {}}";
    for (int restart = 0; restart < 2; restart++) {
      try (ServerProcess server = ServerProcess.serve(data)) {
        await()
            .atMost(Duration.ofSeconds(30))
            .untilAsserted(() -> assertThat(progress(server)).isEqualTo(whole));
      }
    }
  }

  /** On a new connection each time, since the sleeper's own answer may arrive at any moment. */
  private static String progress(ServerProcess server) {
    try (TelnetClient wizard = server.connect("wizard")) {
      return wizard.eval("{getvar(\"trail\"), getvar(\"stages\"), tasks(this)}");
    }
  }
}
