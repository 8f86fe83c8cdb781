package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import permafrost.testing.TelnetClient;

/** The examples of docs/http.md, and a way to put such source into a running world. */
final class HttpPage {
  private static final int MOST_LINES = 10;

  private HttpPage() {}

  static String example(String objectName) throws IOException {
    String page = Files.readString(Path.of("docs/http.md"));
    int start = page.indexOf("object " + objectName);
    String source = page.substring(start, page.indexOf("```", start));
    assertThat(source.lines()).hasSizeLessThanOrEqualTo(MOST_LINES);
    return source;
  }

  static void install(String source, Path data, TelnetClient wizard) throws IOException {
    Path folder = Files.createDirectories(data.resolve("import"));
    Path file = Files.writeString(Files.createTempFile(folder, "page", ".cool"), source);
    assertThat(wizard.eval("import_files(\"" + file.getFileName() + "\", 0)"))
        .doesNotContain("error");
  }
}
