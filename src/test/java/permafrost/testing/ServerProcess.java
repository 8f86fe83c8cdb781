package permafrost.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The built jar, running as a process of its own. With {@code -DfromClasses} it runs the classes
 * that the test itself sees, which saves packaging while one works on a test.
 */
public final class ServerProcess implements AutoCloseable {
  /** The password of {@code wizard}, and of the players that {@link #create} makes. */
  public static final String PASSWORD = "secret-pass-1";

  static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Process process;
  private final StringWriter output = new StringWriter();
  private final Thread reader = new Thread(this::readOutput);
  private volatile boolean wasKilled;

  private ServerProcess(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("PERMAFROST_WIZARD_PASSWORD", PASSWORD);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    reader.start();
  }

  /** Starts any command, and does not wait for it. */
  public static ServerProcess launch(String... arguments) {
    return new ServerProcess(javaCommand(List.of(), List.of(arguments)));
  }

  public static ServerProcess launch(List<String> javaOptions, String... arguments) {
    return new ServerProcess(javaCommand(javaOptions, List.of(arguments)));
  }

  /**
   * Starts a line of {@code sh}, in which {@code "$@"} stands for the command that runs the jar.
   */
  public static ServerProcess shell(String line) {
    List<String> command = new ArrayList<>(List.of("sh", "-c", line, "sh"));
    command.addAll(javaCommand(List.of(), List.of()));
    return new ServerProcess(command);
  }

  /** Starts some other program, to be watched in the same way. */
  public static ServerProcess program(String... command) {
    return new ServerProcess(List.of(command));
  }

  /** Where a program is. If it is not installed, the test is skipped and says so. */
  public static String installed(String program) {
    String folders =
        String.join(File.pathSeparator, System.getenv("PATH"), "/usr/games", "/usr/sbin");
    var found =
        Stream.of(folders.split(File.pathSeparator))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent(), program + " is not installed");
    return found.get().toString();
  }

  /** Serves on a free port with cheap passwords, and waits until it listens. */
  public static ServerProcess serve(Path data, String... options) {
    return serve(List.of(), data, options);
  }

  public static ServerProcess serve(List<String> javaOptions, Path data, String... options) {
    List<String> arguments = new ArrayList<>(List.of("serve", "--data", data.toString()));
    arguments.addAll(List.of("--port", "0", "--password-cost", "low"));
    arguments.addAll(List.of("--max-new-players-per-hour", "0"));
    arguments.addAll(List.of(options));
    ServerProcess server = new ServerProcess(javaCommand(javaOptions, arguments));
    try {
      server.port();
    } catch (RuntimeException | AssertionError e) {
      server.close();
      throw e;
    }
    return server;
  }

  public int port() {
    return Integer.parseInt(awaitOutput("listening on \\S+:(\\d+)").group(1));
  }

  /** Waits until the process has printed something that matches. */
  public Matcher awaitOutput(String regex) {
    Pattern pattern = Pattern.compile(regex);
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .until(() -> !reader.isAlive() || pattern.matcher(output()).find());
    Matcher match = pattern.matcher(output());
    assertThat(match.find()).as("/%s/ in:%n%s", regex, output).isTrue();
    return match;
  }

  /** Standard output and standard error so far. */
  public String output() {
    return output.toString();
  }

  /** A client at the login screen. */
  public TelnetClient open() {
    return TelnetClient.connect(port());
  }

  public TelnetClient connect(String name) {
    return open().logIn("connect " + name + " " + PASSWORD);
  }

  public TelnetClient create(String name) {
    return open().logIn("create " + name + " " + PASSWORD);
  }

  /** Writes to the process's standard input. */
  public void type(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public boolean wasKilled() {
    return wasKilled;
  }

  /** Sends a signal that Java has no call for, such as "STOP". */
  public void signal(String name) {
    if (isAlive()) {
      program("sh", "-c", "kill -" + name + " " + pid()).awaitExit();
    }
  }

  /** Sends SIGTERM, and gives the exit status. */
  public int terminate() {
    process.toHandle().destroy();
    return awaitExit();
  }

  /** Sends SIGKILL, and waits until the process is gone. */
  public void kill() {
    wasKilled = true;
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
    awaitExit();
  }

  public int awaitExit() {
    try {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .as("the exit of a process that printed:%n%s", output)
          .isTrue();
      reader.join();
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    kill();
  }

  private static List<String> javaCommand(List<String> javaOptions, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1"); // These runs are too short for more to pay.
    command.addAll(javaOptions);
    if (System.getProperty("fromClasses") != null) {
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), "permafrost.cli.Main"));
    } else {
      if (javaOptions.isEmpty()) { // The tests that give options are about the JVM's memory.
        command.addAll(ClassArchive.javaOptions());
      }
      command.addAll(List.of("-jar", Path.of("target/permafrost.jar").toAbsolutePath().toString()));
    }
    command.addAll(arguments);
    return command;
  }

  private void readOutput() {
    try (Reader in = new InputStreamReader(process.getInputStream(), UTF_8)) {
      for (int c; (c = in.read()) >= 0; ) {
        output.append((char) c);
      }
    } catch (IOException e) {
      output.append(e.toString());
    }
  }
}
