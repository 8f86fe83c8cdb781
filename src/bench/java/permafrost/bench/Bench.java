package permafrost.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The benchmarks that scripts/bench runs. Each checks what it gets back, and prints a table. */
public final class Bench {
  private interface Part {
    void run() throws Exception;
  }

  private static final List<Path> FOLDERS = new ArrayList<>();

  private Bench() {}

  public static void main(String[] names) throws Exception {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
    Map<String, Part> parts = new LinkedHashMap<>();
    parts.put("workloads", Workloads::tuned);
    parts.put("more", Workloads::more);
    parts.put("held-out", Workloads::heldOut);
    parts.put("growth", Embedded::growth);
    parts.put("embed", Embedded::calls);
    parts.put("start", Starting::run);
    parts.put("tests", WorldTests::run);
    parts.put("players", Players::flatOut);
    parts.put("crowd", Players::crowd);
    parts.put("rooms", Rooms::run);
    parts.put("pages", Pages::run);
    parts.put("states", Background::states);
    parts.put("turns", Background::turns);
    parts.put("storage", Storage::run);
    parts.put("edits", Edits::underLoad);
    parts.put("methods", Edits::manyMethods);
    parts.put("kit", Kit::run);
    parts.put("links", Links::run);
    parts.put("travel", Relaying::travel);
    parts.put("restart", Relaying::restart);
    parts.put("scale", Relaying::scale);
    parts.put("lsp", Editing::run);
    parts.put("soak", Soak::run);

    List<String> chosen = names.length == 0 ? List.copyOf(parts.keySet()) : List.of(names);
    if (!parts.keySet().containsAll(chosen)) {
      System.err.println("The parts are: " + String.join(" ", parts.keySet()));
      System.exit(2);
    }
    System.out.printf(
        "Java %s on %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    for (String name : chosen) {
      double stolenBefore = Host.stolenSeconds();
      long start = System.nanoTime();
      try {
        parts.get(name).run();
        System.out.printf(
            "%n%.0f s, in which other guests of the host took %.1f s of CPU%n",
            Host.secondsSince(start), Host.stolenSeconds() - stolenBefore);
      } finally {
        removeFolders();
      }
    }
  }

  /** A folder that lasts until the part ends. It is on the project's disk, where syncs are real. */
  static Path newFolder() throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target"), "bench").toAbsolutePath();
    FOLDERS.add(folder);
    return folder;
  }

  private static void removeFolders() throws IOException {
    for (Path folder : FOLDERS) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
    FOLDERS.clear();
  }
}
