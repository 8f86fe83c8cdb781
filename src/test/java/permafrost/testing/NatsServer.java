package permafrost.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import permafrost.broker.Subjects;

/**
 * The real {@code nats-server}, on loopback. A test that needs it is skipped where it is missing.
 */
public final class NatsServer implements AutoCloseable {
  /** It has signs that a URL must escape, and appears in no output of a correct server. */
  public static final String PASSWORD = "hush+hush@1";

  private static final String PASSWORD_IN_URL = "hush+hush%401";

  /** A user of the broker, and the subjects that she may use. */
  public record Party(String name, List<String> publishes, List<String> subscribes) {
    public static Party world(String name) {
      return new Party(
          name,
          List.of(Subjects.allFrom(name), Subjects.toGates(name)),
          List.of(Subjects.allTo(name), Subjects.fromGates(name)));
    }

    public static Party gateOf(String world) {
      return new Party(
          "gate_" + world, List.of(Subjects.fromGates(world)), List.of(Subjects.toGates(world)));
    }

    private String configuration() {
      return "{user: %s, password: \"%s\", permissions: {publish: %s, subscribe: %s}}"
          .formatted(name, PASSWORD, quoted(publishes), quoted(subscribes));
    }

    private static String quoted(List<String> subjects) {
      return subjects.stream().collect(Collectors.joining("\", \"", "[\"", "\"]"));
    }
  }

  private final String program = ServerProcess.installed("nats-server");
  private final Path configuration;
  private ServerProcess process;
  private int port = -1; // To nats-server, any that is free.

  /** Starts a broker that has these parties as users, or none, and these further settings. */
  public NatsServer(Path folder, List<Party> parties, String settings) {
    String users = parties.stream().map(Party::configuration).collect(Collectors.joining("\n"));
    String logins = parties.isEmpty() ? "" : "authorization { timeout: 30, users: [" + users + "]}";
    try {
      configuration = Files.createTempFile(folder, "nats", ".conf");
      Files.writeString(configuration, logins + "\n" + settings + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    start();
  }

  public static NatsServer forWorlds(Path folder, String... names) {
    Stream<Party> parties =
        Stream.of(names).flatMap(name -> Stream.of(Party.world(name), Party.gateOf(name)));
    return new NatsServer(folder, parties.toList(), "");
  }

  /** Starts it again after a {@link #close}, on the same port. */
  public void start() {
    process =
        ServerProcess.program(
            program, "-c", configuration.toString(), "-a", "127.0.0.1", "-p", "" + port);
    String listening = "client connections on \\S+:(\\d+)[\\s\\S]*Server is ready";
    port = Integer.parseInt(process.awaitOutput(listening).group(1));
  }

  /** The value of {@code --nats} for a party. */
  public String url(String party) {
    return "nats://" + party + ":" + PASSWORD_IN_URL + "@127.0.0.1:" + port;
  }

  /** The options of {@code serve} for a world with these links. */
  public List<String> optionsFor(String world, String... links) {
    return List.of(
        "--nats=" + url(world), "--world-name=" + world, "--link=" + String.join(",", links));
  }

  /** The command that runs a gate for a world, on a free port. */
  public String[] gateCommand(String world) {
    return new String[] {
      "gate", "--nats=" + url("gate_" + world), "--world-name=" + world, "--port=0"
    };
  }

  public ServerProcess process() {
    return process;
  }

  /** Kills it. */
  @Override
  public void close() {
    process.kill();
  }
}
