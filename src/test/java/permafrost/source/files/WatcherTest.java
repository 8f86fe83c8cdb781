package permafrost.source.files;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.source.Workshop;
import permafrost.testing.TextFiles;

class WatcherTest {
  private final Workshop shop = Workshop.withPlayers();
  private final ExecutorService worldThread = Executors.newSingleThreadExecutor();
  private final AtomicInteger imports = new AtomicInteger();
  @TempDir Path folder;
  private Watcher watcher;

  @BeforeEach
  void watch() throws IOException {
    save("bell.cool", "object $bell public num rings = 1; endobject");
    watcher =
        Watcher.start(
            folder,
            shop.sources,
            work -> {
              worldThread.execute(work);
              imports.incrementAndGet();
            });
    awaitResult("$bell.rings", "1");
  }

  @AfterEach
  void stop() throws IOException {
    watcher.close();
    worldThread.shutdown();
  }

  private void save(String path, String text) throws IOException {
    TextFiles.write(folder.resolve(path), text);
  }

  private void awaitResult(String code, String literal) {
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(30))
        .until(() -> worldThread.submit(() -> shop.wizard(code)).get(), literal::equals);
  }

  @Test
  void savedFilesAreImportedAlsoFromNewFolders() throws IOException {
    save("bell.cool", "object $bell public num rings = 2; endobject");
    awaitResult("$bell.rings", "2");

    save("new/deep/gong.cool", "object $gong parents $bell; endobject");
    awaitResult("$gong.rings", "2");
  }

  @Test
  void aBrokenFileHoldsUpNoOtherAndLoadsOnceItCan() throws IOException {
    save("gong.cool", "object $gong parents $brass; endobject");
    await().until(() -> imports.get() > 1);

    save("bell.cool", "object $bell public num rings = 3; endobject");
    awaitResult("$bell.rings", "3");

    save("brass.cool", "object $brass public num shine = 4; endobject");
    awaitResult("$gong.shine", "4");
  }

  @Test
  void aFolderThatIsRenamedIsStillWatched() throws IOException {
    save("rooms/deep/hall.cool", "object $hall public num doors = 1; endobject");
    awaitResult("$hall.doors", "1");
    int before = imports.get();

    Files.move(folder.resolve("rooms"), folder.resolve("places"));
    await().until(() -> imports.get() > before);
    save("places/deep/hall.cool", "object $hall public num doors = 2; endobject");

    awaitResult("$hall.doors", "2");
  }

  @Test
  void theFolderMayGoAndComeBack(@TempDir Path elsewhere) throws IOException {
    Files.delete(folder.resolve("bell.cool"));
    Files.delete(folder);
    save("bell.cool", "object $bell public num rings = 2; endobject");
    awaitResult("$bell.rings", "2");

    Files.move(folder, elsewhere.resolve("old"));
    save("bell.cool", "object $bell public num rings = 3; endobject");
    awaitResult("$bell.rings", "3");

    save("bell.cool", "object $bell public num rings = 4; endobject");
    awaitResult("$bell.rings", "4");
  }
}
