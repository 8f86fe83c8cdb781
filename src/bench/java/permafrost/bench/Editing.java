package permafrost.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import permafrost.lsp.Client;

/** How soon the language server reports on a folder of 1,000 objects. */
final class Editing {
  private static final int OBJECTS = 1000;
  private static final int FAMILY_SIZE = 20;
  private static final int STARTS = 2;
  private static final int KEYSTROKES = 100;

  /** The longer pause lets the server start on the whole folder, which the next keys then meet. */
  private static final double SECONDS_BETWEEN_KEYS = 0.05;

  private static final double SECONDS_BETWEEN_WORDS = 0.4;
  private static final int KEYS_IN_A_WORD = 5;

  private static final String OBJECT =
      """
      // Bell number %1$d.
      object $bell_%1$d
        parents %2$s;
        name = "bell %1$d";
        num rings_%1$d;
        verb "ring" = ring_cmd;

        // Usage: ring <bell>
        method ring_cmd
          if (!this.match(dobj))
            return 1;
          endif
          rings_%1$d += 1;
          this.emit($"Ding! That makes {$english.count(rings_%1$d, "ring")}.");
          return $bell_%3$d.echo_of(this, rings_%1$d);
        endmethod

        method echo_of(obj other, num times)
          for i in [1..min(times, 3)]
            this.emit($"{other.name} echoes.");
          endfor
        endmethod
      endobject
      """;

  private Editing() {}

  static void run() throws Exception {
    Path folder = Bench.newFolder();
    for (int i = 0; i < OBJECTS; i++) {
      String parent = i % FAMILY_SIZE == 0 ? "$thing" : "$bell_" + (i - i % FAMILY_SIZE);
      String text = OBJECT.formatted(i, parent, (i + 1) % OBJECTS);
      Files.writeString(folder.resolve("bell-" + i + ".cool"), text);
    }
    Table table =
        new Table(
            "The language server, on a folder of 1,000 objects",
            "start",
            "first diagnostics, s",
            "keystroke p50 ms",
            "p99 ms",
            "worst ms");
    for (int start = 1; start <= STARTS; start++) {
      session(folder, start, table);
    }
  }

  /** Edits a parent, and waits after each key for the warning that only that key can cause. */
  private static void session(Path folder, int number, Table table) throws Exception {
    Path file = folder.resolve("bell-0.cool");
    String text = Files.readString(file);
    long launched = System.nanoTime();
    Process server =
        new ProcessBuilder(Host.jar("lsp")).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (Client client = new Client(server.getInputStream(), server.getOutputStream(), folder)) {
      client.open(file, text.replace(".match", ".mtach"));
      client.awaitOne(file, "'mtach'");
      double first = Host.secondsSince(launched);
      Latencies latencies = new Latencies();
      for (int key = 1; key <= KEYSTROKES; key++) {
        long pressed = System.nanoTime();
        client.change(file, text.replace(".match", ".match" + key));
        client.awaitOne(file, "'match" + key + "'");
        latencies.add(System.nanoTime() - pressed);
        Crowd.forSeconds(key % KEYS_IN_A_WORD == 0 ? SECONDS_BETWEEN_WORDS : SECONDS_BETWEEN_KEYS)
            .run();
      }
      table.row(
          number, first, latencies.percentile(0.5), latencies.percentile(0.99), latencies.worst());
    } finally {
      server.getOutputStream().close();
      server.waitFor();
    }
  }
}
