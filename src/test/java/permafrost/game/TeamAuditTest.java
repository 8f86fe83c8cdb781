package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import permafrost.transcript.Transcripts;

class TeamAuditTest {
  private final Logger audit = (Logger) LoggerFactory.getLogger(ServerBuiltins.AUDIT_LOG);
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();

  @BeforeEach
  void listen() {
    log.start();
    audit.setLevel(Level.INFO);
    audit.setAdditive(false);
    audit.addAppender(log);
  }

  @AfterEach
  void stopListening() {
    audit.setLevel(null);
    audit.setAdditive(true);
    audit.detachAppender(log);
  }

  @Test
  void namesThePersonAndCannotBeFlooded() throws IOException {
    Transcripts.check(
        "team-audit.txt",
        """
        ! role ann programmer
        wizard>> @team create forest
        wizard>> @team add forest Ann
        ann>> ; program_object($forest, "method undone endmethod"); 1 / 0;
        ann>> ; for n in [1..150] compile($forest, "count", $"return {n};"); endfor
        """);

    List<String> lines = log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    assertThat(lines).anyMatch(line -> line.matches("wizard .*forest, added the member #\\d+"));
    assertThat(lines.stream().filter(line -> line.startsWith("Ann")))
        .hasSize(101)
        .filteredOn(line -> line.matches("Ann .*for the team forest, changed the code of #\\d+"))
        .hasSize(100);
  }
}
