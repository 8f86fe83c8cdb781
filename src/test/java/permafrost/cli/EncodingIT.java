package permafrost.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.testing.ServerProcess;

/** Text that the JVM would mangle is refused. A shell makes the bytes, which Java cannot pass. */
@EnabledOnOs(OS.LINUX)
class EncodingIT {
  private static final String WORDS =
      "utf8=$(printf 'cr\\303\\250me-cake'); latin1=$(printf 'cr\\350me-cake'); ";

  @TempDir static Path temp;

  @BeforeAll
  static void makeWorld() {
    ServerProcess.serve(temp.resolve("data"), "--no-demo").close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          LC_ALL=C "$@" eval $utf8                     ; 2 ; export LC_ALL=C.UTF-8
          LC_ALL=C.UTF-8 "$@" check $latin1.yml        ; 2 ; bytes that are not UTF-8
          mkdir $utf8 && cd $utf8 && LC_ALL=C "$@" verify ; 2 ; the current folder
          echo $latin1 | "$@" eval -                   ; 1 ; standard input holds bytes
          echo $latin1 | "$@" passwd wizard            ; 1 ; standard input holds bytes
          LC_ALL=C PERMAFROST_WIZARD_PASSWORD=$utf8 "$@" serve --data=new --port=0 --no-demo \
              ; 2 ; PERMAFROST_WIZARD_PASSWORD holds characters
          mkdir p && echo watch=$utf8 >p/permafrost.properties && LC_ALL=C "$@" serve --data=p \
              ; 2 ; export LC_ALL=C.UTF-8
          """)
  void isRefused(String line, int status, String cause) {
    assertThat(run(line, status)).startsWith("permafrost: ").contains(cause).hasLineCount(1);
  }

  @Test
  void pipesCarryUtf8InAnyLocale() {
    assertThat(run("echo \\\"$utf8\\\" | LC_ALL=C \"$@\" eval -", 0))
        .isEqualTo("=> \"crème-cake\"\n");
  }

  @Test
  void theJarHasWhatItNeedsToMeasureText() {
    String japaneseAndHeart = "\\346\\227\\245\\342\\235\\244\\357\\270\\217";
    assertThat(run("printf 'width(\"" + japaneseAndHeart + "\")' | \"$@\" eval -", 0))
        .isEqualTo("=> 4\n");
  }

  private static String run(String line, int status) {
    // The shell also removes the oddly named folder, which this JVM may be unable to name.
    String script =
        "cd '%s'; %s trap 'rm -rf \"%s/$utf8\"' EXIT; %s".formatted(temp, WORDS, temp, line);
    try (ServerProcess process = ServerProcess.shell(script)) {
      assertThat(process.awaitExit()).as(process::output).isEqualTo(status);
      return process.output();
    }
  }
}
