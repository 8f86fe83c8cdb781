package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** Nobody's backlog makes another wait for its end. Each test checks an order, not a time. */
class FairnessTest {
  private static final String SLOW = "for i in [1..30000] tostr(i); endfor ";

  @TempDir Path data;

  @Test
  void aPileOfCommandsHoldsUpNeitherAnotherPlayerNorASleepingTask() {
    try (InProcess server = new InProcess(data, Disk.LOCAL);
        TelnetClient wizard = server.open().logIn(server.wizardLogin());
        TelnetClient ann = server.open().logIn("create Ann secret-pass-1")) {
      List<String> pile = new ArrayList<>(List.of("; sleep(0.01); echo(\"woke\");"));
      pile.addAll(Collections.nCopies(900, "; " + SLOW));
      pile.add("; echo(\"finished\")");
      assertThat(wizard.send(pile.toArray(String[]::new)).expect("woke"))
          .doesNotContain("finished");

      ann.send("say My turn.");
      assertThat(wizard.expect("My turn.")).doesNotContain("finished");
    }
  }

  @Test
  void aTaskThatIsAlwaysDueHoldsUpNoCommand() {
    try (InProcess server = new InProcess(data, Disk.LOCAL);
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      wizard.send("; echo(\"busy\"); while (1) sleep(0); " + SLOW + "endwhile").expect("busy");
      assertThat(wizard.eval("lengthof(tasks(this))")).isEqualTo("1");
    }
  }

  @Test
  void guessersAtHerOwnAddressDoNotLockTheOwnerOut() {
    List<TelnetClient> guessers = new ArrayList<>();
    try (InProcess server = new InProcess(data, Disk.LOCAL)) {
      for (int i = 0; i < 4; i++) {
        guessers.add(server.open().send("connect wizard guess"));
        guessers.get(i).expect("do not match");
      }
      try (TelnetClient wizard = server.open().send(server.wizardLogin())) {
        guessers.forEach(guesser -> guesser.send("connect wizard another guess"));
        assertThat(wizard.eval("role(this)")).isEqualTo("\"wizard\"");
      }
    } finally {
      guessers.forEach(TelnetClient::close);
    }
  }
}
