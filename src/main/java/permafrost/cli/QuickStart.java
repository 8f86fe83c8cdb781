package permafrost.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a command in a second JVM that has no optimising compiler. That compiler takes half of the
 * processor time of a short burst of work, and a jar has no way to switch it off for itself.
 */
final class QuickStart {
  private static final String OPTION = "-XX:TieredStopAtLevel=";

  private QuickStart() {}

  /** Exits when the second JVM does. Returns only if this JVM's compilers have been chosen. */
  static void relaunchUnlessTuned(String[] arguments) {
    List<String> options = ManagementFactory.getRuntimeMXBean().getInputArguments();
    if (options.stream().anyMatch(option -> option.startsWith(OPTION))) {
      return;
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.add(OPTION + 1);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    try {
      System.exit(new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue());
    } catch (IOException problem) {
      System.exit(Main.fail(problem, Main.standardError()));
    }
  }
}
