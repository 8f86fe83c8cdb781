package permafrost.server;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import permafrost.http.HttpSettings;
import permafrost.net.client.HostPattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code serve} that concern world code on the web. */
final class HttpOptions {
  @Option(
      names = "--http-allow",
      paramLabel = "HOST[:PORT]",
      split = ",",
      converter = Host.class,
      description = "Hosts that http_request may reach. Default: none.")
  List<HostPattern> allowed = new ArrayList<>();

  @Option(
      names = "--http-timeout",
      paramLabel = "S",
      converter = OptionTypes.Positive.class,
      description = "Seconds that an http_request may take. Default: ${DEFAULT-VALUE}.")
  int timeoutSeconds = 10;

  @Option(
      names = "--max-http-bytes",
      paramLabel = "N",
      converter = OptionTypes.Positive.class,
      description = "Size of an HTTP body, in or out. Default: ${DEFAULT-VALUE}.")
  int maxBodyBytes = 1 << 20;

  @Option(
      names = "--max-http-requests-per-minute",
      paramLabel = "N",
      converter = OptionTypes.Count.class,
      description = "Calls of http_request by one caller; 0 for any. Default: ${DEFAULT-VALUE}.")
  int requestsPerMinute = 120;

  @Option(
      names = "--max-pages-per-second",
      paramLabel = "N",
      converter = OptionTypes.Count.class,
      description = "Requests for /site/ from one address; 0 for any. Default: ${DEFAULT-VALUE}.")
  int pagesPerSecond = 20;

  /** Reads the secrets of this data folder. */
  HttpSettings settings(Path data) {
    return new HttpSettings(
        SecretsFile.read(data),
        Duration.ofSeconds(timeoutSeconds),
        maxBodyBytes,
        requestsPerMinute);
  }

  static final class Host implements ITypeConverter<HostPattern> {
    @Override
    public HostPattern convert(String text) {
      HostPattern pattern = HostPattern.parse(text.strip());
      if (pattern == null) {
        // It is not quoted, since it may be a webhook's whole URL.
        throw new TypeConversionException(
            "expected a host such as discord.com or 127.0.0.1:8080, with no scheme or path");
      }
      return pattern;
    }
  }
}
