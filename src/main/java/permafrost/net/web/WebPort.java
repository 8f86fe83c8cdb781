package permafrost.net.web;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import permafrost.account.AddressRange;
import permafrost.net.Certificates;
import permafrost.net.Network;
import permafrost.net.TrustedProxies;
import permafrost.task.RateLimit;

/** Sets up each connection to the web port. Give it to {@link Network#listen}. */
public final class WebPort implements Consumer<Channel> {
  /**
   * What the admin chose.
   *
   * @param certificates null for plain HTTP
   * @param hostNames what players may call the server, besides an address or {@code localhost}
   * @param metricsReaders who may read the metrics, besides this machine
   */
  public record Settings(
      @Nullable Certificates certificates,
      TrustedProxies proxies,
      List<String> hostNames,
      List<AddressRange> metricsReaders) {}

  /**
   * Where requests for the world's pages go, and their limits.
   *
   * @param perSecond from one address; 0 for any number
   */
  public record Pages(PageQueue queue, int maxBodyBytes, int perSecond) {}

  /** What the server says of itself. Any thread may ask. */
  public interface Monitor {
    /** Why the world cannot be played just now, or null if it can. It must not wait. */
    @Nullable String trouble();

    /** Every meter, in Prometheus's text format. */
    String metrics();
  }

  private static final Duration HTTP_PATIENCE = Duration.ofSeconds(20);

  /** Room for the cookies that other sites on the same host make a browser send. */
  private static final int MAX_HEADER_BYTES = 32 * 1024;

  private static final long BURST_SECONDS = 5;

  private final @Nullable Certificates certificates;
  private final HttpLimits limits;
  private final Router router;
  private final Pages pages;
  private final RateLimit<AddressRange> pageRate;

  public WebPort(Network network, Settings settings, Pages pages, Monitor monitor) {
    this(network, settings, pages, monitor, HTTP_PATIENCE);
  }

  WebPort(Network network, Settings settings, Pages pages, Monitor monitor, Duration patience) {
    this.certificates = settings.certificates();
    this.limits = new HttpLimits(network.limits(), settings.proxies(), patience);
    this.router = new Router(network, settings, monitor);
    this.pages = pages;
    int perSecond = pages.perSecond();
    this.pageRate =
        new RateLimit<>(
            BURST_SECONDS * perSecond, perSecond, Duration.ofSeconds(1), WebPort::steadyMillis);
  }

  private static long steadyMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  /**
   * The bare name in {@code text}, which may also have a scheme or a port.
   *
   * @throws IllegalArgumentException with a sentence for the admin, if there is none
   */
  public static String hostName(String text) {
    return Site.nameIn(text);
  }

  @Override
  public void accept(Channel channel) {
    channel.pipeline().addLast(new Backpressure());
    if (certificates != null) {
      channel.pipeline().addLast(certificates.newHandler(channel));
    }
    HttpDecoderConfig requests =
        new HttpDecoderConfig()
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setHeadersFactory(new FewHeaders())
            .setTrailersFactory(new FewHeaders());
    var codec = new HttpServerCodec(requests);
    channel.pipeline().addLast(new BodySplitter(), codec, limits.newGuard(channel));
    channel.pipeline().addLast(new PageHandler(channel, router, pages, pageRate), router);
  }
}
