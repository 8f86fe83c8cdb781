package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.server.InProcess;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** Follows the whole tutorial against a live server, and compares what its shell commands print. */
class TutorialInGitTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```");
  private static final InputStream KEYBOARD = System.in;

  @TempDir Path data;
  @TempDir Path clone;
  private InProcess server;
  private TelnetClient wizard;

  @BeforeEach
  void serve() {
    server = new InProcess(data, Disk.LOCAL, "--web-port=0", "--max-commands-per-second=0");
    server.open().logIn("create Ann secret-pass-1").close();
    server.open().logIn("create Bob secret-pass-1").close();
    wizard = server.open().logIn(server.wizardLogin());
  }

  @AfterEach
  void stop() {
    System.setIn(KEYBOARD);
    wizard.close();
    server.close();
  }

  @Test
  void theBellIsPulledTestedAndPushed() throws IOException {
    String tutorial = Files.readString(Path.of("docs", "tutorial.md"));
    for (MatchResult block : BLOCK.matcher(tutorial).results().toList()) {
      List<String> lines = block.group(2).lines().toList();
      switch (block.group(1)) {
        case "text" ->
            lines.stream()
                .filter(line -> line.startsWith("> "))
                .forEach(line -> wizard.send(line.substring(2)));
        case "cool" -> lines.forEach(wizard::send);
        case "transcript" ->
            Files.write(Files.createDirectory(clone.resolve("tests")).resolve("bell.txt"), lines);
        case "diff" -> editBell(lines.get(0).substring(1), lines.get(1).substring(1));
        default -> followInShell(lines);
      }
    }

    wizard.send("ring bell").expect("Dong! That makes 2.");
  }

  private void editBell(String before, String after) throws IOException {
    try (Stream<Path> files = Files.list(clone)) {
      Path bell =
          files.filter(file -> file.toString().endsWith("bell.cool")).findAny().orElseThrow();
      Files.writeString(bell, Files.readString(bell).replace(before, after));
    }
  }

  private void followInShell(List<String> lines) {
    wizard.send("say Done.").expect("You say"); // So that all that she typed has run.
    StringWriter printed = new StringWriter();
    for (String line : lines) {
      if (line.startsWith("$ permafrost ")) {
        String password = server.wizardLogin().replace("connect wizard ", "");
        System.setIn(new ByteArrayInputStream((password + "\n").getBytes(UTF_8)));
        PrintWriter out = new PrintWriter(printed, true);
        Main.execute(out, out, argumentsOf(line));
      }
    }
    assertThat(printed.toString().replace(clone + File.separator, "").lines())
        .containsExactlyElementsOf(lines.stream().filter(line -> !line.startsWith("$ ")).toList());
  }

  private String[] argumentsOf(String line) {
    return Stream.of(line.replaceFirst(" harbour$", " .").split(" "))
        .skip(2)
        .map(
            word ->
                switch (word) {
                  case "http://localhost:7778" -> server.announced("The web client");
                  case "." -> clone.toString();
                  case "tests" -> clone.resolve(word).toString();
                  default -> word;
                })
        .toArray(String[]::new);
  }
}
