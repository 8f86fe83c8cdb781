package permafrost.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import permafrost.testing.NatsServer;
import permafrost.testing.TelnetClient;

/** What it costs to play as a visitor or through a gate, beside playing in one's own world. */
final class Relaying {
  private static final int PLAYERS = 2_000;
  private static final int PLAYERS_BEHIND_GATE = 1_000;
  private static final int PER_HALL = 10;
  private static final int OBJECTS = 100_000;

  /** Each player types every two seconds. */
  private static final double COMMANDS_PER_PLAYER = 0.5;

  /** At so low a rate, the JIT compilers are busy for minutes. */
  private static final int WARM_UP_SECONDS = 12 * Links.SECONDS;

  private Relaying() {}

  static void travel() throws Exception {
    try (NatsServer nats = Links.broker()) {
      oneAtATime(nats);
    }
  }

  static void restart() throws Exception {
    try (NatsServer nats = Links.broker()) {
      restartBehindGate(nats);
    }
  }

  static void scale() throws Exception {
    Table table =
        new Table("2,000 players a world", "worlds", "CPU µs a command", "p50 ms", "p99 ms");
    oneWorld(table);
    twoWorldsApart(table);
    try (NatsServer nats = Links.broker()) {
      twoWorlds(table, nats);
    }
  }

  private static Served serve(NatsServer nats, Path data, String name, String peer)
      throws IOException {
    List<String> options = new ArrayList<>(nats.optionsFor(name, peer));
    options.add("--gates");
    return Served.start(data, options.toArray(String[]::new));
  }

  private static void join(Served east, Served west, int halls) throws InterruptedException {
    east.eval("$bench.build(%d, %d); $bench.join(\"west\");", halls, PER_HALL);
    west.eval("$bench.build(%d, %d); $bench.join(\"east\");", halls, PER_HALL);
    Links.awaitLink(east, "west");
    Links.awaitLink(west, "east");
  }

  private static void oneAtATime(NatsServer nats) throws Exception {
    Table table = new Table("Travel and gates", "round trip", "p50 ms", "p99 ms", "a second");
    try (Served east = serve(nats, Served.world("halls.cool"), "east", "west");
        Served west = serve(nats, Served.world("halls.cool"), "west", "east");
        Served gate = Served.gate(nats, "east")) {
      join(east, west, 3);
      try (TelnetClient local = east.createPlayer("p0");
          TelnetClient visitor = east.createPlayer("p1");
          TelnetClient gated = gate.createPlayer("p2")) {
        visitor.send("go across").expect("now in west");
        commands(table, "a local player", local);
        commands(table, "a visitor", visitor);
        commands(table, "through a gate", gated);
        Links.oneAtATime(table, "walking across", () -> visitor.send("go across").expect("Exits:"));
      }
    }
  }

  private static void commands(Table table, String who, TelnetClient player) {
    player.send("say ready").expect("You say, \"ready\"");
    Links.oneAtATime(table, who + ": look", () -> player.send("look").expect("Exits:"));
    boolean[] holdsCoin = {false};
    Links.oneAtATime(
        table,
        who + ": get or drop",
        () -> {
          holdsCoin[0] = !holdsCoin[0];
          player.send(holdsCoin[0] ? "get first coin" : "drop first coin");
          player.expect(holdsCoin[0] ? "Taken." : "Dropped.");
        });
  }

  /** Latency counts from when a command was due, so the worst is how long play stopped. */
  private static void restartBehindGate(NatsServer nats) throws Exception {
    Table table =
        new Table("A restart behind a gate", "objects", "players", "dropped", "longest wait s");
    Path data = Served.world("halls.cool");
    Served[] world = {serve(nats, data, "east", "west")};
    try (Served gate = Served.gate(nats, "east")) {
      world[0].eval("$bench.build(%d, %d)", PLAYERS_BEHIND_GATE / PER_HALL, PER_HALL);
      world[0].eval("$bench.populate($item, %d); return 0;", OBJECTS);
      try (Crowd crowd = gate.createPlayers(PLAYERS_BEHIND_GATE)) {
        Crowd.Meanwhile restart =
            () -> {
              Crowd.forSeconds(Links.SECONDS).run();
              world[0].close();
              world[0] = serve(nats, data, "east", "west");
              Crowd.forSeconds(Links.SECONDS).run();
            };
        Crowd.Result result = crowd.playAt(COMMANDS_PER_PLAYER * PLAYERS_BEHIND_GATE, restart);
        long stayed = world[0].statistic("players") - 1; // The wizard, who asks.
        double longest = result.latencies().worst() / 1000;
        table.row(OBJECTS, PLAYERS_BEHIND_GATE, PLAYERS_BEHIND_GATE - stayed, longest);
      }
    } finally {
      world[0].close();
    }
  }

  private static void oneWorld(Table table) throws Exception {
    try (Served alone = Served.start(Served.world("halls.cool"))) {
      alone.eval("$bench.build(%d, %d)", PLAYERS / PER_HALL, PER_HALL);
      try (Crowd crowd = alone.createPlayers(PLAYERS)) {
        measure(table, "one", List.of(crowd), List.of(alone.pid()));
      }
    }
  }

  /** Shows how much of the growth comes from sharing one machine's caches, and not from a link. */
  private static void twoWorldsApart(Table table) throws Exception {
    try (Served east = Served.start(Served.world("halls.cool"));
        Served west = Served.start(Served.world("halls.cool"))) {
      east.eval("$bench.build(%d, %d)", PLAYERS / PER_HALL, PER_HALL);
      west.eval("$bench.build(%d, %d)", PLAYERS / PER_HALL, PER_HALL);
      try (Crowd eastern = east.createPlayers(PLAYERS);
          Crowd western = west.createPlayers(PLAYERS)) {
        List<Long> processes = List.of(east.pid(), west.pid());
        measure(table, "two, not linked", List.of(eastern, western), processes);
      }
    }
  }

  private static void twoWorlds(Table table, NatsServer nats) throws Exception {
    try (Served east = serve(nats, Served.world("halls.cool"), "east", "west");
        Served west = serve(nats, Served.world("halls.cool"), "west", "east")) {
      join(east, west, PLAYERS / PER_HALL);
      try (Crowd eastern = east.createPlayers(PLAYERS);
          Crowd western = west.createPlayers(PLAYERS)) {
        eastern.playOnce(PLAYERS / 10, Bot.Action.ACROSS);
        western.playOnce(PLAYERS / 10, Bot.Action.ACROSS);
        List<Long> processes = List.of(east.pid(), west.pid(), nats.process().pid());
        measure(table, "two, a tenth visiting", List.of(eastern, western), processes);
      }
    }
  }

  private static void measure(Table table, String title, List<Crowd> crowds, List<Long> processes)
      throws Exception {
    play(crowds, WARM_UP_SECONDS);
    double cpuBefore = cpuSeconds(processes);
    List<Latencies> results = play(crowds, 2 * Links.SECONDS);
    double cpu = cpuSeconds(processes) - cpuBefore;
    int commands = results.stream().mapToInt(Latencies::count).sum();
    Latencies first = results.get(0);
    table.row(title, 1e6 * cpu / commands, first.percentile(0.5), first.percentile(0.99));
  }

  /** Each crowd plays for as long as those after it do. */
  private static List<Latencies> play(List<Crowd> crowds, int seconds) throws Exception {
    List<Latencies> results = new ArrayList<>();
    if (crowds.isEmpty()) {
      Crowd.forSeconds(seconds).run();
    } else {
      Crowd.Meanwhile others =
          () -> results.addAll(play(crowds.subList(1, crowds.size()), seconds));
      results.add(crowds.get(0).playAt(COMMANDS_PER_PLAYER * PLAYERS, others).latencies());
    }
    return results;
  }

  private static double cpuSeconds(List<Long> processes) throws IOException {
    double seconds = 0;
    for (long pid : processes) {
      seconds += Host.cpuSeconds(pid);
    }
    return seconds;
  }
}
