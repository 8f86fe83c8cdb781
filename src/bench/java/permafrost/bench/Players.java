package permafrost.bench;

import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.awaitility.Awaitility;

/** Many players over telnet, who look, talk, get, drop and walk in a ring of halls. */
final class Players {
  private static final int BUSY_PLAYERS = 200;
  private static final int CROWD = 10_000;
  private static final int PER_HALL = 10;
  private static final int SLOW_SYNC_MILLIS = 5;
  private static final int WARM_UP_SECONDS = 25;
  private static final int RUN_SECONDS = 8;

  /** Long enough for a first snapshot, after which the JIT compiler has much to do again. */
  private static final int CROWD_WARM_UP_SECONDS = 75;

  /** Long enough for another snapshot, and a round of keep-alives. */
  private static final int CROWD_SECONDS = 60;

  private Players() {}

  /** 200 players as fast as the server answers, with server and players pinned to a core each. */
  static void flatOut() throws Exception {
    Table table =
        new Table(
            "200 players, flat out",
            "server",
            "commands/s",
            "CPU us a command",
            "lines a command",
            "p50 ms",
            "p99 ms");
    if (FluffOs.isAvailable()) {
      flatOutOnFluffOs(table);
    }
    flatOut(table, "Permafrost, minimal world", "minimal.cool", 0);
    flatOut(
        table, "Permafrost, minimal world, syncs 5 ms slower", "minimal.cool", SLOW_SYNC_MILLIS);
    flatOut(table, "Permafrost, real core", "halls.cool", 0);
  }

  private static void flatOut(Table table, String title, String world, int addedMillis)
      throws Exception {
    try (Served server = Served.start(List.of(), Served.world(world), addedMillis)) {
      server.eval("$bench.build(%d, %d)", BUSY_PLAYERS / PER_HALL, PER_HALL);
      try (Crowd crowd = server.createPlayers(BUSY_PLAYERS)) {
        crowd.playFlatOut(BUSY_PLAYERS, Crowd.forSeconds(WARM_UP_SECONDS));
        measurePinned(table, title, server.pid(), crowd);
      }
    }
  }

  private static void flatOutOnFluffOs(Table table) throws Exception {
    int port = FluffOs.freePort();
    Process driver =
        new ProcessBuilder(FluffOs.world(port))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      Awaitility.await()
          .ignoreException(ConnectException.class)
          .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
      try (Crowd crowd = new Crowd(port, BUSY_PLAYERS, number -> "connect " + number)) {
        crowd.playFlatOut(BUSY_PLAYERS, Crowd.forSeconds(RUN_SECONDS));
        measurePinned(table, "FluffOS, minimal world, no disk", driver.pid(), crowd);
      }
    } finally {
      driver.destroyForcibly().waitFor();
    }
  }

  /** Prints the median of three runs. */
  private static void measurePinned(Table table, String title, long pid, Crowd crowd)
      throws Exception {
    long self = ProcessHandle.current().pid();
    String allCores = "0-" + (Runtime.getRuntime().availableProcessors() - 1);
    Host.pin(pid, "0");
    Host.pin(self, "1");
    try {
      List<Crowd.Result> runs = new ArrayList<>();
      double cpuBefore = Host.cpuSeconds(pid);
      for (int i = 0; i < 3; i++) {
        runs.add(crowd.playFlatOut(BUSY_PLAYERS, Crowd.forSeconds(RUN_SECONDS)));
      }
      double cpu = Host.cpuSeconds(pid) - cpuBefore;
      runs.sort(Comparator.comparingDouble(Crowd.Result::commandsPerSecond));
      Crowd.Result median = runs.get(1);
      table.row(
          title,
          median.commandsPerSecond(),
          1e6 * cpu / runs.stream().mapToInt(run -> run.latencies().count()).sum(),
          (double) median.lines() / median.latencies().count(),
          median.latencies().percentile(0.5),
          median.latencies().percentile(0.99));
    } finally {
      Host.pin(self, allCores);
    }
  }

  /** 10,000 players on the real core, a command each every two seconds. */
  static void crowd() throws Exception {
    Table table =
        new Table(
            "10,000 players, 5,000 commands a second",
            "disk",
            "p50 ms",
            "p99 ms",
            "worst ms",
            "first minute's p99 ms",
            "cores used");
    Path data = Served.world("halls.cool");
    try (Served server = Served.start(data)) {
      server.eval("$bench.build(%d, %d)", CROWD / PER_HALL, PER_HALL);
      server.createPlayers(CROWD).close();
    }
    crowd(table, "as it is", data, 0);
    crowd(table, "syncs 5 ms slower", data, SLOW_SYNC_MILLIS);
    weighConnections(data);
  }

  /** In a server of its own: weighing shrinks the heap, and so makes collections more frequent. */
  private static void weighConnections(Path data) throws Exception {
    try (Served server = Served.start(data)) {
      long before = server.heap();
      try (Crowd unused = server.connectPlayers(CROWD)) {
        new Table("A connection", "figure", "value")
            .row("heap bytes", (server.heap() - before) / CROWD);
      }
    }
  }

  private static void crowd(Table table, String title, Path data, int addedMillis)
      throws Exception {
    try (Served server = Served.start(List.of(), data, addedMillis);
        Crowd crowd = server.connectPlayers(CROWD)) {
      Crowd.Result cold = crowd.playAt(CROWD / 2.0, Crowd.forSeconds(CROWD_SECONDS));
      crowd.playAt(CROWD / 2.0, Crowd.forSeconds(CROWD_WARM_UP_SECONDS - CROWD_SECONDS));
      double cpuBefore = server.cpuSeconds();
      Crowd.Result result = crowd.playAt(CROWD / 2.0, Crowd.forSeconds(CROWD_SECONDS));
      Latencies latencies = result.latencies();
      table.row(
          title,
          latencies.percentile(0.5),
          latencies.percentile(0.99),
          latencies.worst(),
          cold.latencies().percentile(0.99),
          (server.cpuSeconds() - cpuBefore) / result.seconds());
    }
  }
}
