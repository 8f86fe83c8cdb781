package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.embed.Plugin;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

class PluginsIT {
  private static final String WEATHER =
      """
      import java.sql.DriverManager;
      import java.util.concurrent.CompletableFuture;
      import permafrost.embed.*;

      public class Weather implements Plugin {
        public void register(NativeMethods natives) {
          natives.define("forecast", call -> "snow in " + call.getString(0));
          natives.defineIdle("measure", call -> CompletableFuture.supplyAsync(() -> -40.5));
          natives.define("archive", call -> DriverManager.getConnection("jdbc:ice:1990").getCatalog());
          natives.define("broken", call -> 1 / call.getLong(0));
        }
      }
      """;

  private static final String ICE_DRIVER =
      """
      import java.lang.reflect.Proxy;
      import java.sql.*;
      import java.util.Properties;

      public class IceDriver implements Driver {
        static {
          try {
            DriverManager.registerDriver(new IceDriver());
          } catch (SQLException e) {
            throw new IllegalStateException(e);
          }
        }

        public Connection connect(String url, Properties info) {
          Class<?>[] types = {Connection.class};
          return (Connection) Proxy.newProxyInstance(getClass().getClassLoader(), types, (c, m, a) -> url);
        }

        public boolean acceptsURL(String url) { return true; }
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return null; }
        public int getMajorVersion() { return 1; }
        public int getMinorVersion() { return 0; }
        public boolean jdbcCompliant() { return false; }
        public java.util.logging.Logger getParentLogger() { return null; }
      }
      """;

  @TempDir Path data;
  @TempDir Path build;

  @Test
  void aJarAddsNativeMethodsAndMayUseAJdbcDriverBesideIt() throws IOException {
    install("IceDriver", Driver.class, ICE_DRIVER);
    install("Weather", Plugin.class, WEATHER);
    try (ServerProcess server = ServerProcess.serve(data, "--no-demo")) {
      TelnetClient wizard = server.connect("wizard");
      String members = "native method forecast; native method measure; native method broken;";
      members += " native method archive;";
      assertThat(wizard.eval("program_object(this, \"" + members + "\")")).isEqualTo("{}");
      assertThat(wizard.eval("{this.forecast(\"Oslo\"), this.measure()}"))
          .isEqualTo("{\"snow in Oslo\", -40.5}");
      assertThat(wizard.eval("this.archive()")).isEqualTo("\"jdbc:ice:1990\"");
      assertThat(wizard.eval("isolated(this, \"broken\", 0)")).isEqualTo("E_INTERNAL");
    }
  }

  @Test
  void aPluginThatFailsStopsTheStart() throws IOException {
    install("Weather", Plugin.class, WEATHER.replace("\"forecast\"", "\"no good\""));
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

  private void install(String className, Class<?> service, String source) throws IOException {
    Path folder = build.resolve(className);
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(service.getName()), className + "\r\n");
    Path file = Files.writeString(folder.resolve(className + ".java"), source);
    Path jar = Files.createDirectories(data.resolve("plugins")).resolve(className + ".jar");
    run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
    run("jar", "--create", "--file", jar.toString(), "-C", folder.toString(), ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
