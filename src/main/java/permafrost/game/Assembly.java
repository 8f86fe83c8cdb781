package permafrost.game;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import permafrost.account.Absences;
import permafrost.account.AccountClause;
import permafrost.account.Accounts;
import permafrost.account.Bans;
import permafrost.account.Credentials;
import permafrost.account.Guests;
import permafrost.account.Invitations;
import permafrost.account.Visitors;
import permafrost.analysis.CodeSearchBuiltins;
import permafrost.editor.DraftBuiltins;
import permafrost.engine.Budgets;
import permafrost.engine.Machine;
import permafrost.http.Callers;
import permafrost.http.EscapeBuiltins;
import permafrost.http.HttpBuiltins;
import permafrost.http.Outbound;
import permafrost.http.Routes;
import permafrost.source.ListingBuiltins;
import permafrost.source.SourceBuiltins;
import permafrost.source.files.ImportBuiltins;
import permafrost.source.files.Sources;
import permafrost.source.history.HistoryBuiltins;
import permafrost.source.yaml.YamlBuiltins;
import permafrost.task.Terminal;
import permafrost.vm.Services;
import permafrost.world.World;

/**
 * A {@link Machine} with accounts, bans, source files and every built-in that the core calls. The
 * server and the commands that work without one both get their world's parts here, so they agree.
 */
public final class Assembly {
  private static final List<Class<?>> TOPICS =
      List.of(
          ConnectionBuiltins.class,
          SourceBuiltins.class,
          ListingBuiltins.class,
          CodeSearchBuiltins.class,
          DraftBuiltins.class,
          HistoryBuiltins.class,
          ImportBuiltins.class,
          YamlBuiltins.class,
          AccountBuiltins.class,
          AdmissionBuiltins.class,
          TravelBuiltins.class,
          EscapeBuiltins.class,
          HttpBuiltins.class,
          ServerBuiltins.class);

  private final Machine machine;
  private final Accounts accounts;
  private final Bans bans;
  private final Guests guests;
  private final Sources sources;

  /** Makes the parts that every world has. A server then calls {@link #serve}. */
  Assembly(World world, Budgets budgets, LongSupplier clock, Terminal terminal) {
    machine = new Machine(world, budgets, clock, terminal, TOPICS);
    accounts = new Accounts(world);
    bans = new Bans(world);
    guests = new Guests(world, accounts, bans, machine.scheduler());
    sources = new Sources(machine.vm(), List.of(new AccountClause(accounts)));
    world.teams().setAuditor(new TeamAudit(world, accounts, clock));
    machine.scheduler().restraints().setBanTest(player -> bans.refusal(player) != null);
    machine.vm().services().add(accounts, bans, guests, new Invitations(world), sources.history());
    machine.vm().services().add(new Callers(world), new Routes(world));
    Visitors visitors = new Visitors(world, accounts, bans, guests);
    machine.peers().setBanTest(visitors::isBanned);
    machine.vm().services().add(new Absences(world), visitors);
    machine.vm().services().markServerOnly(Outbound.class, Travels.class);
  }

  /** Nobody is connected to this one, and a built-in that needs a running server says so. */
  public static Assembly offline(
      World world, Budgets budgets, LongSupplier clock, Terminal terminal) {
    Assembly assembly = new Assembly(world, budgets, clock, terminal);
    Services services = assembly.machine.vm().services();
    services.markServerOnly(Game.class, Credentials.class, ImportBuiltins.Folder.class);
    assembly.machine.complete(new Connections(clock, nobody -> {}));
    return assembly;
  }

  /** Completes the machine with the services of a running server. */
  void serve(Game game, Connections connections, Credentials credentials, Path importFolder) {
    var imports = new ImportBuiltins.Folder(sources, importFolder);
    machine.complete(game, connections, credentials, imports);
  }

  public Machine machine() {
    return machine;
  }

  public Accounts accounts() {
    return accounts;
  }

  public Sources sources() {
    return sources;
  }

  Guests guests() {
    return guests;
  }

  Bans bans() {
    return bans;
  }
}
