package permafrost.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import permafrost.cli.Main;

/** Runs a command of the jar in this process, and gives all that it printed on either stream. */
public final class Cli {
  private record Result(int status, String output) {}

  private Cli() {}

  /** The command must succeed. */
  public static String run(Object... arguments) {
    return runExpecting(0, arguments);
  }

  public static String runExpecting(int status, Object... arguments) {
    Result result = execute(arguments);
    assertThat(result.status()).as("%s", result.output()).isEqualTo(status);
    return result.output();
  }

  public static String runIgnoringStatus(Object... arguments) {
    return execute(arguments).output();
  }

  private static Result execute(Object... arguments) {
    StringWriter printed = new StringWriter();
    PrintWriter out = new PrintWriter(printed);
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int status = Main.execute(out, out, words);
    return new Result(status, printed.toString());
  }
}
