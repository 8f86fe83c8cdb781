package permafrost.task;

import java.util.List;
import permafrost.world.WorldObject;

/** Where the text that world code sends goes, once its slice has committed. */
public interface Terminal {
  /** Whether text for this object would reach anyone. */
  boolean isConnected(WorldObject object);

  /** Whether a player's connection may have outlasted the restart, as one behind a gate does. */
  default boolean outlastsRestart(WorldObject player) {
    return false;
  }

  /** Shows text to whoever is connected to the object, with or without a line end after it. */
  void write(WorldObject object, String text, boolean endsLine);

  /** Keeps a player's next line waiting until this time of the {@link SteadyClock}. */
  default void holdInput(WorldObject player, long until) {}

  /** Keeps the traceback of a fault that no connected author has been shown. */
  void logFault(List<String> traceback);
}
