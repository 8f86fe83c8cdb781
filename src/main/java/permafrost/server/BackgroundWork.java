package permafrost.server;

import permafrost.game.Game;
import permafrost.http.Inbound;

/**
 * The work that is no player's command: the world's tasks, and requests for its pages. While both
 * wait they get equal time, so a flood of requests cannot stop the tasks, nor they the pages.
 */
final class BackgroundWork {
  private final Game game;
  private final Inbound pages;

  /** In nanoseconds; below 0 when time is owed to the pages. */
  private long owedToTasks;

  BackgroundWork(Game game, Inbound pages) {
    this.game = game;
    this.pages = pages;
  }

  /** Does one piece of it, and says whether there was any. */
  boolean runNext() {
    if (owedToTasks <= 0 && !pages.hasRequests()) {
      return game.runBackground();
    }
    long start = System.nanoTime();
    if (owedToTasks > 0) {
      if (game.runBackground()) {
        owedToTasks -= System.nanoTime() - start;
        return true;
      }
      owedToTasks = 0;
    }
    boolean ran = pages.runNext();
    owedToTasks += ran ? System.nanoTime() - start : 0;
    return ran;
  }
}
