package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.game.Game;
import permafrost.source.files.Bundle;
import permafrost.store.Store;
import permafrost.store.disk.Disk;
import permafrost.testing.Cli;
import permafrost.testing.TelnetClient;

/** Starting on a world that something other than this server left behind. */
class StartTest {
  @TempDir Path data;

  @Test
  void anOlderCoreIsBroughtUpToDate() {
    storeWorldWithOlderCore("Welcome to Permafrost.", "An older welcome.");
    try (InProcess server = new InProcess(data, Disk.LOCAL);
        TelnetClient visitor = server.open()) {
      assertThat(visitor.expect("\n")).isEqualTo("Welcome to Permafrost.\n");
    }
  }

  @Test
  void aCoreWithErrorsStopsTheStartUntilTheyAreMended() {
    storeWorldWithOlderCore("verb \"@why\" = why_cmd;", "");
    String fillUp =
        """
        for i in [lengthof(verbs($staging)) + 1..1000]
          add_verb($staging, "filler" + tostr(i), "", "why_cmd");
        endfor
        """;
    Cli.run("eval", "--data=" + data, fillUp);
    String[] files = data.toFile().list();
    assertThatThrownBy(() -> new InProcess(data, Disk.LOCAL))
        .isInstanceOf(ServerException.class)
        .hasMessageContainingAll("core cannot be merged", "staging.cool");
    assertThat(data.toFile().list())
        .filteredOn(name -> name.startsWith("snapshot"))
        .isSubsetOf(files);

    Cli.run("eval", "--data=" + data, "rm_verb($staging, \"filler1000\")");
    new InProcess(data, Disk.LOCAL).close();
  }

  private void storeWorldWithOlderCore(String newText, String oldText) {
    Bundle core = Bundle.core();
    TreeMap<String, String> older = new TreeMap<>(core.texts());
    older.replaceAll((file, text) -> text.replace(newText, oldText));
    assertThat(older).isNotEqualTo(core.texts());
    try (Store store = Store.open(data)) {
      Game game =
          new Game(store.world(), new ServerOptions().game(), System::currentTimeMillis, null);
      game.sources().useCore(new Bundle(core.folder(), older));
      game.sources().installBundled(false);
      store.saveFirstWorld();
    }
  }

  @Test
  void inAnImportedWorldOnlyTheWizardHasAPasswordAndNoNameIsFree() {
    Path first = data.resolve("first");
    Path second = data.resolve("second");
    try (InProcess server = new InProcess(first, Disk.LOCAL)) {
      server.open().logIn("create Ann secret-pass-1").close();
    }
    Cli.run("export", "--data=" + first, data.resolve("source").toString());
    Cli.run("import", "--data=" + second, data.resolve("source").toString());

    try (InProcess server = new InProcess(second, Disk.LOCAL);
        TelnetClient client = server.open()) {
      client.send("connect ann secret-pass-1").expect("do not match");
      client.send("create ann secret-pass-2").expect("is taken");
      assertThat(client.logIn(server.wizardLogin()).eval("role(this)")).isEqualTo("\"wizard\"");
    }
  }

  @Test
  void aWizardWhoIsBannedCanLiftItWithTheServerStopped() {
    new InProcess(data, Disk.LOCAL).close();
    Cli.run("eval", "--data=" + data, "ban(\"127.0.0.0/8\", \"a mistake\")");
    try (InProcess server = new InProcess(data, Disk.LOCAL);
        TelnetClient client = server.open()) {
      assertThat(client.expectClosed()).isEqualTo("Your address is banned: a mistake\n");
    }
    assertThat(Cli.run("eval", "--data=" + data, "unban(\"127.0.0.0/8\")")).startsWith("=> 1");
  }
}
