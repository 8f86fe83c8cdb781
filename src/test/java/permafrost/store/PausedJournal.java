package permafrost.store;

import java.util.concurrent.Semaphore;
import permafrost.world.World;

/** Keeps the journal thread busy until closed, so that the commits meanwhile share one group. */
final class PausedJournal implements AutoCloseable {
  private final Semaphore paused = new Semaphore(0);
  private final Semaphore resumed = new Semaphore(0);

  PausedJournal(Store store) {
    World world = store.world();
    Thread test = Thread.currentThread();
    boolean[] ranAtOnce = {true};
    while (ranAtOnce[0]) {
      ranAtOnce[0] = false;
      // A commit that writes nothing, for the action to wait behind.
      world.transaction().atomically(() -> world.setOwner(world.system(), world.system()));
      store.afterSync(
          () -> {
            if (Thread.currentThread().equals(test)) {
              ranAtOnce[0] = true;
            } else {
              paused.release();
              resumed.acquireUninterruptibly();
            }
          });
    }
    paused.acquireUninterruptibly();
  }

  @Override
  public void close() {
    resumed.release();
  }
}
