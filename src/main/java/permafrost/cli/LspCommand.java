package permafrost.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import permafrost.engine.Budgets;
import permafrost.game.Assembly;
import permafrost.lsp.CoolLanguageServer;
import permafrost.world.World;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves an editor, which starts this itself. */
@Command(description = "Be an editor's language server, on standard input and output.")
final class LspCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Option(names = "--stdio", hidden = true, description = "Some editors always pass this.")
  boolean stdio;

  @Override
  public Integer call() throws IOException {
    boolean wasShutDown = CoolLanguageServer.serve(System.in, System.out, this::emptyWorld);
    return wasShutDown ? ExitCode.OK : Main.FAILED;
  }

  /** Standard output belongs to the protocol. */
  private Assembly emptyWorld() {
    PrintWriter err = spec.commandLine().getErr();
    return new Offline(new World(), Budgets.STANDARD, err, err).assembly();
  }
}
