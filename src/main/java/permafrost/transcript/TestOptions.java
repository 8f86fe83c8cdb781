package permafrost.transcript;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import permafrost.game.GameSettings;
import permafrost.server.ServerOptions;
import permafrost.transcript.Transcript.Step;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The options of {@code serve} under which each transcript is played. */
final class TestOptions {
  /** Made-up players all come from one address, and their passwords guard nothing. */
  private static final List<String> FOR_EVERY_TEST =
      List.of("--max-new-players-per-hour=0", "--password-cost=low");

  private final Supplier<ServerOptions> defaults;

  /** Parsing options takes as long as a short test, and most tests have the same ones. */
  private final Map<List<String>, GameSettings> byArguments = new ConcurrentHashMap<>();

  TestOptions(Supplier<ServerOptions> defaults) {
    this.defaults = defaults;
  }

  GameSettings settingsOf(Transcript transcript) {
    List<String> arguments = new ArrayList<>(FOR_EVERY_TEST);
    for (Step step : transcript.stepsOf(Directive.OPTION)) {
      try {
        parse(step.arguments());
      } catch (TranscriptException mistake) {
        throw mistake.at(transcript.quote(step.line()));
      }
      arguments.addAll(step.arguments());
    }
    return byArguments.computeIfAbsent(arguments, this::parse);
  }

  private GameSettings parse(List<String> arguments) {
    ServerOptions options = defaults.get();
    CommandLine parser =
        new CommandLine(options)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true);
    try {
      for (OptionSpec given : parser.parseArgs(arguments.toArray(String[]::new)).matchedOptions()) {
        if (given.type() == Path.class) {
          throw new TranscriptException(given.longestName() + " names a file, and a test has none");
        }
      }
    } catch (ParameterException wrong) {
      throw new TranscriptException(String.valueOf(wrong.getMessage()));
    }
    return options.game();
  }
}
