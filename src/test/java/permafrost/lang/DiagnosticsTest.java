package permafrost.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
  @Test
  void caretsCountColumnsAsATerminalDoes() {
    String line = "\"雪原 e\u0301 👍🏽 🇮🇸\" + \"漢\"";
    Diagnostics wide = new Diagnostics(new SourceText("test.cool", line));
    wide.error(new Span(line.indexOf("\"漢"), line.length()), "here");

    assertThat(wide.render().get(2)).isEqualTo("    | " + " ".repeat(17) + "^^^^");
  }

  @Test
  void showsWhereWhatAndWhatToTry() {
    Diagnostics diagnostics = Trees.text("first;\r\n\t\"😀\" + suond;\r\n");
    int at = diagnostics.source().text().indexOf("suond");
    String hint = Suggestions.hint("suond", List.of("round", "sound"));

    diagnostics.error(new Span(at, at + 5), "no variable named 'suond'", hint);
    diagnostics.error(new Span(at, at + 5), "no variable named 'suond'", hint);
    diagnostics.warning(new Span(0, 9), "two lines");

    assertThat(diagnostics.render())
        .containsExactly(
            "test.cool:1:1: warning: two lines",
            "  1 | first;",
            "    | ^^^^^^",
            "test.cool:2:8: error: no variable named 'suond'",
            "  2 |  \"😀\" + suond;",
            "    |         ^^^^^ did you mean 'sound'?");
    assertThat(diagnostics.summary()).isEqualTo("1 error");
  }

  @Test
  void neverPassesOnControlCharacters() {
    Diagnostics diagnostics = Trees.text("1 \"\u001b[2J\u0007\u202e\";");

    Parser.statements(diagnostics);

    assertThat(diagnostics.render())
        .startsWith(
            "test.cool:1:3: error: expected ';', but found '\"?[2J??\"'", "  1 | 1 \"?[2J??\";");
  }

  @Test
  void showsOnlyThePartOfALongLineThatMatters() {
    Diagnostics diagnostics = Trees.text("a; ".repeat(5000) + "|" + "a; ".repeat(5000));

    Parser.statements(diagnostics);

    List<String> lines = diagnostics.render();
    assertThat(lines.get(0)).startsWith("test.cool:1:15001: ");
    assertThat(lines.get(1)).hasSizeLessThan(160).startsWith("  1 | ...").endsWith("...");
    assertThat(lines.get(1).charAt(lines.get(2).indexOf('^'))).isEqualTo('|');
  }

  @Test
  void suggestsOnlyWhatIsClose() {
    List<String> names = List.of("lengthof", "x", "Sound");

    assertThat(Suggestions.closest("LENGHTOF", names)).isEqualTo("lengthof");
    assertThat(Suggestions.closest("soun", names)).isEqualTo("Sound");
    assertThat(Suggestions.closest("y", names)).isNull();
    assertThat(Suggestions.closest("colour", names)).isNull();
  }
}
