package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import permafrost.testing.TextFiles;

/** Runs a copy of {@code scripts/run}, with a {@code java} that only prints its arguments. */
@DisabledOnOs(OS.WINDOWS)
class RunScriptTest {
  @TempDir Path project;

  @ParameterizedTest
  @CsvSource({
    "--no-demo, '', --web-port 7778 --no-demo",
    "--port 4000, '', --web-port 4001 --port 4000",
    "--port=0, '', --web-port 0 --port=0",
    "--port 65535, '', --web-port 0 --port 65535",
    "--port 4000 --web-port 80, '', --port 4000 --web-port 80",
    "--no-demo, port = 5000, --web-port 5001 --no-demo",
    "--port 4000, port = 5000, --web-port 4001 --port 4000",
    "--no-demo, tls-port = 5000, --web-port 7778 --no-demo",
    "--no-demo, # port = 5000, --web-port 7778 --no-demo",
    "--no-demo, web-port = 80, --no-demo"
  })
  void theWebPortFollowsTheTelnetPort(String given, String properties, String passed)
      throws Exception {
    Path script = write("scripts/run", Files.readString(Path.of("scripts/run")));
    write("data/permafrost.properties", properties + "\r\n");
    assertThat(write("bin/java", "#!/bin/sh\necho \"$@\"\n").toFile().setExecutable(true)).isTrue();
    write("target/permafrost.jar", "");

    List<String> command = new ArrayList<>(List.of("bash", script.toString()));
    command.addAll(List.of(given.split(" ", -1)));
    ProcessBuilder run = new ProcessBuilder(command).directory(project.toFile());
    run.environment().put("JAVA_HOME", project.toString());

    assertThat(new String(run.start().getInputStream().readAllBytes(), UTF_8))
        .endsWith(" serve " + passed + "\n");
  }

  private Path write(String name, String text) throws Exception {
    return TextFiles.write(project.resolve(name), text);
  }
}
