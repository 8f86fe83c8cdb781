package permafrost.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import permafrost.source.Mode;
import permafrost.source.files.FolderWatch;
import permafrost.source.sync.FolderPush;
import permafrost.source.sync.SyncFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Merge a folder's edits into a running server, all of them or none.")
final class PushCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin ServerLogin login = new ServerLogin();

  @Parameters(
      index = "2..*",
      paramLabel = "PATH",
      description = "Push only these files and folders of DIR.")
  List<Path> only = new ArrayList<>();

  @Option(names = "--force", description = "Take the file's side in each conflict.")
  boolean force;

  @Option(names = "--reset", description = "Make each object what its file says, edited or not.")
  boolean reset;

  @Option(names = "--watch", description = "Stay, and push again whenever a file is saved.")
  boolean watch;

  @Override
  public Integer call() throws IOException {
    if (watch && (force || reset)) {
      throw new ParameterException(
          spec.commandLine(), "--watch goes alone, or each save could undo another's work.");
    }
    Path folder = login.folder.toRealPath();
    if (!Files.isDirectory(folder)) {
      throw new NotDirectoryException(login.folder.toString());
    }
    for (Path path : only) {
      if (!path.toRealPath().startsWith(folder)) {
        throw new CommandFailure(path + " is not in " + login.folder + ".");
      }
    }
    FolderPush push = new FolderPush(login.connect(), login.folder);
    return watch ? keepPushing(push) : pushOnce(push);
  }

  private int pushOnce(FolderPush push) throws IOException {
    Mode policy = force ? Mode.FORCE : Mode.MERGE;
    return ServerLogin.print(push.run(only, reset ? Mode.RESET : policy), spec.commandLine());
  }

  /** What fails, as while the server restarts, is sent again with the next save. */
  private int keepPushing(FolderPush push) throws IOException {
    try (FolderWatch folder = new FolderWatch(login.folder)) {
      spec.commandLine().getOut().println("Watching " + login.folder + "; Ctrl-C stops.");
      while (true) {
        folder.awaitSaves();
        try {
          pushOnce(push);
        } catch (SyncFailure | IOException failure) {
          spec.commandLine().getErr().println(Complaints.aboutFailure(failure));
        }
      }
    } catch (InterruptedException stopped) {
      return ExitCode.OK;
    }
  }
}
