package permafrost.transcript;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import permafrost.game.Game;
import permafrost.game.Host;
import permafrost.source.files.ImportBuiltins;

/** A host with no other threads: slow work is done in order, on the world's own. */
final class InlineHost implements Host {
  private final Queue<Runnable> offloaded = new ArrayDeque<>();

  /** Takes from a game the services through which world code reaches outside the process. */
  static void confine(Game game) {
    game.machine().vm().services().withdraw(ImportBuiltins.Folder.class);
  }

  @Override
  public <T> void offload(Duration delay, Supplier<T> work, Consumer<T> then, Runnable failed) {
    offloaded.add(() -> then.accept(work.get()));
  }

  @Override
  public Map<String, Long> statistics() {
    return Map.of("commits", 0L, "syncs", 0L, "journal_bytes", 0L, "snapshots", 0L);
  }

  /** Does the oldest piece of offloaded work. Says whether there was any. */
  boolean runOffloaded() {
    Runnable next = offloaded.poll();
    if (next != null) {
      next.run();
    }
    return next != null;
  }
}
