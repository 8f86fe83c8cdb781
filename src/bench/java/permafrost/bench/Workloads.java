package permafrost.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The same programs in COOL, Lua and LPC. A figure is the CPU time that more calls add to a whole
 * process, so start-up and warm-up drop out while the collector's and compiler's threads count.
 */
final class Workloads {
  static final Path FOLDER = Path.of("src/bench/workloads");

  private static final int TRIES = 3;
  static final int COOL_WARM_UP = 20;
  static final int COOL_CALLS = 60;
  private static final int PEER_CALLS = 6;

  private interface Runner {
    List<String> command(int calls) throws IOException;
  }

  private Workloads() {}

  /** The programs that tuning has used. */
  static void tuned() throws Exception {
    measure("World code, CPU ms a call", FOLDER);
  }

  /** Others that tuning has used. They run in Lua 5.4 only. */
  static void more() throws Exception {
    measure("More world code, CPU ms a call", FOLDER.resolve("more"));
  }

  /**
   * Programs of the same kinds that show whether the tuning was general. Once one has been tuned
   * for, it belongs with {@link #more}.
   */
  static void heldOut() throws Exception {
    measure("World code that was not tuned for, CPU ms a call", FOLDER.resolve("held-out"));
  }

  private static void measure(String title, Path folder) throws Exception {
    Table table =
        new Table(
            title,
            "workload",
            "Permafrost",
            "Lua 5.4",
            "LuaJIT",
            "FluffOS",
            "over Lua",
            "over FluffOS");
    List<String> rows = Files.readAllLines(folder.resolve("expected.tsv"));
    List<ServedWorkloads.Workload> timed = new ArrayList<>();
    double[] means = {1, 1, 1, 1};
    for (String row : rows) {
      String[] nameAndResult = row.split("\t", 2);
      double[] times = time(folder, nameAndResult[0], nameAndResult[1]);
      Arrays.setAll(means, i -> means[i] * Math.pow(times[i], 1.0 / rows.size()));
      print(table, nameAndResult[0], times);
      timed.add(new ServedWorkloads.Workload(nameAndResult[0], nameAndResult[1], times[0]));
    }
    print(table, "geometric mean", means);
    ServedWorkloads.measure(folder, timed);
  }

  private static void print(Table table, String name, double[] times) {
    table.row(
        name, times[0], times[1], times[2], times[3], times[1] / times[0], times[3] / times[0]);
  }

  private static double[] time(Path folder, String name, String result) throws Exception {
    Path cool = folder.resolve(name + ".cool");
    String lua = folder.resolve(name + ".lua").toString();
    boolean isMainSet = folder.equals(FOLDER);
    boolean hasLpc = isMainSet && FluffOs.isAvailable();
    return new double[] {
      perCall(calls -> Host.jar("run", repeated(cool, calls)), COOL_WARM_UP, COOL_CALLS, result),
      timeLua("lua5.4", lua, PEER_CALLS, result),
      isMainSet ? timeLua("luajit", lua, 4 * PEER_CALLS, result) : Double.NaN,
      hasLpc ? perCall(calls -> FluffOs.workload(name, calls), 1, PEER_CALLS, result) : Double.NaN
    };
  }

  private static double timeLua(String program, String file, int calls, String result)
      throws Exception {
    return Host.has(program)
        ? perCall(count -> List.of(program, file, String.valueOf(count)), 1, calls, result)
        : Double.NaN;
  }

  private static double perCall(Runner runner, int warmUp, int calls, String result)
      throws Exception {
    double added =
        best(runner.command(warmUp + calls), result) - best(runner.command(warmUp), result);
    return 1000 * added / calls;
  }

  private static double best(List<String> command, String result) throws Exception {
    double best = Double.MAX_VALUE;
    for (int i = 0; i < TRIES; i++) {
      Host.Run run = Host.run(command);
      boolean isRight = run.output().lines().anyMatch(line -> line.matches("(=> )?" + result));
      Host.check(isRight, command + " should give " + result + ", but printed:\n" + run.output());
      best = Math.min(best, run.cpuSeconds());
    }
    return best;
  }

  /** A copy of a workload with a new last object, which calls the old one's main so many times. */
  private static Path repeated(Path workload, int calls) throws IOException {
    String source = Files.readString(workload);
    String driver =
        """
        object #1000
          method main
            var result;
            for i in [1..%d]
              result = %s.main();
              sleep(0); // Each call is a slice of its own, and pays for its commit.
            endfor
            return result;
          endmethod
        endobject
        """;
    return Files.writeString(
        Bench.newFolder().resolve(workload.getFileName()),
        source + driver.formatted(calls, lastObjectIn(source)));
  }

  /** The name or number of the object whose main is a workload's. */
  static String lastObjectIn(String source) {
    String last = "";
    for (Matcher object = Pattern.compile("(?m)^object (\\S+)").matcher(source); object.find(); ) {
      last = object.group(1);
    }
    return last;
  }
}
