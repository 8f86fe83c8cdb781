package permafrost.server.logs;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.util.FileSize;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LogsTest {
  @TempDir Path temp;

  @Test
  void keepsFiveOldFilesWhateverTheFolderIsCalled() {
    Path folder = temp.resolve("data (copy) 5%i");
    write(folder.resolve("x.log"), Collections.nCopies(200, "a line of the log"));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("x.log", "x.log.1", "x.log.2", "x.log.3", "x.log.4", "x.log.5");
  }

  @Test
  void noTextCanForgeAnEntryOrReachTheTerminal() {
    Path file = temp.resolve("x.log");
    write(file, List.of("one\r\n2030-01-01T00:00:00Z INFO forged \033[31mred\007"));
    assertThat(file).content().matches("\\S+ INFO one\n    2030-01-01T00:00:00Z INFO forged red\n");
  }

  private static void write(Path file, List<String> messages) {
    Logger logger = (Logger) LoggerFactory.getLogger(LogsTest.class);
    Appender<ILoggingEvent> appender = Logs.rollingFile(file, new FileSize(200));
    for (String message : messages) {
      appender.doAppend(new LoggingEvent("", logger, Level.INFO, message, null, null));
    }
    appender.stop();
  }
}
