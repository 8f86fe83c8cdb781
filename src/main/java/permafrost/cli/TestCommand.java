package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import permafrost.server.ServerOptions;
import permafrost.source.Report;
import permafrost.source.files.SourceFiles;
import permafrost.transcript.Coverage;
import permafrost.transcript.JUnitXml;
import permafrost.transcript.Result;
import permafrost.transcript.Result.Verdict;
import permafrost.transcript.Runner;
import permafrost.transcript.StartingWorld;
import permafrost.transcript.TranscriptFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Plays transcripts against a world, and prints what went otherwise than they say. */
@Command(
    sortOptions = false,
    description = "Play transcripts against a world, and compare what its players see.")
final class TestCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--world",
      paramLabel = "DIR",
      description = "Source files to import before the tests. It may be given more than once.")
  List<Path> worldFolders = List.of();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Start from a copy of this data folder, which is only read.")
  @Nullable Path data;

  @Option(names = "--rewrite", description = "Make the files that fail expect what was seen.")
  boolean rewrites;

  @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
  @Nullable Path junitFile;

  @Option(names = "--unreached", description = "List the methods that no test reached.")
  boolean listsUnreached;

  @Option(names = "--show-setup", description = "Print what the setup of a failed test printed.")
  boolean showsSetup;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The seed of chance in each test. Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A transcript, or a folder of .txt files.")
  List<Path> paths = List.of();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    List<Path> files = TranscriptFiles.find(paths);
    StartingWorld world = new StartingWorld(data, worldFiles());
    Coverage coverage = listsUnreached ? new Coverage(world) : null;
    List<Result> results = new ArrayList<>();
    try (Runner runner = new Runner(world, this::serverOptions, seed, coverage)) {
      List<CompletableFuture<Result>> started =
          files.stream().map(file -> runner.start(file, rewrites)).toList();
      for (CompletableFuture<Result> test : started) {
        Result result = await(test);
        print(result, out);
        results.add(result);
      }
    }
    if (coverage != null) {
      print(coverage.summarize(), out);
    }
    out.println(summary(results));
    if (junitFile != null) {
      JUnitXml.write(results, junitFile);
    }
    return results.stream().allMatch(Result::isSuccess) ? ExitCode.OK : Main.FAILED;
  }

  private static Result await(CompletableFuture<Result> test) {
    try {
      return test.join();
    } catch (CompletionException wrapped) {
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    }
  }

  private List<SourceFiles.Found> worldFiles() throws IOException {
    for (Path folder : worldFolders) {
      if (SourceFiles.find(folder).isEmpty()) {
        throw new CommandFailure("There are no .cool or .yml files in " + folder + ".");
      }
    }
    return SourceFiles.find(worldFolders);
  }

  private ServerOptions serverOptions() {
    return data == null ? new ServerOptions() : OptionsFile.optionsIn(data);
  }

  private void print(Result result, PrintWriter out) {
    if (result.verdict() != Verdict.PASSED) {
      out.println(result.verdict() + " " + result.name());
      result.details().lines().forEach(out::println);
      if (showsSetup && !result.setup().isEmpty()) {
        out.println("Its setup printed:");
        result.setup().lines().forEach(out::println);
      }
      out.println();
    }
  }

  private static void print(Coverage.Summary coverage, PrintWriter out) {
    int unreached = coverage.unreached().size();
    out.printf(
        "Methods and states that no test reached: %d of %d%n", unreached, coverage.routines());
    coverage.unreached().forEach(name -> out.println("  " + name));
  }

  private static String summary(List<Result> results) {
    StringJoiner summary = new StringJoiner(", ", Report.count(results.size(), "test") + ": ", ".");
    for (Verdict verdict : Verdict.values()) {
      long count = verdict.countIn(results);
      if (count > 0) {
        summary.add(count + " " + verdict.name().toLowerCase(Locale.ROOT));
      }
    }
    return summary.toString();
  }
}
