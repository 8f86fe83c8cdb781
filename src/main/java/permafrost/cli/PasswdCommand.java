package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.Passwords;
import permafrost.lang.SourceText;
import permafrost.store.FolderInUseException;
import permafrost.store.Store;
import permafrost.world.Transaction;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Set a player's password, typed at a hidden prompt or piped in as one line.")
final class PasswdCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin DataOption data = new DataOption();

  @Parameters(paramLabel = "NAME", description = "The name that she logs in with.")
  String name = "";

  @Override
  public Integer call() throws IOException {
    Account account;
    try (Store store = Store.openExisting(data.folder)) {
      Accounts accounts = new Accounts(store.world());
      Transaction transaction = store.world().transaction();
      transaction.atomically(accounts::adoptPlayers);
      account = accounts.named(name);
      if (account == null) {
        throw new CommandFailure("No player in " + data.folder + " has that name.");
      }
      Account found = account;
      String hash = Passwords.hash(readNewPassword(), Passwords.Cost.NORMAL);
      transaction.atomically(() -> accounts.setPassword(found, hash));
    } catch (FolderInUseException e) {
      throw new CommandFailure(e.getMessage() + " In the game, a wizard can use @newpassword.");
    }
    spec.commandLine().getOut().println("Changed the password of " + account.name() + ".");
    return ExitCode.OK;
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 to 21 and 25 give null for a pipe.
  private static String readNewPassword() throws IOException {
    Console console = System.console();
    String password = console == null ? readLine() : askTwice(console);
    String problem = Passwords.problem(password);
    if (problem != null) {
      throw new CommandFailure(problem + " Nothing is changed.");
    }
    return password;
  }

  private static String readLine() throws IOException {
    String line = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    return new SourceText("password", Objects.requireNonNullElse(line, "")).text();
  }

  private static String askTwice(Console console) {
    char[] first = console.readPassword("New password: ");
    if (first == null || !Arrays.equals(first, console.readPassword("New password again: "))) {
      throw new CommandFailure("The passwords differ. Nothing is changed.");
    }
    return new String(first);
  }
}
