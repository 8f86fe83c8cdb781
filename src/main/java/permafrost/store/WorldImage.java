package permafrost.store;

import static permafrost.store.format.FileKind.SNAPSHOT;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;
import permafrost.store.disk.Disk;
import permafrost.store.disk.MemoryDisk;
import permafrost.store.disk.StoreException;
import permafrost.store.format.Header;
import permafrost.world.World;

/**
 * A world at one moment, stored in memory as a data folder would hold it. Any thread can load
 * copies from it, which share nothing.
 */
public final class WorldImage {
  private static final Path PATH = Path.of("image");

  private final MemoryDisk disk = new MemoryDisk();
  private final Instant time;
  private final long bytes;

  /** Takes what a world has committed, as of this time. */
  public WorldImage(World world, Instant time) {
    this.time = time;
    Folder folder = new Folder(disk, PATH);
    Header header = new Header(UUID.randomUUID().toString(), 1, 0, time, world.nextId());
    try {
      Beginning.write(folder, header, world);
      bytes = folder.size(SNAPSHOT, header.generation());
    } catch (IOException e) {
      throw new StoreException("copy the world", e);
    }
  }

  /** The world in a data folder as of its last commit. Nothing is written there, or locked. */
  public static WorldImage read(Path data) {
    try {
      Recovery.Result latest = Recovery.latest(new Folder(Disk.LOCAL, data));
      return new WorldImage(latest.world(), latest.time());
    } catch (IOException e) {
      throw new StoreException("read the data folder " + data, e);
    }
  }

  public Instant time() {
    return time;
  }

  /** The size of its snapshot. */
  public long bytes() {
    return bytes;
  }

  /** A copy whose commits go nowhere. */
  public World load() {
    try {
      return Recovery.latest(new Folder(disk, PATH)).world();
    } catch (IOException e) {
      throw new StoreException("copy the world", e);
    }
  }

  /** A copy of the folder. Each call of the result opens it, with all that was stored before. */
  public Supplier<Store> copyFolder() {
    MemoryDisk copy = disk.copy();
    return () -> Store.open(PATH, Retention.DEFAULT, copy);
  }
}
