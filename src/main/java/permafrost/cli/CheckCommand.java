package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import permafrost.lang.Expr;
import permafrost.lang.ObjectDeclaration;
import permafrost.sims.ObjectFile;
import permafrost.source.files.Mode;
import permafrost.source.files.Report;
import permafrost.source.files.SourceFile;
import permafrost.source.files.Sources;
import permafrost.value.ObjId;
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
  /** The core is numbered from here, out of the way of files that number their own objects. */
  private static final long FIRST_CORE_ID = 1_000_000_000;

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(names = "--syntax-only", description = "Only parse the files.")
  boolean syntaxOnly;

  @Option(names = "--explain", description = "Print each phrase of YAML beside its COOL.")
  boolean explain;

  @Mixin SourcePaths paths = new SourcePaths();

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    List<SourceFile> files = paths.read();
    int errors = 0;
    if (syntaxOnly) {
      for (SourceFile file : files) {
        if (ObjectFile.isYaml(file.path()) && !file.diagnostics().hasErrors()) {
          ObjectFile.read(file.diagnostics());
        }
        file.diagnostics().render().forEach(err::println);
        errors += file.diagnostics().errorCount();
      }
    } else {
      World world = new World();
      Sources sources = new Offline(world, out, err).sources();
      if (!Sources.holdsWholeWorld(files)) {
        world.reserveIdsBelow(FIRST_CORE_ID);
        sources.installBundled(/* withDemo= */ false);
      }
      for (List<SourceFile> program : programs(files)) {
        Report report = sources.importFiles(program, Mode.CHECK);
        if (explain) {
          report.explanations().forEach(out::println);
        }
        report.problems().forEach(err::println);
        errors += report.errors();
      }
    }
    String found = errors == 0 ? "No errors" : Report.count(errors, "error");
    out.println(found + " in " + Report.count(files.size(), "file") + ".");
    return errors == 0 ? ExitCode.OK : Main.FAILED;
  }

  /** Files are checked together, but one that numbers its objects anew starts another program. */
  private static List<List<SourceFile>> programs(List<SourceFile> files) {
    List<List<SourceFile>> programs = new ArrayList<>();
    Set<ObjId> taken = new HashSet<>();
    for (SourceFile file : files) {
      Set<ObjId> numbers = numbers(file);
      if (programs.isEmpty() || !Collections.disjoint(taken, numbers)) {
        programs.add(new ArrayList<>());
        taken.clear();
      }
      programs.get(programs.size() - 1).add(file);
      taken.addAll(numbers);
    }
    return programs;
  }

  private static Set<ObjId> numbers(SourceFile file) {
    Set<ObjId> numbers = new HashSet<>();
    for (ObjectDeclaration object : file.objects()) {
      if (object.name() instanceof Expr.Literal name
          && name.value() instanceof ObjId id
          && id.id() != 0) {
        numbers.add(id);
      }
    }
    return numbers;
  }
}
