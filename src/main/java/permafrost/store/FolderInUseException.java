package permafrost.store;

import java.nio.file.Path;
import permafrost.store.disk.StoreException;

/** Another process has the data folder open for writing. */
public final class FolderInUseException extends StoreException {
  private static final long serialVersionUID = 1L;

  FolderInUseException(Path folder) {
    super("The data folder " + folder + " is in use by another Permafrost.");
  }
}
