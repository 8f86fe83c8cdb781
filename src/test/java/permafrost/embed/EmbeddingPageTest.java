package permafrost.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private static String firstBlock(String page, String language) {
    String fence = "```" + language + "\n";
    int start = page.indexOf(fence) + fence.length();
    return page.substring(start, page.indexOf("```", start));
  }
}
