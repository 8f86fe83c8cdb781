package permafrost.net.web;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.UPGRADE_REQUIRED;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.net.Link;
import permafrost.net.Network;
import permafrost.net.web.Assets.Asset;
import permafrost.net.web.Site.Address;

/** Answers each HTTP request that is not for a page of the world's. None of these takes a body. */
@ChannelHandler.Sharable
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
final class Router extends SimpleChannelInboundHandler<HttpObject> {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private final Assets assets = new Assets();
  private final Network network;
  private final WebPort.Settings settings;
  private final WebPort.Monitor monitor;
  private final Site site;

  Router(Network network, WebPort.Settings settings, WebPort.Monitor monitor) {
    this.network = network;
    this.settings = settings;
    this.monitor = monitor;
    this.site = new Site(settings.hostNames());
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (!(message instanceof HttpRequest request)) {
      return;
    }
    FullHttpResponse refusal = refusalOf(request);
    FullHttpResponse response = refusal != null ? refusal : answer(context.channel(), request);
    if (response != null) {
      send(context.channel(), request, response, refusal == null && HttpUtil.isKeepAlive(request));
    }
  }

  static ChannelFuture send(
      Channel channel, HttpRequest request, FullHttpResponse response, boolean keepAlive) {
    HttpUtil.setKeepAlive(response.headers(), request.protocolVersion(), keepAlive);
    ChannelFuture written = channel.writeAndFlush(response);
    if (!keepAlive) {
      written.addListener(ChannelFutureListener.CLOSE);
    }
    return written;
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Network.passOnIfFatal(context, cause);
    LOG.debug("Dropped an HTTP connection: {}", cause.getClass().getName());
    context.close();
  }

  private static @Nullable FullHttpResponse refusalOf(HttpRequest request) {
    if (request.decoderResult().isFailure()) {
      return Responses.text(BAD_REQUEST, "This is the web port, and that was not valid HTTP.");
    }
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      FullHttpResponse response = Responses.text(METHOD_NOT_ALLOWED, "Use GET or HEAD.");
      response.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
      return response;
    }
    if (HttpUtil.getContentLength(request, 0L) > 0 || HttpUtil.isTransferEncodingChunked(request)) {
      return Responses.text(BAD_REQUEST, "A request here has no body.");
    }
    return null;
  }

  /** The response, or null if this is the connection's last request and has been seen to. */
  private @Nullable FullHttpResponse answer(Channel channel, HttpRequest request) {
    String path = new QueryStringDecoder(request.uri()).rawPath();
    Address host = Address.ofHost(request.headers().get(HttpHeaderNames.HOST));
    if (path.equals("/health")) {
      return health(); // Under any name: a load balancer has its own.
    }
    if (path.equals("/metrics") && isMetricsReader(channel, request.headers(), host)) {
      sendMetrics(channel, request);
      return null;
    }
    FullHttpResponse wrongHost = refusalOfHost(host);
    if (host == null || wrongHost != null) {
      return wrongHost;
    }
    return switch (path) {
      case "/ws" -> upgrade(channel, request, host);
      case "/metrics" -> Responses.text(FORBIDDEN, "Metrics are for loopback and --metrics-from.");
      default -> file(path, request.headers());
    };
  }

  /** The refusal of a request that is not for this server, or else null. */
  @Nullable FullHttpResponse refusalOfHost(@Nullable Address host) {
    if (host == null) {
      return Responses.text(BAD_REQUEST, "The request needs a valid Host header.");
    }
    // Over TLS the browser has checked the name against the certificate.
    return settings.certificates() != null || site.goesBy(host) ? null : unknownName(host.name());
  }

  InetAddress visitorOf(Channel channel, HttpHeaders headers) {
    return Forwarding.visitor(Network.peerOf(channel), headers, settings.proxies());
  }

  private FullHttpResponse health() {
    String trouble = monitor.trouble();
    return trouble == null
        ? Responses.text(OK, "ok")
        : Responses.text(SERVICE_UNAVAILABLE, trouble);
  }

  /** A scrape takes too long for the thread that carries every player's text. */
  private void sendMetrics(Channel channel, HttpRequest request) {
    channel.pipeline().get(HttpLimits.Guard.class).ignoreLaterRequests();
    CompletableFuture.supplyAsync(() -> Responses.text(OK, PROMETHEUS_TEXT, monitor.metrics()))
        .thenAccept(response -> send(channel, request, response, /* keepAlive= */ false))
        .exceptionally(
            fault -> {
              LOG.error("Cannot read the metrics", fault);
              channel.close();
              return null;
            });
  }

  private boolean isMetricsReader(Channel channel, HttpHeaders headers, @Nullable Address host) {
    InetAddress peer = Network.peerOf(channel);
    InetAddress visitor = visitorOf(channel, headers);
    int port = ((InetSocketAddress) channel.localAddress()).getPort();
    int usualPort = settings.certificates() == null ? 80 : 443;
    // A proxy that only relays bytes adds no header, but leaves its own name or port in Host.
    boolean askedDirectly = host != null && host.isLoopback() && host.portOr(usualPort) == port;
    return (peer.isLoopbackAddress() && askedDirectly && !Forwarding.wasRelayed(headers))
        || settings.metricsReaders().stream().anyMatch(range -> range.contains(visitor));
  }

  private FullHttpResponse file(String path, HttpHeaders headers) {
    Asset asset = assets.find(path);
    return asset == null
        ? Responses.text(NOT_FOUND, "There is no such page.")
        : Responses.file(asset, headers);
  }

  private @Nullable FullHttpResponse upgrade(Channel channel, HttpRequest request, Address host) {
    HttpHeaders headers = request.headers();
    String originHeader = headers.get(HttpHeaderNames.ORIGIN); // Every browser sends one.
    if (originHeader != null) {
      Address origin = Address.ofOrigin(originHeader);
      if (origin == null || !site.served(origin, host)) {
        return Responses.text(
            FORBIDDEN, "Only this server's own page may connect; see --web-host.");
      }
    }
    if (!Upgrade.isAskedBy(request)) {
      FullHttpResponse response = Responses.text(UPGRADE_REQUIRED, "This is a WebSocket.");
      response.headers().set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, Upgrade.VERSION);
      return response;
    }
    InetAddress peer = Network.peerOf(channel);
    InetAddress visitor = visitorOf(channel, headers);
    boolean secure =
        settings.certificates() != null || Forwarding.wasSecure(peer, headers, settings.proxies());
    channel.pipeline().get(HttpLimits.Guard.class).ignoreLaterRequests();
    Upgrade.perform(channel, request, network, new Link.Origin(visitor, "web", secure));
    return null;
  }

  private static FullHttpResponse unknownName(String name) {
    return Responses.text(
        FORBIDDEN,
        "This server does not go by the name %s. Its admin can add it with --web-host %s"
            .formatted(name, name));
  }
}
