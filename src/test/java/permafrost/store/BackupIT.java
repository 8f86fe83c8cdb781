package permafrost.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;

class BackupIT {
  @TempDir Path temp;

  @Test
  void aBackupTakenWhilePlayersTypeServesAllThatTheyHadSeen() throws Exception {
    Path data = temp.resolve("data");
    Path copy = temp.resolve("copy");
    Bank bank;
    long[] seen;
    try (ServerProcess server =
        ServerProcess.serve(data, "--no-demo", "--snapshot-after-bytes=1")) {
      bank = new Bank(server);
      bank.startPaying(server);
      await().until(() -> bank.totalAcknowledged() > 100);
      seen = bank.acknowledged();
      try (ServerProcess backup = ServerProcess.launch("backup", "--data=" + data, "" + copy)) {
        assertThat(backup.awaitExit()).as(backup::output).isZero();
      }
    }
    bank.awaitPayersCutOff();

    assertThat(Verification.of(copy).droppedBytes()).isZero();
    try (ServerProcess server = ServerProcess.serve(copy)) {
      bank.audit(server, seen);
    }
  }
}
