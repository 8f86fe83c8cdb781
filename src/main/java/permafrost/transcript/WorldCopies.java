package permafrost.transcript;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import permafrost.store.Store;
import permafrost.store.WorldImage;
import permafrost.world.World;

/** One test's own worlds, in memory. They are journalled only if the test restarts the server. */
final class WorldCopies implements AutoCloseable {
  private final WorldImage image;
  private final boolean isJournalled;
  private final Map<String, Supplier<Store>> folders = new HashMap<>();
  private final Map<String, Store> stores = new HashMap<>();

  WorldCopies(WorldImage image, boolean isJournalled) {
    this.image = image;
    this.isJournalled = isJournalled;
  }

  /** The copy of this name, as a server would find it that started just now. */
  World open(String name) {
    if (!isJournalled) {
      return image.load();
    }
    Store old = stores.remove(name);
    if (old != null) {
      old.close();
    }
    Store store = folders.computeIfAbsent(name, missing -> image.copyFolder()).get();
    stores.put(name, store);
    return store.world();
  }

  @Override
  public void close() {
    stores.values().forEach(Store::close);
  }
}
