package permafrost.store;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.store.format.FileKind;
import permafrost.testing.ServerProcess;

/** Kills the real server, again and again. {@code scripts/crash-test} runs many more rounds. */
class CrashIT {
  private static final int ROUNDS = Integer.getInteger("crash.rounds", 4);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Has the server take and delete snapshots as often as it will. */
  private static final String[] OPTIONS = {
    "--no-demo",
    "--max-commands-per-second=0",
    "--snapshot-after-bytes=1",
    "--history-bytes=3000000"
  };

  /** When a kill is meant to land. */
  private enum Aim {
    PLAY,
    SNAPSHOT,
    RECOVERY,
    ROTATION
  }

  private final Random random = new Random(Long.getLong("crash.seed", 1));

  /** Where the kills did land, as far as that shows afterwards. */
  private final Map<String, Integer> landed = new TreeMap<>();

  @TempDir Path data;

  @Test
  void noAcknowledgedPaymentIsLost() throws Exception {
    Bank bank;
    try (ServerProcess server = ServerProcess.serve(data, OPTIONS)) {
      bank = new Bank(server);
    }
    for (int round = 0; round < ROUNDS; round++) {
      Aim aim = Aim.values()[round % Aim.values().length];
      if (aim == Aim.RECOVERY) {
        killInRecovery();
      } else {
        killInPlay(bank, aim);
      }
      if (round % 20 == 19) {
        System.out.printf("%s of %s kills%n", round + 1, ROUNDS);
      }
    }
    try (ServerProcess server = ServerProcess.serve(data, OPTIONS)) {
      bank.reconcile(server);
      assertThat(Verification.of(data).commit()).isGreaterThan(bank.totalAcknowledged());
    }
    System.out.printf(
        "%s kills, %s payments, none lost. The kills came: %s%n",
        ROUNDS, bank.totalAcknowledged(), landed);
  }

  private void killInPlay(Bank bank, Aim aim) throws Exception {
    try (ServerProcess server = ServerProcess.serve(data, OPTIONS)) {
      bank.reconcile(server);
      long enough = bank.totalAcknowledged() + 1 + random.nextInt(500);
      bank.startPaying(server);
      until(() -> bank.totalAcknowledged() >= enough);
      if (aim == Aim.SNAPSHOT) {
        awaitUnfinishedFile("snapshot");
        letRunUpTo(Duration.ofMillis(10));
      } else if (aim == Aim.ROTATION) {
        awaitUnfinishedFile("journal");
      }
      server.kill();
    }
    bank.awaitPayersCutOff();
    landed.merge(whereItLanded(), 1, Integer::sum);
  }

  /** Recovery begins as the lock is taken, which only Linux shows. Elsewhere, the kill is early. */
  private void killInRecovery() {
    try (ServerProcess server = ServerProcess.launch("serve", "--port=0", "--data=" + data)) {
      Path locks = Path.of("/proc/locks");
      String held = "WRITE " + server.pid() + " ";
      until(() -> !Files.exists(locks) || Files.readString(locks).contains(held));
      letRunUpTo(Duration.ofMillis(300));
      server.kill();
      landed.merge(server.output().contains("listening") ? "in play" : "starting", 1, Integer::sum);
    }
  }

  private void awaitUnfinishedFile(String kind) throws IOException, InterruptedException {
    try (WatchService watcher = data.getFileSystem().newWatchService()) {
      data.register(watcher, ENTRY_CREATE);
      WatchKey key;
      do {
        key = watcher.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(key).as("a new %s", kind).isNotNull();
      } while (key.pollEvents().stream().noneMatch(e -> e.context().toString().startsWith(kind))
          && key.reset());
    }
  }

  /** Not a wait for anything: it spreads the kills over a stretch of the server's work. */
  private void letRunUpTo(Duration most) {
    LockSupport.parkNanos(random.nextLong(most.toNanos()));
  }

  private String whereItLanded() throws IOException {
    Folder folder = new Folder(Disk.LOCAL, data);
    long newest = folder.list().newest();
    List<String> unfinished =
        Disk.LOCAL.list(data).stream().filter(name -> name.endsWith(".tmp")).toList();
    if (unfinished.stream().anyMatch(name -> name.startsWith("snapshot"))) {
      return "in a snapshot";
    } else if (!unfinished.isEmpty() || folder.isUnused(newest)) {
      return "in a rotation";
    }
    return folder.soundPart(FileKind.JOURNAL, newest).isWholeFile() ? "in play" : "in mid-line";
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(2)).until(condition);
  }
}
