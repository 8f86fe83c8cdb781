package permafrost.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import permafrost.broker.Broker;
import permafrost.broker.BrokerAddress;
import permafrost.peer.Peers;
import permafrost.value.RemoteId;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code serve} that concern other worlds and gates. */
final class LinkOptions {
  @Option(
      names = "--nats",
      paramLabel = "URL",
      converter = Url.class,
      description =
          "The broker, as nats://USER:PASSWORD@HOST:PORT or tls://. Repeat for a cluster.")
  List<BrokerAddress> brokers = new ArrayList<>();

  @Option(
      names = "--nats-ca",
      paramLabel = "FILE",
      description = "PEM certificates that vouch for the broker. Default: Java's own.")
  @Nullable Path authorities;

  @Option(
      names = "--world-name",
      paramLabel = "NAME",
      converter = WorldName.class,
      description = "What other worlds call this one.")
  @Nullable String worldName;

  @Option(
      names = "--link",
      paramLabel = "NAME",
      split = ",",
      converter = WorldName.class,
      description = "Worlds to link to. Each must name this one too.")
  List<String> peers = new ArrayList<>();

  @Option(names = "--gates", description = "Take players from gates, through the broker.")
  boolean gates;

  /** Throws if the broker is refused. One that is only down is tried again later. */
  Broker connect() {
    return Broker.connect(brokers, authorities, Peers.MAX_PACKET_BYTES);
  }

  /** Throws a {@link SetupException} if the options do not fit together. */
  void check() {
    if (brokers.isEmpty() && !peers.isEmpty()) {
      throw new SetupException("link needs nats, the URL of a broker.");
    } else if (brokers.isEmpty() && gates) {
      throw new SetupException("gates needs nats, the URL of a broker.");
    } else if (!brokers.isEmpty() && worldName == null) {
      throw new SetupException("nats needs world-name, by which other worlds know this one.");
    } else if (peers.contains(worldName)) {
      throw new SetupException("link names " + worldName + ", which is this world itself.");
    } else if (authorities != null && brokers.stream().noneMatch(BrokerAddress::usesTls)) {
      throw new SetupException("nats-ca is for a broker whose URL starts with tls://.");
    }
  }

  static final class Url implements ITypeConverter<BrokerAddress> {
    @Override
    public BrokerAddress convert(String text) {
      try {
        return BrokerAddress.parse(text);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(String.valueOf(e.getMessage()));
      }
    }
  }

  static final class WorldName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (!RemoteId.isWorldName(text.strip())) {
        throw new TypeConversionException(RemoteId.NAME_RULE);
      }
      return text.strip().toLowerCase(Locale.ROOT);
    }
  }
}
