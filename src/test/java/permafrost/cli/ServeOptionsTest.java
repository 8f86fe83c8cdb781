package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.server.ServerOptions;
import picocli.CommandLine;

class ServeOptionsTest {
  @TempDir Path data;
  private final StringWriter printed = new StringWriter();

  @ParameterizedTest
  @CsvSource({
    "port, 70000, from 0 to 65535",
    "bind, everywhere, an address such as",
    "max-ticks, 0, at least 1",
    "turn-seconds, -1, a number of seconds",
    "default-role, king, 'player, builder'",
    "trusted-proxy, proxy.example, an address such as",
    "max-tick, 4000, max-ticks"
  })
  void aWrongOptionIsExplainedWhereverItStands(String name, String value, String explanation)
      throws IOException {
    assertThat(serve("--" + name + "=" + value)).isEqualTo(2);
    assertThat(printed.toString()).contains(name, explanation);

    printed.getBuffer().setLength(0);
    Files.writeString(data.resolve("permafrost.properties"), name + " = " + value);
    assertThat(serve("--no-demo")).isEqualTo(1);
    assertThat(printed.toString()).contains("permafrost.properties", name, explanation);
  }

  @Test
  void everyOptionIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("docs/server.md"));
    assertThat(new CommandLine(new ServerOptions()).getCommandSpec().optionsMap().keySet())
        .allSatisfy(name -> assertThat(manual).contains("`" + name));
  }

  private int serve(String option) {
    PrintWriter out = new PrintWriter(printed);
    return Main.execute(out, out, "serve", "--data", data.toString(), option);
  }
}
