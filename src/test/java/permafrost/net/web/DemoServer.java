package permafrost.net.web;

import java.nio.file.Path;
import org.assertj.core.util.Files;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;

/**
 * One server of the demo for all browser tests, whose new players are programmers. A test takes
 * names of its own, and puts back any setting that it changes.
 */
final class DemoServer implements AutoCloseable {
  static final class Resolver extends TypeBasedParameterResolver<DemoServer> {
    @Override
    public DemoServer resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(DemoServer.class, key -> new DemoServer(), DemoServer.class);
    }
  }

  private final Path data = Files.newTemporaryFolder().toPath();
  private ServerProcess server;
  private TelnetClient wizard;

  private DemoServer() {
    start("0");
  }

  Path data() {
    return data;
  }

  ServerProcess server() {
    return server;
  }

  TelnetClient wizard() {
    return wizard;
  }

  /** Kills the server, and starts it again at the same address. */
  void crashAndRestart() {
    String port = server.awaitOutput("http://\\S+:(\\d+)").group(1);
    wizard.close();
    server.kill();
    start(port);
  }

  private void start(String webPort) {
    server = ServerProcess.serve(data, "--web-port=" + webPort, "--default-role=programmer");
    wizard = server.connect("wizard");
  }

  @Override
  public void close() {
    wizard.close();
    server.close();
    Files.delete(data.toFile());
  }
}
