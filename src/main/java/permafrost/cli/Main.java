package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * The entry point. Exits with 0 on success, 1 on a fault in the input and 2 on wrong usage, and
 * turns whatever a command throws into one sentence.
 */
public final class Main {
  static final int FAILED = 1;

  /** World code may nest its calls deeper than the main thread's stack would let it. */
  private static final long STACK_BYTES = 64L << 20;

  private Main() {}

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("serve", ServeCommand.class);
    commands.put("verify", VerifyCommand.class);
    commands.put("backup", BackupCommand.class);
    commands.put("restore", RestoreCommand.class);
    commands.put("eval", EvalCommand.class);
    commands.put("passwd", PasswdCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("export", ExportCommand.class);
    commands.put("import", ImportCommand.class);
    return commands;
  }

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("serve")) {
      ServeCommand.prepareProcess();
    } else {
      switchOffLogging();
    }
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    new Thread(null, () -> System.exit(execute(out, err, args)), "command", STACK_BYTES).start();
  }

  /** Only the server keeps a log. Left alone, Logback would write into a command's results. */
  private static void switchOffLogging() {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
  }

  /** Runs one command and gives its exit code. */
  public static int execute(PrintWriter out, PrintWriter err, String... args) {
    if (args.length > 0 && args[0].equals("help")) {
      return args.length == 1 ? execute(out, err, "--help") : execute(out, err, args[1], "--help");
    }
    try {
      return commandLine(args.length == 0 ? "" : args[0])
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((wrong, given) -> explainUsage(wrong, err))
          .setExecutionExceptionHandler((thrown, command, parsed) -> fail(thrown, err))
          .execute(args);
    } catch (RuntimeException | Error error) {
      return fail(error, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Reading a command's options takes time, so only help and mistakes read them all. */
  private static CommandLine commandLine(String named) {
    CommandSpec root = CommandSpec.create().name("permafrost").version("Permafrost " + version());
    root.usageMessage().description("A MUD server whose world is written live, in COOL.");
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    CommandLine line = withHelp(new CommandLine(root));
    Map<String, Class<?>> commands = commands();
    if (commands.containsKey(named)) {
      commands = Map.of(named, commands.get(named));
    }
    commands.forEach((name, type) -> line.addSubcommand(name, withHelp(new CommandLine(type))));
    return line;
  }

  private static CommandLine withHelp(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    if (spec.findOption("--help") == null) {
      spec.addOption(
          OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this.").build());
    }
    return command;
  }

  private static String version() {
    String version = Main.class.getPackage().getImplementationVersion();
    return version == null ? "(not built as a jar)" : version;
  }

  static int fail(Throwable thrown, PrintWriter err) {
    err.println("permafrost: " + Complaints.aboutFailure(thrown));
    return FAILED;
  }

  private static int explainUsage(ParameterException wrong, PrintWriter err) {
    err.print(Complaints.aboutUsage(wrong));
    return ExitCode.USAGE;
  }
}
