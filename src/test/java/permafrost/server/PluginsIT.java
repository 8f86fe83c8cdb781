package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

class PluginsIT {
  private static final String WEATHER =
      """
      import java.util.concurrent.CompletableFuture;
      import permafrost.embed.*;

      public class Weather implements Plugin {
        public void register(NativeMethods natives) {
          natives.define("forecast", call -> "snow in " + call.getString(0));
          natives.defineIdle("measure", call -> CompletableFuture.supplyAsync(() -> -40.5));
          natives.define("broken", call -> 1 / call.getLong(0));
        }
      }
      """;

  @TempDir Path data;
  @TempDir Path build;

  @Test
  void aJarAddsNativeMethods() throws IOException {
    install(WEATHER);
    try (ServerProcess server = ServerProcess.serve(data, "--no-demo")) {
      TelnetClient wizard = server.connect("wizard");
      String members = "native method forecast; native method measure; native method broken;";
      assertThat(wizard.eval("program_object(this, \"" + members + "\")")).isEqualTo("{}");
      assertThat(wizard.eval("{this.forecast(\"Oslo\"), this.measure()}"))
          .isEqualTo("{\"snow in Oslo\", -40.5}");
      assertThat(wizard.eval("isolated(this, \"broken\", 0)")).isEqualTo("E_INTERNAL");
    }
  }

  @Test
  void aPluginThatFailsStopsTheStart() throws IOException {
    install(WEATHER.replace("\"forecast\"", "\"no good\""));
    assertRefused("failed to load; mend or remove it.*no good");
  }

  @Test
  void aDamagedJarStopsTheStart() throws IOException {
    Files.writeString(Files.createDirectory(data.resolve("plugins")).resolve("cut.JAR"), "PK");
    assertRefused("cut.JAR is not a readable jar");
  }

  private void assertRefused(String reason) throws IOException {
    try (ServerProcess server =
        ServerProcess.launch("serve", "--data", data.toString(), "--port", "0")) {
      server.awaitOutput(reason);
      assertThat(server.awaitExit()).isEqualTo(1);
    }
  }

  private void install(String source) throws IOException {
    Path services = Files.createDirectories(build.resolve("META-INF/services"));
    Files.writeString(services.resolve("permafrost.embed.Plugin"), "Weather\r\n");
    Path file = Files.writeString(build.resolve("Weather.java"), source);
    Path jar = Files.createDirectory(data.resolve("plugins")).resolve("weather.jar");
    run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
    run("jar", "--create", "--file", jar.toString(), "-C", build.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
