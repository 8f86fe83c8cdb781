package permafrost.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import permafrost.testing.NatsServer;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/**
 * A server in a process of its own, with the JVM's default flags, and its wizard logged in. Only
 * the limits on connections and command rates are off; budgets, quotas and the sync are as shipped.
 */
final class Served implements AutoCloseable {
  /** The JVM's collector that does not pause, for showing how much of a wait is the usual one's. */
  static final List<String> ZGC = List.of("-XX:+UseZGC");

  private static final Path WORLDS = Path.of("src/bench/worlds");
  private static final Pattern LISTENING = Pattern.compile("listening on \\S+:(\\d+)");

  private static final List<String> OPTIONS =
      List.of(
          "--password-cost=low",
          "--max-commands-per-second=0",
          // Bots type hundreds of times faster than people. The rates are still counted.
          "--max-output-rate=1000000000",
          "--max-journal-rate=1000000000",
          "--max-connections-per-address=0",
          "--max-new-players-per-hour=0");

  private final Process process;
  private final int port;
  private final double startSeconds;
  private int webPort;
  private TelnetClient wizard;

  private Served(List<String> launcher, Path data, List<String> options) throws IOException {
    List<String> command = new ArrayList<>(launcher);
    Collections.addAll(command, "--data=" + data, "--port=0");
    command.addAll(options);
    long start = System.nanoTime();
    process = Host.start(command);
    port = awaitPort(new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8)));
    startSeconds = Host.secondsSince(start);
  }

  static Served start(Path data, String... options) throws IOException {
    return start(List.of(), data, 0, options);
  }

  /** With flags for the JVM, and on a disk that takes this much longer for each sync. */
  static Served start(List<String> flags, Path data, int addedMillis, String... options)
      throws IOException {
    List<String> launcher = addedMillis == 0 ? Host.jar("serve") : slowLauncher(addedMillis);
    launcher.addAll(1, flags);
    return new Served(launcher, data, Stream.concat(OPTIONS.stream(), Stream.of(options)).toList());
  }

  /** A gate, which is used as its world would be. */
  static Served gate(NatsServer nats, String world) throws IOException {
    List<String> options =
        List.of(
            "--nats=" + nats.url("gate_" + world),
            "--world-name=" + world,
            "--max-commands-per-second=0",
            "--max-connections-per-address=0");
    return new Served(Host.jar("gate"), Bench.newFolder(), options);
  }

  static Served withDefaults(Path data) throws IOException {
    return new Served(Host.jar("serve"), data, List.of());
  }

  private static List<String> slowLauncher(int addedMillis) {
    String classPath = System.getProperty("java.class.path");
    String main = SlowServer.class.getName();
    return new ArrayList<>(List.of(Host.java(), "-cp", classPath, main, "" + addedMillis));
  }

  /** A new data folder with the core and these files or folders of the benchmarks' worlds. */
  static Path world(String... names) throws Exception {
    Path data = Bench.newFolder().resolve("data");
    List<String> command = Host.jar("import", "--data", data, "--no-demo");
    Arrays.stream(names).forEach(name -> command.add(WORLDS.resolve(name).toString()));
    Host.run(command);
    return data;
  }

  private int awaitPort(BufferedReader output) throws IOException {
    StringBuilder seen = new StringBuilder();
    for (String line; (line = output.readLine()) != null; ) {
      Matcher listening = LISTENING.matcher(line);
      if (listening.find()) {
        Thread reader =
            new Thread(() -> output.lines().filter(Served::isTrouble).forEach(System.err::println));
        reader.setDaemon(true);
        reader.start();
        return Integer.parseInt(listening.group(1));
      }
      if (line.startsWith("The web client is at")) {
        webPort = Integer.parseInt(line.substring(line.lastIndexOf(':') + 1));
      }
      seen.append(line).append('\n');
    }
    throw new IOException("The server did not start:\n" + seen);
  }

  private static boolean isTrouble(String logLine) {
    return !logLine.contains(" INFO ");
  }

  int webPort() {
    return webPort;
  }

  TelnetClient createPlayer(String name) {
    return TelnetClient.connect(port).logIn("create " + name + " " + ServerProcess.PASSWORD);
  }

  long pid() {
    return process.pid();
  }

  /** The time from starting the process to its saying that it listens. */
  double startSeconds() {
    return startSeconds;
  }

  TelnetClient wizard() {
    if (wizard == null) {
      wizard = TelnetClient.connect(port).logIn("connect wizard " + ServerProcess.PASSWORD);
    }
    return wizard;
  }

  @SuppressWarnings("AnnotateFormatMethod") // Not worth a dependency on the annotation.
  String eval(String code, Object... values) {
    return wizard().eval(code.formatted(values));
  }

  /** One figure of {@code server_stats()}. */
  long statistic(String name) {
    return Long.parseLong(eval("server_stats()[\"%s\"]", name));
  }

  Crowd createPlayers(int count) throws InterruptedException {
    return new Crowd(port, count, number -> "create p" + number + " " + ServerProcess.PASSWORD);
  }

  Crowd connectPlayers(int count) throws InterruptedException {
    return new Crowd(port, count, number -> "connect p" + number + " " + ServerProcess.PASSWORD);
  }

  double cpuSeconds() throws IOException {
    return Host.cpuSeconds(pid());
  }

  /** The bytes of live objects, after a full collection. */
  long heap() throws Exception {
    return diagnose("GC.class_histogram", "Total +\\d+ +(\\d+)");
  }

  /** The bytes that classes take. Ask after {@link #heap}, which unloads those that are dead. */
  long metaspace() throws Exception {
    return 1024 * diagnose("GC.heap_info", "Metaspace +used (\\d+)K");
  }

  private long diagnose(String command, String figure) throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String output = Host.run(List.of(jcmd, String.valueOf(pid()), command)).output();
    Matcher found = Pattern.compile(figure).matcher(output);
    Host.check(found.find(), command + " gave:\n" + output);
    return Long.parseLong(found.group(1));
  }

  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
    if (wizard != null) {
      wizard.close();
    }
  }
}
