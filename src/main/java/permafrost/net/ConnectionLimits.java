package permafrost.net;

import java.time.Duration;

/**
 * What one connection, or one address, may ask of the server.
 *
 * @param commandsPerSecond 0 for any number
 * @param connectionsPerAddress 0 for any number
 * @param keepAlive how long a connection may be silent before it is nudged; zero for ever
 */
public record ConnectionLimits(
    int lineBytes,
    int unsentOutput,
    int commandsPerSecond,
    int commandBurst,
    int connectionsPerAddress,
    Duration keepAlive) {
  public static final ConnectionLimits DEFAULTS =
      new ConnectionLimits(16 * 1024, 1024 * 1024, 50, 1000, 32, Duration.ofSeconds(60));
}
