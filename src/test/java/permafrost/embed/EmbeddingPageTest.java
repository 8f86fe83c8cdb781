package permafrost.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingPageTest {
  @Test
  void theBouncingBallPrintsWhatThePageSays(@TempDir Path folder) throws Exception {
    String page = Files.readString(Path.of("docs/embedding.md"));
    Path program = Files.writeString(folder.resolve("BouncingBall.java"), firstBlock(page, "java"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), program.toString())
            .redirectErrorStream(true)
            .start();

    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(output).isEqualToNormalizingNewlines(firstBlock(page, "text"));
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void theOtherSampleCallsItsHostOnlyForTheNewObject() throws Exception {
    Engine engine = new Engine();
    List<List<Object>> calls = new ArrayList<>();
    engine.natives().defineEffect("do_something", call -> calls.add(call.arguments()));
    engine.load("test.cool", firstBlock(Files.readString(Path.of("docs/embedding.md")), "cool"));

    engine.eval("$test.test()");
    assertThat(calls).isEmpty();
    engine.eval("$test.make_new(1, 3).test()");
    assertThat(calls).containsExactly(List.of(1L, 3L));
  }

  private static String firstBlock(String page, String language) {
    String fence = "```" + language + "\n";
    int start = page.indexOf(fence) + fence.length();
    return page.substring(start, page.indexOf("```", start));
  }
}
