package permafrost.peer;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import permafrost.testing.ServerProcess;

/** A process of a linked game, which is started again each time that it is killed. */
final class Party implements AutoCloseable {
  final String name;
  private final Supplier<ServerProcess> launcher;
  private volatile ServerProcess process;
  private CompletableFuture<Void> thaw = CompletableFuture.completedFuture(null);

  Party(String name, ServerProcess first, Supplier<ServerProcess> launcher) {
    this.name = name;
    this.launcher = launcher;
    process = first;
  }

  Party(String name, Supplier<ServerProcess> launcher) {
    this(name, launcher.get(), launcher);
  }

  /** Its latest run, which may still be starting. */
  ServerProcess process() {
    return process;
  }

  void killAndRestart() {
    ServerProcess old = process;
    if (!old.isAlive()) {
      throw new AssertionError(name + " ended by itself:\n" + old.output());
    }
    thaw.cancel(false);
    old.kill();
    process = launcher.get();
  }

  /** Freezes it for this long, and returns at once. */
  void freeze(Duration time) {
    awaitThaw();
    ServerProcess frozen = process;
    frozen.signal("STOP");
    var later = CompletableFuture.delayedExecutor(time.toMillis(), TimeUnit.MILLISECONDS);
    thaw = CompletableFuture.runAsync(() -> frozen.signal("CONT"), later);
  }

  void awaitThaw() {
    thaw.exceptionally(cancelled -> null).join();
  }

  @Override
  public void close() {
    process.kill();
  }
}
