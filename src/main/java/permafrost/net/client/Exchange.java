package permafrost.net.client;

import static permafrost.value.ErrorCode.E_SERVERDN;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/** One request and its reply, on a connection of their own. Only the client's thread uses it. */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure ends in the reply's future.
final class Exchange {
  private static final int MAX_HEADER_BYTES = 32 * 1024;

  /** How long an address may take to connect while the host has others to try. */
  private static final int CONNECT_MILLIS = 2000;

  private final EventLoop loop;
  private final ClientRequest request;
  private final @Nullable SslContext tls;
  private final int maxBytes;
  private final CompletableFuture<ClientReply> reply;

  /** Whoever completes {@code reply}, as a time limit does, also closes the connection. */
  Exchange(
      EventLoop loop,
      ClientRequest request,
      @Nullable SslContext tls,
      int maxBytes,
      CompletableFuture<ClientReply> reply) {
    this.loop = loop;
    this.request = request;
    this.tls = tls;
    this.maxBytes = maxBytes;
    this.reply = reply;
  }

  /** Sends the request to the first of these addresses that connects. */
  void connect(List<InetAddress> addresses) {
    if (reply.isDone()) {
      return;
    } else if (addresses.isEmpty()) {
      reply.completeExceptionally(new CoolError(E_SERVERDN, "cannot connect to " + request.url()));
      return;
    }
    var decoding = new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES);
    ChannelFuture connecting =
        new Bootstrap()
            .group(loop)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, addresses.size() > 1 ? CONNECT_MILLIS : 0)
            .handler(
                new HttpClientCodec(
                    decoding,
                    /* parseHttpAfterConnectRequest= */ false,
                    /* failOnMissingResponse= */ false))
            .connect(addresses.get(0), request.url().port());
    reply.whenComplete((result, failure) -> connecting.channel().close());
    connecting.addListener(
        connected -> {
          if (connected.isSuccess()) {
            start(connecting.channel());
          } else {
            connect(addresses.subList(1, addresses.size()));
          }
        });
  }

  private void start(Channel channel) {
    channel.pipeline().addLast(new ReplyReader(request.url(), maxBytes, reply));
    if (tls == null) {
      channel.writeAndFlush(request.toMessage());
      return;
    }
    SslHandler handler =
        tls.newHandler(channel.alloc(), request.url().host(), request.url().port());
    handler.setHandshakeTimeoutMillis(0); // The whole request has a time limit.
    handler
        .handshakeFuture()
        .addListener(
            handshake -> {
              if (handshake.isSuccess()) {
                channel.writeAndFlush(request.toMessage());
              } else {
                reply.completeExceptionally(tlsFailure(handshake.cause()));
              }
            });
    channel.pipeline().addFirst(handler);
  }

  private CoolError tlsFailure(Throwable cause) {
    String reason = cause.getMessage() == null ? "it hung up" : cause.getMessage();
    return new CoolError(E_SERVERDN, "no secure connection to " + request.url() + ": " + reason);
  }
}
