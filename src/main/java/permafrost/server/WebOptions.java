package permafrost.server;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import permafrost.account.AddressRange;
import permafrost.net.web.WebPort;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code serve} that concern the web port. */
final class WebOptions {
  @Option(
      names = "--web-port",
      paramLabel = "N",
      converter = OptionTypes.Port.class,
      description = "Port for the browser client, /health and /metrics.")
  @Nullable Integer port;

  @Option(names = "--web-tls", description = "Serve the web port as HTTPS, with --tls-cert.")
  boolean tls;

  @Option(
      names = "--web-host",
      paramLabel = "NAME",
      split = ",",
      converter = HostName.class,
      description = "Names by which browsers reach this server.")
  List<String> hostNames = new ArrayList<>();

  @Option(
      names = "--metrics-from",
      paramLabel = "ADDR[/BITS]",
      split = ",",
      converter = OptionTypes.Range.class,
      description = "Who may read /metrics, besides loopback.")
  List<AddressRange> metricsReaders = new ArrayList<>();

  static final class HostName implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      try {
        return WebPort.hostName(text.strip());
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(String.valueOf(e.getMessage()));
      }
    }
  }
}
