package permafrost.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** A whole server in the test's own process, which can be given a disk of the test's choosing. */
public final class InProcess implements AutoCloseable {
  private final List<String> console = new CopyOnWriteArrayList<>();
  private final Server server;
  private final int port;

  public InProcess(Path data, Disk disk, String... more) {
    List<String> options = new ArrayList<>(List.of(more));
    options.addAll(List.of("--data=" + data, "--port=0", "--no-demo", "--password-cost=low"));
    server = Server.start(ServerOptions.parse(options.toArray(String[]::new)), disk, console::add);
    port = server.awaitPort();
  }

  public TelnetClient open() {
    return TelnetClient.connect(port);
  }

  /** The last word of the line on the console that has this text. */
  public String announced(String text) {
    String line = console.stream().filter(l -> l.contains(text)).findFirst().orElseThrow();
    return line.substring(line.lastIndexOf(' ') + 1);
  }

  public String wizardLogin() {
    return "connect wizard " + announced("The password of");
  }

  @Override
  public void close() {
    server.stop();
    server.awaitStop();
  }
}
