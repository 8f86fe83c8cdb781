package permafrost.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import permafrost.vm.Command;
import permafrost.world.Verb;
import permafrost.world.World;

class LineTest {
  private static Command parse(String prepositions, String line) {
    Verb verb = new Verb("put", prepositions, "put_cmd", new World().system());
    List<Command> readings = new VerbPattern(verb).readings(Line.ofCommand(line));
    return readings.isEmpty() ? null : readings.get(0);
  }

  @Test
  void quotesGroupWords() {
    assertThat(Line.ofCommand("  put \"red  box\"\tdown \\\"x \"open end").words())
        .containsExactly("put", "red  box", "down", "\"x", "open end");
  }

  @Test
  void aFirstCharacterCanStandForAVerb() {
    assertThat(Line.ofCommand("\"hi \"you\"").whole().argstr()).isEqualTo("hi \"you\"");
    assertThat(Line.ofCommand(":waves").words()).containsExactly("emote", "waves");
    assertThat(Line.ofCommand(" ;1 +  2").whole())
        .isEqualTo(new Command("eval", "1 +  2", "1 +  2", "", ""));
  }

  @Test
  void theLeftmostAndLongestPrepositionSplitsTheLine() {
    assertThat(parse("in on on_top_of", "PUT a  cat On Top of box in hall"))
        .isEqualTo(
            new Command(
                "PUT", "a  cat On Top of box in hall", "a  cat", "On Top of", "box in hall"));
  }

  @Test
  void aQuotedPrepositionDoesNotCount() {
    assertThat(parse("in", "put \"ship in bottle\" in box"))
        .isEqualTo(new Command("put", "\"ship in bottle\" in box", "ship in bottle", "in", "box"));
  }

  @Test
  void onlyWholeWordsArePrepositions() {
    assertThat(parse("in on_top_of", "put a i")).isNull();
    assertThat(parse("on_top_of", "put a on top")).isNull();
    assertThat(parse("in", "put in")).isEqualTo(new Command("put", "in", "", "in", ""));
  }
}
