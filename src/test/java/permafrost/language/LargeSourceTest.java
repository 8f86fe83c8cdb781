package permafrost.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Very large source either works or gets a clear error; no limit of the JVM shows through. */
class LargeSourceTest {
  @TempDir Path folder;

  private Run run(String body) throws IOException {
    return Run.of(folder, "big.cool", "object #1 method main\n" + body + "\nendmethod endobject");
  }

  private static String many(int count, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(1, count).mapToObj(part).collect(Collectors.joining(separator));
  }

  private static void assertRefused(Run run, String reason) {
    assertThat(run.result()).isEqualTo("rejected");
    assertThat(run.err()).hasSize(3).first().asString().endsWith("error: 'main' " + reason);
  }

  @Test
  void aMethodOfAThousandLinesRuns() throws IOException {
    String lines = many(1000, "\n", i -> "n = n + " + i + ";");

    assertThat(run("var n;\n" + lines + "\nreturn n;").result()).isEqualTo("=> 500500");
  }

  @Test
  void aMethodOfFiveThousandCallsIsRefused() throws IOException {
    assertRefused(run(many(5000, "\n", i -> "this.f(" + i + ");")), "is too long to compile");
  }

  @Test
  void aListOfFiftyThousandConstantsIsOneValue() throws IOException {
    String list = many(50_000, ", ", i -> i % 2 == 0 ? "-" + i : "{\"" + i + "\"}");

    assertThat(run("var l = {" + list + "}; return {lengthof(l), l[49999..]};").result())
        .isEqualTo("=> {50000, {{\"49999\"}, -50000}}");
  }

  @Test
  void aListOfFiftyThousandCalculationsIsRefused() throws IOException {
    String list = many(50_000, ", ", i -> "n + " + i);

    assertRefused(run("var n; return {" + list + "};"), "is too long to compile");
  }

  @Test
  void aStringMayBeLongerThanAJvmConstant() throws IOException {
    assertThat(run("return lengthof(\"" + "é".repeat(100_000) + "\");").result())
        .isEqualTo("=> 100000");
  }

  @Test
  void theLongestChainAndTheDeepestNestingRun() throws IOException {
    String chain = "(".repeat(100) + many(1000, " + ", i -> "n") + ")".repeat(100);
    String body = "var n = 1; " + "if (n) ".repeat(100) + "return " + chain + "; ";

    assertThat(run(body + "endif ".repeat(100)).result()).isEqualTo("=> 1000");
  }

  @Test
  void aLongChoiceRuns() throws IOException {
    String branches = many(500, "\n", i -> "elseif (n == " + i + ") return -" + i + ";");

    assertThat(run("var n = 500; if (0)\n" + branches + "\nendif").result()).isEqualTo("=> -500");
  }

  @Test
  void tooManyLocalsAreRefused() throws IOException {
    assertRefused(
        run("var " + many(251, ", ", i -> "v" + i) + ";"), "has more than 250 local variables");
  }

  @Test
  void aFileOfTenThousandLinesLoads() throws IOException {
    String object = "object #%d\nparents #%d;\nmethod main\nreturn this;\nendmethod endobject";
    String file = many(2000, "\n", i -> object.formatted(i, i / 2));

    assertThat(Run.of(folder, "big.cool", file).result()).isEqualTo("=> #2000");
  }
}
