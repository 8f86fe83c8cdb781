package permafrost.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static permafrost.store.Worlds.DATA;
import static permafrost.store.Worlds.journal;
import static permafrost.store.Worlds.journalEnd;
import static permafrost.store.Worlds.open;
import static permafrost.store.Worlds.set;
import static permafrost.store.Worlds.snapshot;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import permafrost.store.disk.StoreException;
import permafrost.world.World;

/** An unfinished last group is dropped, and every other fault stops the start. */
class DamageTest {
  /**
   * Generation 2 of a store that was killed: a group of one commit, then two groups of two. The
   * last was written, but not yet known to be synced.
   */
  private final SimulatedDisk disk;

  private final int lastGroupStart;
  private final byte[] endAfterLastGroup;

  DamageTest() {
    SimulatedDisk live = new SimulatedDisk();
    try (Store store = open(live)) {
      set(store, "v", 1L);
      store.snapshot().join();
      set(store, "v", 2L);
      commitTogether(store, 3L, 4L);
      lastGroupStart = live.get(journal(2)).length;
      byte[] endBeforeLastGroup = live.get(journalEnd(2));
      commitTogether(store, 5L, 6L);
      endAfterLastGroup = live.get(journalEnd(2));
      disk = live.afterKill();
      disk.put(journalEnd(2), endBeforeLastGroup);
    }
  }

  private static void commitTogether(Store store, long... values) {
    World world = store.world();
    try (PausedJournal unused = new PausedJournal(store)) {
      for (long value : values) {
        world.transaction().atomically(() -> world.set(world.system(), "v", value));
      }
    }
    Worlds.awaitSync(store);
  }

  @Test
  void theLastGroupCutAtAnyByteOpens() {
    byte[] whole = disk.get(journal(2));
    for (int length = lastGroupStart; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(valueWith(journal(2), cut)).isEqualTo(lineAt(cut, length) - 1L);
    }
  }

  @Test
  void theLastGroupWithAHoleAnywhereOpens() {
    byte[] whole = disk.get(journal(2));
    for (int at = lastGroupStart; at < whole.length; at++) {
      byte[] holed = whole.clone();
      Arrays.fill(holed, at, Math.min(at + 16, whole.length), (byte) 0);
      assertThat(valueWith(journal(2), holed)).isEqualTo(lineAt(whole, at) - 1L);
    }
  }

  @Test
  void aFlippedByteInAnEarlierGroupIsRefused() {
    assertEachFlipIsRefused(journal(2), lastGroupStart, "Put back|put back");
  }

  @Test
  void aFlippedByteInASnapshotIsRefused() {
    assertEachFlipIsRefused(snapshot(2), disk.get(snapshot(2)).length, "Move that file|put back");
  }

  @Test
  void aFlippedByteInAnEarlierJournalIsRefused() {
    disk.put(snapshot(2), null);
    assertEachFlipIsRefused(journal(1), disk.get(journal(1)).length, "Put back|put back");
  }

  @Test
  void afterACleanStopEvenTheLastCommitIsGuarded() {
    int end;
    try (Store store = open(disk)) {
      set(store, "v", 7L);
      end = disk.get(journal(2)).length;
    }
    byte[] bytes = disk.get(journal(2));
    bytes[end - 25] ^= 1;
    assertRefused(journal(2), bytes).hasMessageContaining("line 7");
  }

  @Test
  void afterAKillAnyCutInWhatWasShownIsRefused() {
    disk.put(journalEnd(2), endAfterLastGroup);
    assertEachCutIsRefused();
    assertEachFlipIsRefused(journal(2), disk.get(journal(2)).length, "Put back|put back");
  }

  @Test
  void aBusyJournalNotesItsEndOnceItFallsQuiet() {
    try (Store store = open(disk)) {
      for (int round = 0; round < 3; round++) {
        commitTogether(store, LongStream.range(10, 30).toArray());
      }
      String length = "\"bytes\":" + disk.get(journal(2)).length + ",";
      await().until(() -> new String(disk.get(journalEnd(2)), UTF_8).contains(length));
    }
  }

  @Test
  void afterACleanStopAnyCutIsRefusedEvenAfterAPowerCut() {
    try (Store store = open(disk)) {
      set(store, "v", 7L);
    }
    disk.put(journalEnd(2), disk.afterPowerCut(new Random(1)).get(journalEnd(2)));
    assertEachCutIsRefused();
  }

  private void assertEachCutIsRefused() {
    byte[] whole = disk.get(journal(2));
    for (int length = 0; length < whole.length; length++) {
      assertRefused(journal(2), Arrays.copyOf(whole, length))
          .hasMessageStartingWith(journal(2) + " is damaged at line " + lineAt(whole, length))
          .hasMessageContaining("restore --data");
    }
  }

  @Test
  void theRemedyWorksForACutAtAnyByte() {
    disk.put(journalEnd(2), endAfterLastGroup);
    byte[] whole = disk.get(journal(2));
    for (int length = 0; length < whole.length; length += 7) {
      SimulatedDisk cut = disk.afterKill();
      cut.put(journal(2), Arrays.copyOf(whole, length));
      String message = catchThrowable(() -> open(cut)).getMessage();
      Restoration.perform(DATA, Instant.parse(message.replaceFirst(".* --to ", "")), cut);
      try (Store store = open(cut)) {
        assertThat(store.world().system().get("v"))
            .isEqualTo(Math.max(1, lineAt(whole, length) - 1L));
      }
    }
  }

  @Test
  void aTornOrMissingRecordOfTheEndIsNoDamage() {
    assertThat(valueWith(journalEnd(2), null)).isEqualTo(6L);
    for (int at = 0; at < endAfterLastGroup.length; at++) {
      byte[] torn = endAfterLastGroup.clone();
      torn[at] = '9';
      assertThat(valueWith(journalEnd(2), torn)).isEqualTo(6L);
      assertThat(valueWith(journalEnd(2), Arrays.copyOf(torn, at))).isEqualTo(6L);
    }
  }

  @Test
  void losingBothFilesOfARestoreDoesNotUndoItInSilence() {
    Restoration.perform(DATA, Worlds.momentThatHasPassed(), disk);
    disk.put(snapshot(3), null);
    assertRefused(journal(3), null).hasMessageContaining("journal-00000003.jsonl");
  }

  @Test
  void aLineThatIsLostOrRepeatedIsRefused() {
    assertRefused(journal(2), withLines(journal(2), lines -> lines.remove(2)))
        .hasMessageContaining("line 3: commit 5 should be here, not 6");
    assertRefused(journal(2), withLines(journal(2), lines -> lines.add(2, lines.get(1))))
        .hasMessageContaining("line 3");
    assertRefused(snapshot(2), withLines(snapshot(2), lines -> lines.remove(1)))
        .hasMessageContaining("lines have been added to the file or taken out");
    assertRefused(snapshot(2), withLines(snapshot(2), lines -> lines.remove(2)))
        .hasMessageContaining("line 3: the file ends too soon");
  }

  @Test
  void anEmptiedFileIsRefused() {
    assertRefused(journal(2), new byte[0]).hasMessageContaining("line 1");
    assertRefused(snapshot(2), new byte[0]).hasMessageContaining("line 1");
  }

  @Test
  void aLostJournalIsRefused() {
    assertRefused(journal(2), null).hasMessageContaining(journal(2) + " is missing");
    disk.put(snapshot(2), null);
    assertRefused(journal(2), null).hasMessageContaining(journal(2) + " is missing");
    assertRefused(journal(1), null).hasMessageContaining(journal(1) + " is missing");
  }

  @Test
  void anEarlierJournalThatHasLostItsEndIsRefused() {
    disk.put(journalEnd(1), null);
    disk.put(snapshot(2), null);
    assertRefused(journal(1), withLines(journal(1), lines -> lines.remove(lines.size() - 1)))
        .hasMessageContaining("does not lead on to journal-00000002.jsonl");
  }

  @Test
  void theNewestSnapshotCanBeDoneWithout() {
    assertThat(valueWith(snapshot(2), null)).isEqualTo(6L);
  }

  @Test
  void aWorldWithNoSnapshotLeftIsNotTakenForANewOne() {
    disk.put(snapshot(2), null);
    assertRefused(snapshot(1), null).hasMessageContaining(snapshot(1) + " is missing");

    SimulatedDisk unplayed = new SimulatedDisk();
    open(unplayed).close();
    unplayed.put(snapshot(1), null);
    assertThatThrownBy(() -> open(unplayed)).hasMessageContaining(snapshot(1) + " is missing");
  }

  @Test
  void aFileOfAnotherWorldOrGenerationIsRefused() {
    assertRefused(journal(2), new DamageTest().disk.get(journal(2)))
        .hasMessageContaining("belongs to another world");
    assertRefused(snapshot(2), disk.get(snapshot(1)))
        .hasMessageContaining("it was written as snapshot-00000001.jsonl");
  }

  @Test
  void aNewerFormatIsRefused() {
    for (Path file : List.of(journal(2), snapshot(2))) {
      String newer = new String(disk.get(file), UTF_8).replace("\"format\":2", "\"format\":3");
      assertRefused(file, newer.getBytes(UTF_8))
          .hasMessageContainingAll(file.toString(), "format 3", "Run the newer Permafrost");
    }
  }

  private void assertEachFlipIsRefused(Path file, int end, String remedy) {
    byte[] sound = disk.get(file);
    for (int at = 0; at < end; at++) {
      for (int changed : new int[] {sound[at] ^ 1, sound[at] ^ 0x20, ~sound[at], '\n'}) {
        byte[] flipped = sound.clone();
        flipped[at] = (byte) changed;
        if (flipped[at] != sound[at]) {
          assertRefused(file, flipped)
              .hasMessageStartingWith(file.toString())
              .hasMessageContaining("at line " + lineAt(sound, at))
              .hasMessageFindingMatch(remedy);
        }
      }
    }
  }

  /** Opens a copy of the folder with one file changed, and checks that nothing is written. */
  private AbstractThrowableAssert<?, ?> assertRefused(Path file, byte[] bytes) {
    SimulatedDisk damaged = disk.afterKill();
    damaged.put(file, bytes);
    damaged.setHook(
        (step, path) -> {
          throw new AssertionError("a refused folder was touched: " + step + " " + path);
        });
    return assertThatThrownBy(() -> Store.open(DATA, Retention.DEFAULT, damaged))
        .isInstanceOf(StoreException.class);
  }

  private Object valueWith(Path file, byte[] bytes) {
    SimulatedDisk changed = disk.afterKill();
    changed.put(file, bytes);
    try (Store store = open(changed)) {
      return store.world().system().get("v");
    }
  }

  private byte[] withLines(Path file, Consumer<List<String>> edit) {
    List<String> lines = new ArrayList<>(new String(disk.get(file), UTF_8).lines().toList());
    edit.accept(lines);
    return (String.join("\n", lines) + "\n").getBytes(UTF_8);
  }

  /** The number of the line that holds a byte. Line N of the last journal sets the value N. */
  private static int lineAt(byte[] bytes, int offset) {
    return 1 + (int) IntStream.range(0, offset).filter(i -> bytes[i] == '\n').count();
  }
}
