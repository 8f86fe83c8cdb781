package permafrost.server;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.engine.DeepStack;
import permafrost.game.FileRequests;
import permafrost.game.Game;
import permafrost.http.HttpSettings;
import permafrost.http.Inbound;
import permafrost.http.Outbound;
import permafrost.net.client.HttpClient;
import permafrost.server.logs.Logs;
import permafrost.source.Report;
import permafrost.source.files.Kits;
import permafrost.source.files.Sources;
import permafrost.source.files.Watcher;
import permafrost.store.Retention;
import permafrost.store.Store;
import permafrost.store.disk.Disk;

/**
 * The life of a server, from opening its folder to closing it, on the thread that runs the world.
 *
 * <p>The ports are bound on another thread while the world loads. A new world is stored only once
 * they are, so a start that fails leaves no wizard whose password nobody was shown.
 */
public final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  private final ServerOptions options;
  private final Disk disk;
  private final Consumer<String> console;
  private final Thread thread = DeepStack.thread("world", this::live);
  private final Mailbox mailbox = new Mailbox(thread);
  private final CompletableFuture<Integer> port = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  private Server(ServerOptions options, Disk disk, Consumer<String> console) {
    this.options = options;
    this.disk = disk;
    this.console = console;
  }

  /**
   * Starts a server, and does not wait for it.
   *
   * @param console gets the lines that are for the admin's eyes and not for a log
   */
  public static Server start(ServerOptions options, Disk disk, Consumer<String> console) {
    Server server = new Server(options, disk, console);
    server.thread.start();
    return server;
  }

  /** Waits until the server is ready, and gives its telnet port. */
  public int awaitPort() {
    return await(port);
  }

  /** Tells the players and stops cleanly. Any thread may call this; it does not wait. */
  public void stop() {
    mailbox.post(game -> game.shutDown(0, ""));
  }

  /**
   * Waits until the folder is closed, and throws whatever stopped the server, if it was a fault.
   */
  public void awaitStop() {
    await(stopped);
  }

  private void live() {
    try {
      serve();
      LOG.info("Stopped");
      stopped.complete(null);
    } catch (IOException | RuntimeException | Error fault) {
      port.completeExceptionally(fault);
      stopped.completeExceptionally(fault);
    }
  }

  private void serve() throws IOException {
    Retention retention = new Retention(options.snapshotAfterBytes, options.historyBytes);
    // The ports close last, so that the output which the store was holding still goes out.
    try (Ports ports = new Ports(options, mailbox);
        BrokerPort broker = new BrokerPort(options.links);
        Plugins plugins = new Plugins(options.data.resolve("plugins"));
        HttpClient client = new HttpClient(options.http.allowed, options.http.maxBodyBytes);
        Store store = Store.open(options.data, retention, disk);
        PasswordThreads passwords = new PasswordThreads(mailbox, store)) {
      Logs.alsoTo(options.data);
      ports.open();
      broker.name(store.world());
      Game game = new Game(store.world(), options.game(), System::currentTimeMillis, passwords);
      plugins.register(game.machine(), mailbox);
      HttpSettings http = options.http.settings(options.data);
      game.machine().vm().services().add(new Outbound(game.machine(), http, client, mailbox));
      FileRequests files = new FileRequests(game, passwords, http.maxBodyBytes());
      Inbound pages = new Inbound(game.machine(), http, ports.pageQueue(), files);
      Path watched = options.watch;
      try (Closeable watcher =
          watched == null ? null : Watcher.start(watched, game.sources(), mailbox)) {
        prepareWorld(store, game, ports);
        WorldLoop loop =
            new WorldLoop(game, pages, store, mailbox, broker.before(ports.awaitOpen()));
        game.guardHeap();
        broker.link(game, mailbox);
        game.boot();
        port.complete(ports.announce(game, store, console));
        loop.run();
      }
    }
  }

  private void prepareWorld(Store store, Game game, Ports ports) throws IOException {
    Sources sources = game.sources();
    WizardPassword password = new WizardPassword(options.passwordCost, console);
    if (store.isNew()) {
      password.prepare();
      FirstWorld.create(sources, options);
    }
    ports.awaitOpen();
    if (!store.isNew() && sources.coreIsOutdated()) {
      upgradeCore(store, sources);
    }
    sources.open();
    if (!store.isNew()) {
      upgradeKits(sources.kits());
    }
    game.openAccounts(password::hash);
    if (store.isNew()) {
      store.saveFirstWorld();
    }
  }

  /** The old core may not fit this server, so a new one that cannot go in stops the start. */
  private static void upgradeCore(Store store, Sources sources) {
    // Before the snapshot, or a service that is restarted over and over would push out the old
    // ones.
    Report trial = sources.tryCore();
    if (trial.errors() > 0) {
      throw new ServerException(
          "This jar's core cannot be merged into the world, which is unchanged. Go back to the"
              + " jar that last ran it, or mend what these errors name with 'eval'.\n"
              + String.join("\n", trial.problems()));
    }
    await(store.snapshot());
    Report upgrade = sources.upgradeCore();
    upgrade.problems().forEach(line -> LOG.warn("{}", line));
    LOG.info("This jar has another core than the world had. {}", upgrade.summary());
  }

  /** A kit's team can edit it, so one that cannot be merged must not keep the server down. */
  private static void upgradeKits(Kits kits) {
    for (String kit : kits.outdated()) {
      Report upgrade = kits.upgrade(kit);
      upgrade.problems().forEach(line -> LOG.warn("{}", line));
      LOG.info("This jar has another {} kit than the world had. {}", kit, upgrade.summary());
    }
  }

  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof IOException problem) {
        throw new UncheckedIOException(problem);
      } else if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
