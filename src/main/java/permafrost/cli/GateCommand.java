package permafrost.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import permafrost.server.GateServer;
import permafrost.server.ServerOptions;
import permafrost.server.logs.Logs;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

@Command(
    description = "Hold players' connections for a world, so that it can restart without them.",
    footer = "%nEach option can also stand in DIR/permafrost.properties, as in: port = 4000",
    modelTransformer = GateCommand.OwnOptions.class)
final class GateCommand implements Callable<Integer> {
  /** Not a world's usual folder, whose options have that world's ports and credentials. */
  private static final Path DEFAULT_FOLDER = Path.of("gate");

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin ServerOptions given = new ServerOptions();

  /** Keeps those options of {@code serve} that concern sockets and the broker. */
  static final class OwnOptions implements IModelTransformer {
    private static final Set<String> KEPT =
        Set.of(
            """
            --bind --port --tls-port --tls-cert --tls-key --nats --nats-ca --trusted-proxy --name
            --max-line-bytes --max-unsent-output --max-commands-per-second --max-command-burst
            --max-connections-per-address --keep-alive --help
            """
                .split("\\s"));

    private static final Map<String, String> REWORDED =
        Map.of(
            "--data", "The folder of its options and certificates. Default: gate.",
            "--world-name", "The world that it serves, which must run with --gates.");

    @Override
    public CommandSpec transform(CommandSpec command) {
      for (OptionSpec option : List.copyOf(command.options())) {
        String description = REWORDED.get(option.longestName());
        if (!KEPT.contains(option.longestName())) {
          command.remove(option);
        }
        if (description != null) {
          command.addOption(option.toBuilder().description(description).build());
        }
      }
      return command;
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    var parsed = spec.commandLine().getParseResult();
    given.data = parsed.matchedOptionValue("--data", DEFAULT_FOLDER);
    ServerOptions options = OptionsFile.merge(given, parsed);
    options.data = given.data;
    GateServer gate = GateServer.start(options, spec.commandLine().getOut()::println);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopAndExit(gate), "signal"));
    new CountDownLatch(1).await(); // Only a signal ends a gate.
    return 0;
  }

  /** Left alone, Java would report even a clean stop by SIGTERM as a failure. */
  private static void stopAndExit(GateServer gate) {
    gate.close();
    Logs.close();
    Runtime.getRuntime().halt(0);
  }
}
