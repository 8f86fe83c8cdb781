package permafrost.bench;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import permafrost.broker.Broker;
import permafrost.broker.BrokerAddress;
import permafrost.broker.Subjects;
import permafrost.testing.NatsServer;

/** Remote calls that write and sync in both worlds, beside round trips through the broker alone. */
final class Links {
  static final int SECONDS = Integer.getInteger("seconds", 10);
  private static final int IN_FLIGHT = 1_000;
  private static final int BARE_BYTES = 200;

  private static final String[] COMMANDS = {
    "@program me",
    "verb \"local\" = local_cmd; verb \"remote\" = remote_cmd;",
    "method local_cmd echo($\"paid {$ledger.receive(1)}\"); endmethod",
    "method remote_cmd echo($\"paid {$ledger.pay($ledger.other())}\"); endmethod",
    "."
  };

  private Links() {}

  static void run() throws Exception {
    Table table =
        new Table("Linked worlds", "round trip", "p50 ms", "p99 ms", "a second", "CPU µs each");
    try (NatsServer nats = broker()) {
      bare(table, nats);
      try (Served east = serve(nats, "east", "west");
          Served west = serve(nats, "west", "east")) {
        awaitLink(east, "west");
        east.wizard().send(COMMANDS).expect("Programmed");
        inFlight(table, nats, east, west);
        for (String where : List.of("local", "remote")) {
          oneAtATime(
              table,
              "a typed command with a " + where + " call",
              () -> east.wizard().send(where).expect("paid 1\n"));
        }
        Host.check(
            east.eval("$ledger.paid").equals(west.eval("$ledger.received")),
            "a payment was lost or doubled");
      }
    }
  }

  static NatsServer broker() throws Exception {
    return NatsServer.forWorlds(Bench.newFolder(), "east", "west");
  }

  static void awaitLink(Served world, String peer) throws InterruptedException {
    while (!world.eval("link_info(\"%s\")[\"state\"]", peer).equals("\"up\"")) {
      TimeUnit.MILLISECONDS.sleep(50);
    }
  }

  private static Served serve(NatsServer nats, String name, String peer) throws Exception {
    List<String> options = nats.optionsFor(name, peer);
    return Served.start(Served.world("ledger.cool"), options.toArray(String[]::new));
  }

  private static void inFlight(Table table, NatsServer nats, Served east, Served west)
      throws Exception {
    east.eval("$ledger.open(%d)", IN_FLIGHT);
    TimeUnit.SECONDS.sleep(2L * SECONDS); // Two JIT compilers share the cores with the load.
    long callsBefore = Long.parseLong(west.eval("$ledger.received"));
    double cpuBefore = cpuSeconds(nats, east, west);
    long start = System.nanoTime();
    TimeUnit.SECONDS.sleep(SECONDS);
    long calls = Long.parseLong(west.eval("$ledger.received")) - callsBefore;
    double rate = calls / Host.secondsSince(start);
    double cpu = cpuSeconds(nats, east, west) - cpuBefore;
    table.row("remote calls, 1,000 in flight", "", "", rate, 1e6 * cpu / calls);
    east.eval("$ledger.close()");
    while (!east.eval("$ledger.running").equals("0")) {
      TimeUnit.MILLISECONDS.sleep(50);
    }
  }

  private static double cpuSeconds(NatsServer nats, Served east, Served west) throws Exception {
    return Host.cpuSeconds(nats.process().pid()) + east.cpuSeconds() + west.cpuSeconds();
  }

  private static void bare(Table table, NatsServer nats) throws InterruptedException {
    String out = Subjects.link("east", "west");
    String back = Subjects.link("west", "east");
    byte[] message = new byte[BARE_BYTES];
    Semaphore replies = new Semaphore(0);
    try (Broker east = connect(nats, "east");
        Broker west = connect(nats, "west")) {
      west.subscribe(out, bytes -> west.publish(back, bytes));
      east.subscribe(back, bytes -> replies.release());
      do { // Until the broker has both subscriptions.
        east.publish(out, message);
      } while (!replies.tryAcquire(1, TimeUnit.SECONDS));
      Runnable next =
          () -> {
            east.publish(out, message);
            replies.acquireUninterruptibly();
          };
      oneAtATime(table, "bare NATS, 200 bytes", next);
      replies.release(IN_FLIGHT - 1);
      table.row("bare NATS, 1,000 in flight", "", "", measure(next).count() / (double) SECONDS);
    }
  }

  private static Broker connect(NatsServer nats, String party) {
    return Broker.connect(List.of(BrokerAddress.parse(nats.url(party))), null, BARE_BYTES);
  }

  static void oneAtATime(Table table, String title, Runnable roundTrip) {
    measure(roundTrip); // For the JIT compilers.
    Latencies times = measure(roundTrip);
    table.row(
        title, times.percentile(0.5), times.percentile(0.99), times.count() / (double) SECONDS);
  }

  private static Latencies measure(Runnable roundTrip) {
    Latencies times = new Latencies();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
    for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
      roundTrip.run();
      times.add(System.nanoTime() - start);
    }
    return times;
  }
}
