package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.concurrent.Callable;
import permafrost.sims.ObjectFile;
import permafrost.source.Report;
import permafrost.source.SourceFile;
import permafrost.source.files.Sources;
import permafrost.world.World;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Tries an import on a world that has only the core, and reports every problem. */
@Command(description = "Compile source files against the core, and report every problem.")
final class CheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin DataOption data = new DataOption();

  @Option(names = "--syntax-only", description = "Only parse the files.")
  boolean syntaxOnly;

  @Option(names = "--explain", description = "Print each phrase of YAML beside its COOL.")
  boolean explain;

  @Mixin SourcePaths paths = new SourcePaths();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Iterator<SourceFile> files = paths.read();
    int errors = 0;
    if (syntaxOnly) {
      while (files.hasNext()) {
        errors += checkSyntax(files.next(), err);
      }
    } else {
      Sources sources = new Offline(new World(), data.budgets(), out, err).sources();
      for (Report report : sources.checker().check(files, explain ? out::println : line -> {})) {
        report.problems().forEach(err::println);
        errors += report.errors();
      }
    }
    String found = errors == 0 ? "No errors" : Report.count(errors, "error");
    out.println(found + " in " + Report.count(paths.count(), "file") + ".");
    return errors == 0 ? ExitCode.OK : Main.FAILED;
  }

  private static int checkSyntax(SourceFile file, PrintWriter err) {
    if (ObjectFile.isYaml(file.path()) && !file.diagnostics().hasErrors()) {
      ObjectFile.read(file.diagnostics());
    }
    file.diagnostics().render().forEach(err::println);
    return file.diagnostics().errorCount();
  }
}
