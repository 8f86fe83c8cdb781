package permafrost.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundedLogTest {
  @Test
  void endlessFaultsFillLittleOfTheLog() {
    List<String> entries = new ArrayList<>();
    BoundedLog faults = new BoundedLog("faults", entries::add);
    String traceback = "x".repeat(100_000);
    for (int i = 0; i < 10_000; i++) {
      faults.log(traceback);
    }
    assertThat(String.join("", entries))
        .hasSizeBetween(BoundedLog.CHARACTERS_PER_HOUR / 2, BoundedLog.CHARACTERS_PER_HOUR * 2)
        .contains("too fast for all to be logged");
  }
}
