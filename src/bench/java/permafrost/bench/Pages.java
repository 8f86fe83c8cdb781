package permafrost.bench;

import java.nio.file.Path;

/** How fast the world answers requests for a page, and what a player feels of a flood of them. */
final class Pages {
  private static final int CONNECTIONS = 64;
  private static final int PROBES_PER_SECOND = 200;
  private static final int SECONDS = 10;

  private Pages() {}

  static void run() throws Exception {
    Table table =
        new Table(
            "A route that reads the world, asked for flat out on 64 connections",
            "flood",
            "pages a second",
            "refusals a second",
            "CPU us a request",
            "a player's p99, ms");
    measure(table, "with no limit for the address", "--max-pages-per-second=0");
    measure(table, "with the usual limit", "--max-pages-per-second=20");
  }

  private static void measure(Table table, String title, String limit) throws Exception {
    Path data = Served.world("halls.cool", "pages.cool");
    try (Served server = Served.start(data, "--web-port=0", limit);
        Crowd probe = Background.probe(server)) {
      server.eval("add_route(\"status\", $status_page)");
      Crowd.Result quiet = probe.playAt(PROBES_PER_SECOND, Crowd.forSeconds(SECONDS));
      table.row("none", 0, 0, "", quiet.latencies().percentile(0.99));
      try (Visitors visitors = new Visitors(server.webPort(), "/site/status", CONNECTIONS)) {
        probe.playAt(PROBES_PER_SECOND, Crowd.forSeconds(SECONDS));
        visitors.takeCounts();
        double cpu = server.cpuSeconds();
        Crowd.Result flooded = probe.playAt(PROBES_PER_SECOND, Crowd.forSeconds(SECONDS));
        Visitors.Counts counts = visitors.takeCounts();
        table.row(
            title,
            counts.pages() / flooded.seconds(),
            counts.refusals() / flooded.seconds(),
            1e6 * (server.cpuSeconds() - cpu) / (counts.pages() + counts.refusals()),
            flooded.latencies().percentile(0.99));
      }
    }
  }
}
