package permafrost.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The data folder that a command works on. */
final class DataOption {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The data folder (default: ${DEFAULT-VALUE}).")
  Path folder = Path.of("data");
}
