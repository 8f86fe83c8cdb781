package permafrost.server;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.account.AddressRange;
import permafrost.account.Passwords;
import permafrost.game.GameSettings;
import permafrost.net.Certificates;
import permafrost.net.ConnectionLimits;
import permafrost.server.OptionTypes.Address;
import permafrost.server.OptionTypes.Count;
import permafrost.server.OptionTypes.CountLong;
import permafrost.server.OptionTypes.PlayerRole;
import permafrost.server.OptionTypes.Port;
import permafrost.server.OptionTypes.Positive;
import permafrost.server.OptionTypes.PositiveLong;
import permafrost.server.OptionTypes.Range;
import permafrost.server.OptionTypes.Seconds;
import permafrost.store.Retention;
import permafrost.world.Role;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Every option of {@code serve}, declared once for the command line, its help and the file. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
public final class ServerOptions {
  /** The options that these arguments of {@code serve} give. */
  public static ServerOptions parse(String... arguments) {
    ServerOptions options = new ServerOptions();
    new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .parseArgs(arguments);
    return options;
  }

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The world's folder. Default: ${DEFAULT-VALUE}.")
  public Path data = Path.of("data");

  @Option(
      names = "--bind",
      paramLabel = "ADDR",
      converter = Address.class,
      description = "Address to listen on; 0.0.0.0 or :: for all. Default: loopback.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = Port.class,
      description = "Telnet port; 0 picks a free one. Default: ${DEFAULT-VALUE}.")
  int port = 7777;

  @Option(
      names = "--tls-port",
      paramLabel = "N",
      converter = Port.class,
      description = "Port for telnet over TLS.")
  @Nullable Integer tlsPort;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "PEM certificate chain. Default: DIR/cert.pem.")
  @Nullable Path tlsCert;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "PEM private key. Default: DIR/key.pem.")
  @Nullable Path tlsKey;

  @Mixin WebOptions web = new WebOptions();

  @Mixin LinkOptions links = new LinkOptions();
  @Mixin HttpOptions http = new HttpOptions();

  @Option(
      names = "--trusted-proxy",
      paramLabel = "ADDR[/BITS]",
      split = ",",
      converter = Range.class,
      description = "Proxies that must say whom they speak for.")
  List<AddressRange> trustedProxies = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "TEXT",
      description = "The world's name in MUD listings. Default: ${DEFAULT-VALUE}.")
  String name = "Permafrost";

  @Option(names = "--no-demo", description = "Start a new world with the core alone.")
  boolean noDemo;

  @Option(
      names = "--watch",
      paramLabel = "DIR",
      description = "Import source files from here as they are saved.")
  @Nullable Path watch;

  @Option(
      names = "--import-folder",
      paramLabel = "DIR",
      description = "Where @import may read. Default: DIR/import.")
  @Nullable Path importFolder;

  @Option(
      names = "--default-role",
      paramLabel = "ROLE",
      converter = PlayerRole.class,
      description = "player, builder, programmer or wizard. Default: player.")
  Role defaultRole = Role.PLAYER;

  @Option(
      names = "--turn-seconds",
      paramLabel = "S",
      converter = Seconds.class,
      description = "Time between turns; 0 for none. Default: ${DEFAULT-VALUE}.")
  double turnSeconds = 5;

  @Option(
      names = "--paused",
      description = "Hold tasks, states and turns until a wizard types @unpause.")
  boolean paused;

  @Mixin BudgetOptions budgets = new BudgetOptions();

  @Option(
      names = "--max-line-bytes",
      paramLabel = "N",
      converter = Positive.class,
      description = "Length of an input line. Default: ${DEFAULT-VALUE}.")
  int maxLineBytes = ConnectionLimits.DEFAULTS.lineBytes();

  @Option(
      names = "--max-unsent-output",
      paramLabel = "N",
      converter = Positive.class,
      description = "Characters that a client may leave unread. Default: ${DEFAULT-VALUE}.")
  int maxUnsentOutput = ConnectionLimits.DEFAULTS.unsentOutput();

  @Option(
      names = "--max-commands-per-second",
      paramLabel = "N",
      converter = Count.class,
      description = "Of one connection; 0 for any. Default: ${DEFAULT-VALUE}.")
  int maxCommandsPerSecond = ConnectionLimits.DEFAULTS.commandsPerSecond();

  @Option(
      names = "--max-command-burst",
      paramLabel = "N",
      converter = Positive.class,
      description = "Commands at once, as in a paste. Default: ${DEFAULT-VALUE}.")
  int maxCommandBurst = ConnectionLimits.DEFAULTS.commandBurst();

  @Option(
      names = "--max-connections-per-address",
      paramLabel = "N",
      converter = Count.class,
      description = "Open at once; 0 for any. Default: ${DEFAULT-VALUE}.")
  int maxConnectionsPerAddress = ConnectionLimits.DEFAULTS.connectionsPerAddress();

  @Option(
      names = "--max-new-players-per-hour",
      paramLabel = "N",
      converter = Count.class,
      description = "From one address; 0 for any. Default: ${DEFAULT-VALUE}.")
  int maxNewPlayersPerHour = 10;

  @Option(
      names = "--login-timeout",
      paramLabel = "S",
      converter = Seconds.class,
      description = "Seconds to log in; 0 for ever. Default: ${DEFAULT-VALUE}.")
  double loginTimeoutSeconds = 120;

  @Option(
      names = "--keep-alive",
      paramLabel = "S",
      converter = Seconds.class,
      description =
          "Seconds between nudges to a quiet client; 0 for none. Default: ${DEFAULT-VALUE}.")
  double keepAliveSeconds = ConnectionLimits.DEFAULTS.keepAlive().toSeconds();

  @Option(
      names = "--password-cost",
      paramLabel = "COST",
      description = "normal, or low for load tests. Default: normal.")
  Passwords.Cost passwordCost = Passwords.Cost.NORMAL;

  @Option(
      names = "--snapshot-after-bytes",
      paramLabel = "N",
      converter = PositiveLong.class,
      description = "Journal written between snapshots. Default: ${DEFAULT-VALUE}.")
  long snapshotAfterBytes = Retention.DEFAULT_SNAPSHOT_AFTER_BYTES;

  @Option(
      names = "--history-bytes",
      paramLabel = "N",
      converter = CountLong.class,
      description = "Old snapshots and journals kept for restore. Default: ${DEFAULT-VALUE}.")
  long historyBytes = Retention.DEFAULT_HISTORY_BYTES;

  public GameSettings game() {
    return new GameSettings(
        budgets.budgets(),
        duration(turnSeconds),
        paused,
        inData(importFolder, "import"),
        defaultRole,
        duration(loginTimeoutSeconds),
        maxNewPlayersPerHour,
        passwordCost,
        maxLineBytes,
        maxUnsentOutput);
  }

  /** The path that an option gave, or else the file of this name in the data folder. */
  Path inData(@Nullable Path given, String name) {
    return given != null ? given : data.resolve(name);
  }

  Certificates certificates() throws IOException {
    return new Certificates(inData(tlsCert, "cert.pem"), inData(tlsKey, "key.pem"));
  }

  ConnectionLimits connectionLimits() {
    return new ConnectionLimits(
        maxLineBytes,
        maxUnsentOutput,
        maxCommandsPerSecond,
        maxCommandBurst,
        maxConnectionsPerAddress,
        duration(keepAliveSeconds));
  }

  static Duration duration(double seconds) {
    return Duration.ofMillis((long) Math.ceil(seconds * 1000));
  }
}
