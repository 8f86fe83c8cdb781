package permafrost.server;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.game.Game;
import permafrost.http.Inbound;
import permafrost.net.Link;
import permafrost.net.Output;
import permafrost.store.Store;
import permafrost.task.Wait;
import permafrost.world.Effects;

/**
 * The loop of the one thread that runs world code. It never waits for the disk or a socket.
 *
 * <p>Each round takes in what other threads have posted, runs the effects whose commits are synced,
 * runs commands, runs background work, and passes on the output.
 */
final class WorldLoop implements Store.Listener {
  private static final Logger LOG = LoggerFactory.getLogger(WorldLoop.class);

  /** While both kinds of work wait, commands get this many times as long as background work. */
  private static final int COMMAND_SHARE = 5;

  /** The longest that output and new input wait for the commands of one round. */
  private static final long COMMAND_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private static final long BACKGROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  /** Also how soon the loop notices a stalled disk, or a clock that was set forward. */
  private static final long LONGEST_SLEEP_MILLIS = 500;

  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final String PAUSED =
      "*** The world is paused until the server can write to its disk. Nothing is lost. ***\n";
  private static final String RESUMED = "*** The world is running again ***\n";

  private final Game game;
  private final BackgroundWork background;
  private final EarlyCompiler earlyCompiler;
  private final Store store;
  private final Consumer<List<Link.Delivery>> network;
  private final Mailbox mailbox;
  private final Set<Link> toldOfPause = new HashSet<>();
  private final SyncGate gate;
  private final Effects effects;
  private volatile boolean diskIsFailing;
  private volatile @Nullable String fatalProblem;

  /** In nanoseconds; below 0 after a long background slice, which commands then make up for. */
  private long owedToBackground;

  /** When the store last had room for more commits. */
  private long lastReady = System.nanoTime();

  WorldLoop(
      Game game,
      Inbound pages,
      Store store,
      Mailbox mailbox,
      Consumer<List<Link.Delivery>> network) {
    this.game = game;
    this.background = new BackgroundWork(game, pages);
    this.earlyCompiler = new EarlyCompiler(game.machine().vm());
    this.mailbox = mailbox;
    this.store = store;
    this.network = network;
    effects = store.world().transaction().effects();
    gate = new SyncGate(game, store, network, mailbox::wake);
    store.setListener(this);
  }

  /**
   * Runs the game until it is over, and leaves its last output for the store's last sync.
   *
   * @throws ServerException if the store fails for good
   */
  void run() {
    while (!game.isOver()) {
      readMail();
      runEffects();
      game.endIfDue(); // Even while the disk lets nothing else run.
      boolean moreCommands = runCommands();
      if (!moreCommands) {
        gate.offer(); // No reply waits for background work.
      }
      boolean moreBackground = (moreCommands && owedToBackground <= 0) || runBackground();
      gate.offer();
      watchDisk();
      if (!moreCommands && !moreBackground && mailbox.isEmpty() && !game.isOver()) {
        useSpareTime();
      }
    }
    runFor(STALL_NANOS, game::runInput); // The hooks of those who were just disconnected.
    finishEffects();
    gate.finish();
  }

  private void useSpareTime() {
    try {
      if (earlyCompiler.compileNext(game.census().connections())) {
        return;
      }
    } catch (RuntimeException | StackOverflowError fault) {
      report(fault);
    }
    sleep();
  }

  private void runEffects() {
    try {
      while (store.isReady() && effects.runNext()) {}
    } catch (RuntimeException fault) {
      report(fault);
      mailbox.wake();
    }
  }

  /** An effect may call back into the world, which it cannot do once the store is closing. */
  private void finishEffects() {
    long start = System.nanoTime();
    while (!effects.isEmpty() && System.nanoTime() - start < STALL_NANOS) {
      gate.offer();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LONGEST_SLEEP_MILLIS));
      runEffects();
    }
  }

  private boolean hasRoomForBackground() {
    return store.isReadyForBackground() && !effects.isBusy();
  }

  private boolean runCommands() {
    long start = System.nanoTime();
    boolean more = runFor(COMMAND_NANOS, game::runInput);
    owedToBackground += (System.nanoTime() - start) / COMMAND_SHARE;
    return more;
  }

  private boolean runBackground() {
    long start = System.nanoTime();
    long allowed = Math.max(owedToBackground, BACKGROUND_NANOS);
    BooleanSupplier step = () -> hasRoomForBackground() && background.runNext();
    boolean more = game.machine().scheduler().slices().together(() -> runFor(allowed, step));
    owedToBackground = Math.min(0, allowed - (System.nanoTime() - start));
    return more;
  }

  /** Runs steps until there are none or the time is up, and says whether there may be more. */
  private boolean runFor(long nanos, BooleanSupplier step) {
    long deadline = System.nanoTime() + nanos;
    try {
      while (store.isReady() && !effects.isFull() && step.getAsBoolean()) {
        if (System.nanoTime() - deadline >= 0) {
          return true;
        }
      }
      return false;
    } catch (RuntimeException fault) {
      report(fault);
      return true;
    }
  }

  private void readMail() {
    for (Consumer<Game> work; (work = mailbox.poll()) != null; ) {
      try {
        work.accept(game);
      } catch (RuntimeException fault) {
        report(fault);
      }
    }
  }

  private static void report(Throwable fault) {
    LOG.error("A fault in Permafrost itself, which is worth reporting", fault);
  }

  private void watchDisk() {
    String problem = fatalProblem;
    if (problem != null) {
      Output farewell =
          new Output.Text("*** The server cannot write to its disk, and must stop ***\n");
      tellAtOnce(game.links(), farewell, new Output.Close(true));
      throw new ServerException(problem);
    }
    if (diskIsFailing || hasStalled()) {
      tellAtOnce(game.links().stream().filter(toldOfPause::add).toList(), new Output.Text(PAUSED));
    } else if (!toldOfPause.isEmpty()) {
      tellAtOnce(toldOfPause, new Output.Text(RESUMED));
      toldOfPause.clear();
    }
  }

  private boolean hasStalled() {
    long now = System.nanoTime();
    lastReady = store.isReady() ? now : lastReady;
    return Math.max(now - lastReady, gate.nanosHeld()) > STALL_NANOS;
  }

  /** These notices reveal nothing about the world, so they need not wait for the disk. */
  private void tellAtOnce(Collection<Link> links, Output... words) {
    network.accept(links.stream().map(link -> new Link.Delivery(link, List.of(words), 0)).toList());
  }

  private void sleep() {
    long nextWork = hasRoomForBackground() ? game.nextDue() : Wait.NEVER;
    long millis = Math.min(nextWork, gate.nextDue()) - System.currentTimeMillis();
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Math.min(millis, LONGEST_SLEEP_MILLIS)));
  }

  @Override
  public void ready() {
    mailbox.wake();
  }

  @Override
  public void failing(String reason) {
    diskIsFailing = true;
    mailbox.wake();
  }

  @Override
  public void recovered() {
    diskIsFailing = false;
    mailbox.wake();
  }

  @Override
  public void failed(String reason) {
    fatalProblem = reason;
    mailbox.wake();
  }
}
