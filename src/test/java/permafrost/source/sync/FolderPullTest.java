package permafrost.source.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.source.Workshop;

/** Whatever a server says, a pull writes only in its folder. */
class FolderPullTest {
  @TempDir Path outer;

  private SyncReport pull(String tag, String fileName, String key) throws IOException {
    Remote.Transport server =
        (operation, body) ->
            Row.encode(
                switch (operation) {
                  case GREET -> List.of(Row.of(tag, "#3", 1000, "#3 programmer"));
                  case LIST -> List.of(Row.of(""), Row.of(7, key, "a", "b", fileName));
                  default -> List.of(Row.of(7, "object #7 endobject", key + " #7 pulled :a:b:"));
                });
    return new FolderPull(new Remote(server, ""), outer.resolve("a/b/work"), false).run();
  }

  @ParameterizedTest
  @CsvSource({
    "../../x, 7.cool, #7",
    "3, ../7.cool, #7",
    "3, 7/../../7.cool, #7",
    "3, .gitconfig, #7",
    "3, 7.sh, #7",
    "3, 7.cool, #7/../../../x",
    "3, 7.cool, $.."
  })
  void aPathInAReplyIsRefused(String tag, String fileName, String key) throws IOException {
    assertThatThrownBy(() -> pull(tag, fileName, key)).isInstanceOf(SyncFailure.class);
    assertThat(Workshop.filesIn(outer)).isEmpty();
  }

  @Test
  void aFileThatIsInTheWayStays() throws IOException {
    Path notes = Files.createDirectories(outer.resolve("a/b/work")).resolve("7.cool");
    Files.writeString(notes, "// Notes.\n");
    assertThat(pull("3", "7.cool", "#7").isClean()).isFalse();
    assertThat(notes).hasContent("// Notes.");
  }
}
