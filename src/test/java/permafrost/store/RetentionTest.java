package permafrost.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static permafrost.store.Worlds.DATA;
import static permafrost.store.Worlds.open;
import static permafrost.store.Worlds.set;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import permafrost.store.format.Times;

class RetentionTest {
  private final SimulatedDisk disk = new SimulatedDisk();
  private final Folder folder = new Folder(disk, DATA);

  @Test
  void aSnapshotIsTakenOnceEnoughIsJournalledOverAnyNumberOfRuns() throws IOException {
    Retention retention = new Retention(5_000, Long.MAX_VALUE);
    for (long run = 0; run < 4; run++) {
      try (Store store = open(disk, retention)) {
        set(store, "v", String.valueOf(run).repeat(2_000));
      }
      assertThat(folder.list().snapshots()).hasSize(run < 3 ? 1 : 2);
    }
  }

  @Test
  void historyStaysWithinItsBudget() throws IOException {
    try (Store store = open(disk, new Retention(Long.MAX_VALUE, 50_000))) {
      for (long i = 0; i < 20; i++) {
        set(store, "v", String.valueOf(i % 10).repeat(10_000));
        store.snapshot().join();
      }
    }
    assertThat(folder.list().journals()).containsExactly(18L, 19L, 20L, 21L);
    // The turn of an hour may add one more.
    assertThat(folder.list().snapshots()).contains(1L, 18L, 19L, 20L, 21L).hasSizeLessThan(7);
  }

  @Test
  void aTimeThatIsNoLongerKeptIsRefusedWithTheNearestThatAre() throws IOException {
    Instant forgotten;
    try (Store store = open(disk, new Retention(Long.MAX_VALUE, 0))) {
      Worlds.momentThatHasPassed();
      set(store, "v", 1L);
      forgotten = Worlds.momentThatHasPassed();
      store.snapshot().join();
      store.snapshot().join();
    }
    Instant landmark = folder.snapshotTimes().get(1L);
    assertThatThrownBy(() -> Restoration.perform(DATA, forgotten, disk))
        .hasMessageContainingAll("no longer kept", Times.print(landmark));

    assertThat(Restoration.perform(DATA, landmark, disk).time()).isEqualTo(landmark);
    try (Store store = open(disk)) {
      assertThat(store.world().system().get("v")).isNull();
    }
  }

  @Test
  void theFirstSnapshotsOfRecentHoursAndDaysOutliveTheBudget() {
    Instant start = Instant.parse("2027-03-01T00:00:00Z");
    NavigableMap<Long, Instant> kept = new TreeMap<>();
    for (long minute = 0; minute < Duration.ofDays(10).toMinutes(); minute += 10) {
      kept.put(minute, start.plus(Duration.ofMinutes(minute)));
      kept.keySet().retainAll(Retention.landmarks(kept));
    }
    assertThat(kept.values())
        .extracting(time -> time.toString().substring(8, 16))
        .containsExactly(
            "04T00:00",
            "05T00:00",
            "06T00:00",
            "07T00:00",
            "08T00:00",
            "09T00:00",
            "10T00:00",
            "10T20:00",
            "10T21:00",
            "10T22:00",
            "10T23:00");
  }
}
