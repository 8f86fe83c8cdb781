package permafrost.bench;

/** What the adventure kit costs: its rules on every command, and its creatures' fights. */
final class Kit {
  private static final int PLAYERS = 200;
  private static final int PER_HALL = 10;
  private static final int CREATURES = 10_000;
  private static final int WARM_UP_SECONDS = 20;
  private static final int RUN_SECONDS = 5;
  private static final int RUNS = 3;

  /**
   * With the kit's settings, a creature strikes every three seconds and hits three times in four.
   */
  private static final double HITS_PER_SECOND = CREATURES / 3.0 * 0.75;

  /** The sums of several runs. */
  private static final class Totals {
    private long commands;
    private double seconds;
    private double cpuSeconds;

    void play(Served server, Crowd crowd) throws Exception {
      double cpuBefore = server.cpuSeconds();
      Crowd.Result result = crowd.playFlatOut(PLAYERS, Crowd.forSeconds(RUN_SECONDS));
      cpuSeconds += server.cpuSeconds() - cpuBefore;
      commands += result.latencies().count();
      seconds += result.seconds();
    }

    double rate() {
      return commands / seconds;
    }

    double cpuMicros() {
      return 1e6 * cpuSeconds / commands;
    }
  }

  private Kit() {}

  static void run() throws Exception {
    players();
    creatures();
  }

  /** The rules are switched on and off in one server, so that both sides meet the same machine. */
  private static void players() throws Exception {
    Totals core = new Totals();
    Totals kit = new Totals();
    try (Served server = Served.start(Served.world("halls.cool", "skirmish.cool"))) {
      server.eval("$bench.build(%d, %d)", PLAYERS / PER_HALL, PER_HALL);
      try (Crowd crowd = server.createPlayers(PLAYERS)) {
        switchRules(server, true);
        crowd.playFlatOut(PLAYERS, Crowd.forSeconds(WARM_UP_SECONDS));
        for (int i = 0; i < RUNS; i++) {
          switchRules(server, false);
          core.play(server, crowd);
          switchRules(server, true);
          kit.play(server, crowd);
        }
      }
    }
    Table table =
        new Table("200 players, flat out", "rules", "commands/s", "% of core", "CPU us a command");
    table.row("none", core.rate(), 100.0, core.cpuMicros());
    table.row("the kit's", kit.rate(), 100 * kit.rate() / core.rate(), kit.cpuMicros());
  }

  private static void switchRules(Served server, boolean on) {
    server.eval("setvar(#0, \"rules_objects\", %s)", on ? "$adventure.rules_objects" : "{}");
  }

  /** Under the server's usual rates and quotas, which the kit's team must be able to bear. */
  private static void creatures() throws Exception {
    Table table =
        new Table(
            "10,000 creatures in combat", "fights", "cores used", "hits a second", "journal KB/s");
    try (Served server = Served.withDefaults(Served.world("skirmish.cool"))) {
      switchRules(server, true);
      server.eval("$skirmish.build(%d, %d)", CREATURES / 2, PER_HALL / 2);
      Crowd.forSeconds(WARM_UP_SECONDS).run();
      long hitsBefore = Long.parseLong(server.eval("$skirmish.wounds()"));
      long bytesBefore = server.statistic("journal_bytes");
      double cpuBefore = server.cpuSeconds();
      long start = System.nanoTime();
      Crowd.forSeconds(RUNS * RUN_SECONDS).run();
      double seconds = Host.secondsSince(start);
      double cores = (server.cpuSeconds() - cpuBefore) / seconds;
      double hits = (Long.parseLong(server.eval("$skirmish.wounds()")) - hitsBefore) / seconds;
      double bytes = (server.statistic("journal_bytes") - bytesBefore) / seconds;
      table.row("in pairs, ten to a room", cores, hits, bytes / 1000);
      Host.check(hits > 0.9 * HITS_PER_SECOND, "the fights did not keep to their rounds");
    }
  }
}
