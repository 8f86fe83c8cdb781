package permafrost.store.disk;

import java.io.IOException;
import permafrost.source.FileProblems;

/** A data folder cannot be used. The message is written for its admin. */
public class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StoreException(String message) {
    super(message);
  }

  /** A failure to do something, such as "read the world in data". */
  public StoreException(String action, IOException cause) {
    super("Cannot " + action + ": " + FileProblems.describe(cause) + ".", cause);
  }
}
