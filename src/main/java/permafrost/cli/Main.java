package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import permafrost.engine.DeepStack;
import permafrost.server.SetupException;
import permafrost.server.SystemText;
import permafrost.value.Literals;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * The entry point. Exits with 0 on success, 1 on a fault and 2 on wrong usage or setup, and turns
 * whatever a command throws into one sentence.
 */
public final class Main {
  static final int FAILED = 1;

  private static final int SHOWN_ARGUMENT_LENGTH = 60;

  private Main() {}

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("serve", ServeCommand.class);
    commands.put("gate", GateCommand.class);
    commands.put("health", HealthCommand.class);
    commands.put("verify", VerifyCommand.class);
    commands.put("backup", BackupCommand.class);
    commands.put("restore", RestoreCommand.class);
    commands.put("eval", EvalCommand.class);
    commands.put("passwd", PasswdCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("test", TestCommand.class);
    commands.put("lsp", LspCommand.class);
    commands.put("export", ExportCommand.class);
    commands.put("import", ImportCommand.class);
    commands.put("pull", PullCommand.class);
    commands.put("push", PushCommand.class);
    return commands;
  }

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("lsp")) {
      QuickStart.relaunchUnlessTuned(args);
    }
    OutOfMemory.endProcessWhenUncaught();
    if (args.length > 0 && (args[0].equals("serve") || args[0].equals("gate"))) {
      ServeCommand.prepareProcess();
    } else {
      switchOffLogging();
    }
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = standardError();
    DeepStack.thread("command", () -> executeAndExit(out, err, args)).start();
  }

  /** Left to die of what it throws, this thread would let the JVM end with 0. */
  private static void executeAndExit(PrintWriter out, PrintWriter err, String[] args) {
    int status = FAILED;
    try {
      status = execute(out, err, args);
    } catch (OutOfMemoryError fault) {
      OutOfMemory.exitIfCauseOf(fault);
    } finally {
      System.exit(status);
    }
  }

  static PrintWriter standardError() {
    return new PrintWriter(System.err, true, UTF_8);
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
      requireReadable(args);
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

  private static void requireReadable(String[] args) {
    for (String argument : args) {
      if (SystemText.isMangled(argument)) {
        String shown = Literals.abbreviate(argument, SHOWN_ARGUMENT_LENGTH);
        throw new SetupException(SystemText.explain("the argument " + shown));
      }
    }
    // Java would take each relative path to start at a folder with the mangled name.
    if (SystemText.isMangled(System.getProperty("user.dir", ""))) {
      throw new SetupException(SystemText.explain("the name of the current folder"));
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
    return thrown instanceof SetupException ? ExitCode.USAGE : FAILED;
  }

  private static int explainUsage(ParameterException wrong, PrintWriter err) {
    err.print(Complaints.aboutUsage(wrong));
    return ExitCode.USAGE;
  }
}
