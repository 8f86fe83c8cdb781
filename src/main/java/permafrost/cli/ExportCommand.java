package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import permafrost.account.Guests;
import permafrost.source.Report;
import permafrost.source.files.ExportFolder;
import permafrost.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a world as source. It only reads the data folder, so a server may be using it. */
@Command(description = "Write the world as source files, one for each object.")
final class ExportCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin DataOption data = new DataOption();

  @Option(names = "--force", description = "Overwrite files whose edits have not been imported.")
  boolean force;

  @Parameters(paramLabel = "OUT", description = "The folder to write to.")
  Path folder = Path.of("");

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    Offline offline =
        new Offline(Store.read(data.folder), data.budgets(), out, spec.commandLine().getErr());
    // A guest would come back from the files as a lasting player. This copy is never stored.
    offline.machine().vm().service(Guests.class).removeAbsent();
    ExportFolder.Counts counts = offline.sources().export(folder, force);
    out.printf(
        "Exported %s to %s: %s written, %s removed.%n",
        Report.count(counts.objects(), "object"),
        folder,
        Report.count(counts.written(), "file"),
        counts.removed());
    return ExitCode.OK;
  }
}
