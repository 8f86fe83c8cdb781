package permafrost.store;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static permafrost.store.format.FileKind.JOURNAL;
import static permafrost.store.format.FileKind.SNAPSHOT;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * When snapshots are taken, and how much of the past is kept.
 *
 * <p>The two newest snapshots always stay, with their journals, so that either can be lost. Before
 * them, snapshots stay with their journals as far back as fits the budget. A busy world spends that
 * in minutes, so the first snapshot of each of the last few hours and days stays too, alone.
 *
 * @param snapshotAfterBytes how much is journalled before a snapshot, unless the last was bigger
 * @param historyBytes the budget for the files before the second newest snapshot
 */
public record Retention(long snapshotAfterBytes, long historyBytes) {
  public static final long DEFAULT_SNAPSHOT_AFTER_BYTES = 32L << 20;
  public static final long DEFAULT_HISTORY_BYTES = 1L << 30;
  public static final Retention DEFAULT =
      new Retention(DEFAULT_SNAPSHOT_AFTER_BYTES, DEFAULT_HISTORY_BYTES);

  private static final int MAX_OLD_GENERATIONS = 100;
  private static final int HOURLY_SNAPSHOTS = 4;
  private static final int DAILY_SNAPSHOTS = 7;

  /** Deletes what is no longer kept, oldest first. */
  void prune(Folder folder) throws IOException {
    Folder.Listing listing = folder.list();
    long oldest = oldestWholeGeneration(folder, listing);
    Set<Long> landmarks = landmarks(folder.snapshotTimes());
    for (long journal : listing.journals().headSet(oldest)) {
      folder.delete(JOURNAL, journal);
    }
    for (long snapshot : listing.snapshots().headSet(oldest)) {
      if (!landmarks.contains(snapshot)) {
        folder.delete(SNAPSHOT, snapshot);
      }
    }
  }

  private long oldestWholeGeneration(Folder folder, Folder.Listing listing) throws IOException {
    List<Long> snapshots = List.copyOf(listing.snapshots().descendingSet());
    long oldest = snapshots.get(Math.min(1, snapshots.size() - 1));
    long bytes = 0;
    for (int i = 2; i < Math.min(snapshots.size(), 2 + MAX_OLD_GENERATIONS); i++) {
      long snapshot = snapshots.get(i);
      bytes += folder.size(SNAPSHOT, snapshot);
      for (long journal : listing.journals().subSet(snapshot, oldest)) {
        bytes += folder.size(JOURNAL, journal);
      }
      if (bytes > historyBytes || !listing.journals().contains(snapshot)) {
        break;
      }
      oldest = snapshot;
    }
    return oldest;
  }

  /** The generations that stay whatever the budget, given the time of each. */
  static Set<Long> landmarks(NavigableMap<Long, Instant> times) {
    Set<Long> landmarks = new HashSet<>(firstOfEach(HOURS, HOURLY_SNAPSHOTS, times));
    landmarks.addAll(firstOfEach(DAYS, DAILY_SNAPSHOTS, times));
    return landmarks;
  }

  private static List<Long> firstOfEach(
      ChronoUnit period, int periods, NavigableMap<Long, Instant> times) {
    NavigableMap<Instant, Long> firsts = new TreeMap<>();
    for (Map.Entry<Long, Instant> snapshot : times.entrySet()) {
      firsts.putIfAbsent(snapshot.getValue().truncatedTo(period), snapshot.getKey());
    }
    return firsts.descendingMap().values().stream().limit(periods).toList();
  }
}
