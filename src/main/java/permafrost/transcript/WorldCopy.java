package permafrost.transcript;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import permafrost.store.Store;
import permafrost.store.WorldImage;
import permafrost.world.World;

/** One test's own world, in memory. It is journalled only if the test restarts the server. */
final class WorldCopy implements AutoCloseable {
  private final WorldImage image;
  private final @Nullable Supplier<Store> folder;
  private @Nullable Store store;

  WorldCopy(WorldImage image, boolean isJournalled) {
    this.image = image;
    this.folder = isJournalled ? image.copyFolder() : null;
  }

  /** The world as a server would find it that started just now. */
  World open() {
    if (folder == null) {
      return image.load();
    }
    close();
    store = folder.get();
    return store.world();
  }

  @Override
  public void close() {
    if (store != null) {
      store.close();
    }
  }
}
