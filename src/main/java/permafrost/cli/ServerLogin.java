package permafrost.cli;

import io.netty.util.NetUtil;
import java.io.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.server.SystemText;
import permafrost.source.sync.Remote;
import permafrost.source.sync.SyncReport;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code pull} and {@code push} share: a server, who logs in to it, and a folder. */
final class ServerLogin {
  private static final String PASSWORD_VARIABLE = "PERMAFROST_PASSWORD";

  @Parameters(
      index = "0",
      paramLabel = "URL",
      description = "The server's web port, such as https://mud.example.org.")
  String url = "";

  @Parameters(index = "1", paramLabel = "DIR", description = "The folder of source files.")
  Path folder = Path.of("");

  @Option(
      names = "--as",
      required = true,
      paramLabel = "NAME",
      description =
          "Who you log in as. The password is asked for, or is " + PASSWORD_VARIABLE + ".")
  String name = "";

  @Option(
      names = "--team",
      paramLabel = "TEAM",
      description = "Work on this team's objects, and not on your own.")
  String team = "";

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description = "Trust the certificates in this PEM file, in place of the usual authorities.")
  @Nullable Path trusted;

  Remote connect() throws IOException {
    URI address = address();
    return new Remote(new HttpTransport(address, trusted, name, password()), team);
  }

  private URI address() {
    URI address;
    try {
      address = new URI(url.endsWith("/") ? url : url + "/");
    } catch (URISyntaxException malformed) {
      address = URI.create("");
    }
    String scheme = String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
    if (address.getHost() == null || address.getUserInfo() != null || !scheme.matches("https?")) {
      throw new CommandFailure(
          "Give the server's web port as a URL, such as https://mud.example.org.");
    } else if (scheme.equals("http") && !isLoopback(address.getHost())) {
      throw new CommandFailure(
          "Plain http would show your password to the network, so it is only for this machine. Use"
              + " https, or a tunnel to localhost.");
    }
    return address;
  }

  /** No other name counts, since it could lead elsewhere by the time of the request. */
  private static boolean isLoopback(String host) {
    InetAddress literal = NetUtil.createInetAddressFromIpAddressString(host);
    return literal == null ? host.equalsIgnoreCase("localhost") : literal.isLoopbackAddress();
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 to 21 and 25 give null for a pipe.
  private String password() throws IOException {
    String password = System.getenv(PASSWORD_VARIABLE);
    Console console = System.console();
    if (password == null && console != null) {
      char[] typed = console.readPassword("Password for %s: ", name);
      password = typed == null ? "" : new String(typed);
    } else if (password == null) {
      password = StandardInput.firstLine();
    }
    if (password.isEmpty()) {
      throw new CommandFailure("No password was given. Type it, or set " + PASSWORD_VARIABLE + ".");
    } else if (SystemText.isMangled(password)) {
      throw new CommandFailure(SystemText.explain("the password"));
    }
    return password;
  }

  /** Prints as {@code import} does, and gives the exit code. */
  static int print(SyncReport report, CommandLine command) {
    report.problems().forEach(command.getErr()::println);
    report.summary().forEach(command.getOut()::println);
    return report.isClean() ? ExitCode.OK : Main.FAILED;
  }
}
