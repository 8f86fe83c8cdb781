package permafrost.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import permafrost.source.sync.FolderPull;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(description = "Bring a folder up to date with your objects on a running server.")
final class PullCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin ServerLogin login = new ServerLogin();

  @Option(names = "--values", description = "Also take the values that play has given variables.")
  boolean takesValues;

  @Override
  public Integer call() throws IOException {
    FolderPull pull = new FolderPull(login.connect(), login.folder, takesValues);
    return ServerLogin.print(pull.run(), spec.commandLine());
  }
}
