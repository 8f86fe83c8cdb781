package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import permafrost.net.Output;

/** What reaches a traveller's client from a host that sends whatever it likes. */
class ForeignOutputTest {
  private final Connections all = new Connections(() -> 0, player -> {});
  private final ForeignOutput screen =
      new ForeignOutput(new Connection(all, null, new QuietLink(), 1 << 20), "west");

  private List<Output> shown(Output... sent) {
    List.of(sent).forEach(screen::show);
    return all.deliveries().take(1000).stream().flatMap(each -> each.output().stream()).toList();
  }

  @Test
  void aHiddenPromptBecomesAWarning() {
    assertThat(shown(new Output.HideInput(true), new Output.Prompt("Password: ")))
        .containsExactly(new Output.Text("*** Never type a password for west. Type @abort. ***\n"));
    assertThat(shown(new Output.HideInput(false), new Output.Prompt("> ")))
        .containsExactly(new Output.Prompt("> "));
  }

  @Test
  void textLosesItsControlCodes() {
    assertThat(shown(new Output.Text("a\033]0;title\007\r\033[2Jb\n")))
        .containsExactly(new Output.Text("a]0;title[2Jb\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Web.Session", "Char.Login.Default", "Char.Name", "Char.Vitals x", "Core"})
  void gmcpThatCouldSteerIsDropped(String name) {
    assertThat(shown(new Output.Gmcp(name, "{}"), new Output.Editor("a", "@quit", "b"))).isEmpty();
  }

  @Test
  void otherGmcpMustBeJson() {
    assertThat(shown(new Output.Gmcp("Char.Vitals", "{"), new Output.Gmcp("Char.Vitals", "[ 1 ]")))
        .containsExactly(new Output.Gmcp("Char.Vitals", "[1]"));
  }
}
