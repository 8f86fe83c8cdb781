package permafrost.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The {@link Workloads} in a server, with the core and the store. Its wizard types each call, which
 * is thus a slice and a commit of its own. The first two calls are timed by the clock, as she would
 * feel them; the warm ones by the CPU time of the whole process.
 */
final class ServedWorkloads {
  private static final Pattern OBJECT_NUMBER = Pattern.compile("#(\\d+)");

  private static final Pattern OBJECT_NAME = Pattern.compile("\\$([A-Za-z_]\\w*)");

  /** Added to each object's number, to keep clear of the core's. Names get a prefix. */
  private static final int FIRST_NUMBER = 9000;

  /** A workload, what it must give, and the milliseconds that a call took through {@code run}. */
  record Workload(String name, String result, double runMillis) {}

  private ServedWorkloads() {}

  static void measure(Path folder, List<Workload> workloads) throws Exception {
    Table table =
        new Table(
            "The same in a server, ms a call",
            "workload",
            "first",
            "second",
            "warm CPU",
            "share of run's time");
    double meanShare = 1;
    for (Workload workload : workloads) {
      meanShare *= Math.pow(measure(table, folder, workload), 1.0 / workloads.size());
    }
    table.row("geometric mean", "", "", "", meanShare);
  }

  /** Prints a workload's row, and gives its share of {@code run}'s time. */
  private static double measure(Table table, Path folder, Workload workload) throws Exception {
    String name = workload.name() + ".cool";
    String source =
        OBJECT_NUMBER
            .matcher(Files.readString(folder.resolve(name)))
            .replaceAll(number -> "#" + (FIRST_NUMBER + Integer.parseInt(number.group(1))));
    source = OBJECT_NAME.matcher(source).replaceAll("\\$workload_$1");
    Path file = Files.writeString(Bench.newFolder().resolve(name), source);
    String call = Workloads.lastObjectIn(source) + ".main()";
    Path data = Served.world(file.toAbsolutePath().toString());
    try (Served server = Served.start(data, "--max-ticks=1000000000")) {
      // What typing an evaluation costs, cold or warm, is not the workload's.
      cpuMillis(server, "0", "0", Workloads.COOL_CALLS);
      double typing = cpuMillis(server, "0", "0", Workloads.COOL_CALLS);
      double first = clockMillis(server, call, workload.result());
      double second = clockMillis(server, call, workload.result());
      cpuMillis(server, call, workload.result(), Workloads.COOL_WARM_UP);
      double warm = cpuMillis(server, call, workload.result(), Workloads.COOL_CALLS) - typing;
      table.row(workload.name(), first, second, warm, warm / workload.runMillis());
      return warm / workload.runMillis();
    }
  }

  private static double cpuMillis(Served server, String code, String result, int calls)
      throws Exception {
    double before = server.cpuSeconds();
    for (int i = 0; i < calls; i++) {
      clockMillis(server, code, result);
    }
    return 1000 * (server.cpuSeconds() - before) / calls;
  }

  private static double clockMillis(Served server, String code, String result) {
    long start = System.nanoTime();
    String given = server.wizard().eval(code);
    Host.check(given.equals(result), code + " should give " + result + ", but gave " + given);
    return 1000 * Host.secondsSince(start);
  }
}
