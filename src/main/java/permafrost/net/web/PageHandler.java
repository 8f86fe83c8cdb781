package permafrost.net.web;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.CONTINUE;
import static io.netty.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static io.netty.handler.codec.http.HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.TOO_MANY_REQUESTS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.net.InetAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import permafrost.account.AddressRange;
import permafrost.net.BoundedBytes;
import permafrost.net.InputMeter;
import permafrost.task.RateLimit;

/**
 * Gathers one connection's requests for the world's pages, one at a time, and sends their replies.
 * Other requests go on to the {@link Router}.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
final class PageHandler extends SimpleChannelInboundHandler<HttpObject> {
  /** Less than the time after which a quiet HTTP connection is closed. */
  private static final long ANSWER_MILLIS = 15_000;

  /** A client that floods can only do so slowly if it must wait for each refusal. */
  private static final long REFUSAL_DELAY_MILLIS = 100;

  /** Closing while a body is still arriving would reset the connection, and lose the refusal. */
  private static final long LINGER_MILLIS = 1000;

  private static final PageReply TOO_OFTEN =
      PageReply.tryLater(TOO_MANY_REQUESTS, "Your address has sent too many requests.");
  private static final PageReply TOO_BUSY =
      PageReply.tryLater(SERVICE_UNAVAILABLE, "The world has too many requests to answer.");
  private static final PageReply TOO_SLOW =
      PageReply.text(GATEWAY_TIMEOUT, "The world did not answer in time.");

  private final Channel channel;
  private final Router router;
  private final WebPort.Pages pages;
  private final RateLimit<AddressRange> rate;
  private final BoundedBytes body;
  private final IntConsumer replyGauge;

  /** The request that is being read or answered. */
  private @Nullable HttpRequest head;

  /** Its reply, once it has been read. */
  private @Nullable CompletableFuture<PageReply> reply;

  private boolean hasDroppedRequests;
  private int unsentBytes;

  PageHandler(Channel channel, Router router, WebPort.Pages pages, RateLimit<AddressRange> rate) {
    this.channel = channel;
    this.router = router;
    this.pages = pages;
    this.rate = rate;
    body = new BoundedBytes(pages.maxBodyBytes(), InputMeter.of(channel).newGauge());
    replyGauge = InputMeter.of(channel).newGauge();
  }

  @Override
  public boolean acceptInboundMessage(Object message) {
    return head != null
        || (message instanceof HttpRequest request && PageRequest.isFor(request.uri()));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (reply != null) {
      // A pipelining client asks again once the connection closes (RFC 9112, 9.3.2).
      dropLaterRequests();
    } else if (message.decoderResult().isFailure()) {
      refuse(Responses.page(PageReply.text(BAD_REQUEST, "That was not valid HTTP.")));
    } else if (message instanceof HttpRequest request) {
      begin(request);
    } else if (head != null && message instanceof HttpContent piece) {
      gather(head, piece);
    }
  }

  private void begin(HttpRequest request) {
    head = request;
    Site.Address host = Site.Address.ofHost(request.headers().get(HttpHeaderNames.HOST));
    FullHttpResponse wrongHost = router.refusalOfHost(host);
    if (wrongHost != null) {
      refuse(wrongHost);
    } else if (HttpUtil.getContentLength(request, 0L) > pages.maxBodyBytes()) {
      refuseAsTooLarge();
    } else if (HttpUtil.is100ContinueExpected(request)) {
      channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, CONTINUE));
    }
  }

  private void gather(HttpRequest request, HttpContent piece) {
    body.append(piece.content());
    if (body.hasOverflowed()) {
      refuseAsTooLarge();
    } else if (piece instanceof LastHttpContent) {
      InetAddress visitor = router.visitorOf(channel, request.headers());
      submit(new PageRequest(visitor, request, body.toArray(), new CompletableFuture<>()));
      body.clear();
    }
  }

  private void submit(PageRequest request) {
    CompletableFuture<PageReply> answer = request.reply();
    reply = answer;
    Future<?> timer;
    if (!rate.tryTake(request.site())) {
      timer = answerAfter(REFUSAL_DELAY_MILLIS, answer, TOO_OFTEN);
    } else if (!pages.queue().offer(request)) {
      timer = answerAfter(REFUSAL_DELAY_MILLIS, answer, TOO_BUSY);
    } else {
      timer = answerAfter(ANSWER_MILLIS, answer, TOO_SLOW);
    }
    answer.whenCompleteAsync(
        (page, cancelled) -> {
          timer.cancel(false);
          if (page != null) {
            send(page);
          }
        },
        channel.eventLoop());
  }

  private Future<?> answerAfter(long millis, CompletableFuture<PageReply> answer, PageReply page) {
    return channel.eventLoop().schedule(() -> answer.complete(page), millis, MILLISECONDS);
  }

  private void send(PageReply page) {
    HttpRequest request = Objects.requireNonNull(head);
    head = null;
    reply = null;
    boolean keepAlive = HttpUtil.isKeepAlive(request) && !hasDroppedRequests;
    int size = page.body().length;
    countUnsent(size);
    Router.send(channel, request, Responses.page(page), keepAlive)
        .addListener(written -> countUnsent(-size));
  }

  /** Replies that nobody reads count against the budget of all connections' memory. */
  private void countUnsent(int change) {
    unsentBytes += change;
    replyGauge.accept(unsentBytes);
  }

  private void refuseAsTooLarge() {
    String sentence = "A request's body can have at most " + pages.maxBodyBytes() + " bytes.";
    refuse(Responses.page(PageReply.text(REQUEST_ENTITY_TOO_LARGE, sentence)));
  }

  private void refuse(FullHttpResponse response) {
    dropLaterRequests();
    body.clear();
    HttpUtil.setKeepAlive(response, false);
    channel.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    Runnable close = channel::close;
    channel.eventLoop().schedule(close, LINGER_MILLIS, MILLISECONDS);
  }

  private void dropLaterRequests() {
    hasDroppedRequests = true;
    channel.pipeline().get(HttpLimits.Guard.class).ignoreLaterRequests();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (reply != null) {
      reply.cancel(false);
    }
    context.fireChannelInactive();
  }
}
