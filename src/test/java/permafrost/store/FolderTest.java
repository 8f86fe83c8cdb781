package permafrost.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.store.Worlds.saved;
import static permafrost.store.Worlds.set;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.store.disk.SlowDisk;

/** Data folders on the real disk. */
class FolderTest {
  @TempDir Path temp;

  @Test
  void aFolderAndItsFilesAreClosedToOthers() throws IOException {
    Path data = temp.resolve("deep/data");
    saved(Store.open(data)).close();
    assertThat(mode(data)).isEqualTo("rwx------");
    assertThat(mode(data.resolve("snapshot-00000001.jsonl"))).isEqualTo("rw-------");
    assertThat(mode(data.resolve("journal-00000001.jsonl"))).isEqualTo("rw-------");
  }

  @Test
  void aSecondWriterIsKeptOutUntilTheFirstCloses() {
    try (Store first = saved(Store.open(temp))) {
      assertThatThrownBy(() -> Store.open(temp)).isInstanceOf(FolderInUseException.class);
      set(first, "v", 1L);
    }
    try (Store second = Store.open(temp)) {
      assertThat(second.world().system().get("v")).isEqualTo(1L);
    }
  }

  @Test
  void aFolderWithOnlySettingsIsEmptyAndStaysSoUntilAWorldIsSaved() throws IOException {
    Files.createFile(temp.resolve("permafrost.properties"));
    Files.createDirectory(temp.resolve("logs"));
    Files.createDirectory(temp.resolve("plugins"));
    Files.createDirectory(temp.resolve("import"));
    for (int i = 0; i < 2; i++) {
      try (Store store = Store.open(temp)) {
        assertThat(store.isNew()).isTrue();
        set(store, "v", 1L);
      }
    }
  }

  @Test
  void aFolderOfOtherFilesIsLeftAlone() throws IOException {
    Files.createFile(temp.resolve("thesis.txt"));
    assertThatThrownBy(() -> Store.open(temp)).hasMessageContaining("other files, such as thesis");
    assertThat(temp.toFile().list()).containsExactly("thesis.txt");
  }

  @Test
  void aPathThatIsNoFolderIsRefusedInWords() throws IOException {
    Path file = Files.createFile(temp.resolve("file"));
    assertThatThrownBy(() -> Store.open(file))
        .hasMessage("Cannot open the data folder %s: %s: not a folder.", file, file);
  }

  @Test
  void onlyOpenMakesAFolder() {
    Path missing = temp.resolve("missing");
    assertThatThrownBy(() -> Store.read(missing)).hasMessage("There is no world in %s.", missing);
    assertThatThrownBy(() -> Store.openExisting(missing)).hasMessageContaining("no world");
    assertThat(missing).doesNotExist();
  }

  @Test
  void aReaderSeesAllThatWasShownWhileFilesComeAndGo() {
    AtomicLong shown = new AtomicLong();
    AtomicBoolean enough = new AtomicBoolean();
    Disk disk = new SlowDisk(Duration.ofMillis(1));
    try (Store store = saved(Store.open(temp, new Retention(1, 0), disk))) {
      set(store, "v", 0L);
      CompletableFuture<Void> play =
          CompletableFuture.runAsync(
              () -> {
                while (!enough.get()) {
                  set(store, "v", shown.get() + 1);
                  shown.incrementAndGet();
                }
              });
      try {
        while (store.stats().snapshots() < 30 && !play.isDone()) {
          long before = shown.get();
          assertThat((Long) Store.read(temp).system().get("v")).isGreaterThanOrEqualTo(before);
          assertThat(Verification.of(temp).objects()).isEqualTo(1);
        }
      } finally {
        enough.set(true);
        play.join();
      }
    }
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
