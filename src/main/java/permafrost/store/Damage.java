package permafrost.store;

import java.io.IOException;
import java.nio.file.Path;

/** A file is not as it was written. Whoever catches this knows the remedy. */
final class Damage extends IOException {
  private static final long serialVersionUID = 1L;

  Damage(Path file, long line, String problem) {
    super(file + " is damaged at line " + line + ": " + problem + ".");
  }

  private Damage(String message) {
    super(message);
  }

  static Damage missing(Path file) {
    return new Damage(file + " is missing.");
  }

  StoreException withRemedy(String remedy) {
    return new StoreException(getMessage() + " " + remedy);
  }
}
