package permafrost.store.format;

import java.io.IOException;
import java.nio.file.Path;
import permafrost.store.disk.StoreException;

/** A file is not as it was written. Whoever catches this knows the remedy. */
public final class Damage extends IOException {
  private static final long serialVersionUID = 1L;

  public Damage(Path file, long line, String problem) {
    super(file + " is damaged at line " + line + ": " + problem + ".");
  }

  private Damage(String message) {
    super(message);
  }

  public static Damage missing(Path file) {
    return new Damage(file + " is missing.");
  }

  public StoreException withRemedy(String remedy) {
    return new StoreException(getMessage() + " " + remedy);
  }
}
