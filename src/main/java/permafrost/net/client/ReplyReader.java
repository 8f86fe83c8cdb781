package permafrost.net.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static permafrost.value.ErrorCode.E_MESSAGE;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import permafrost.net.BoundedBytes;
import permafrost.net.Network;
import permafrost.value.CoolError;

/** Gathers the one reply of a connection, and gives up as soon as its body passes the limit. */
final class ReplyReader extends SimpleChannelInboundHandler<HttpObject> {
  private final Url url;
  private final int maxBytes;
  private final BoundedBytes body;
  private final CompletableFuture<ClientReply> reply;
  private @Nullable HttpResponse head;

  ReplyReader(Url url, int maxBytes, CompletableFuture<ClientReply> reply) {
    this.url = url;
    this.maxBytes = maxBytes;
    this.body = new BoundedBytes(maxBytes, size -> {});
    this.reply = reply;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (message.decoderResult().isFailure()) {
      fail("is not valid HTTP, or its headers are too long");
      return;
    }
    if (message instanceof HttpResponse response
        && response.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
      head = response;
    }
    if (head != null && message instanceof HttpContent piece) {
      body.append(piece.content());
      if (body.hasOverflowed()) {
        fail("has more than " + maxBytes + " bytes");
      } else if (piece instanceof LastHttpContent) {
        String text = new String(body.toArray(), HttpUtil.getCharset(head, UTF_8));
        reply.complete(new ClientReply(head.status().code(), head.headers(), text));
      }
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    fail("was cut short");
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    Network.passOnIfFatal(context, cause);
    fail("was cut short");
  }

  private void fail(String problem) {
    reply.completeExceptionally(new CoolError(E_MESSAGE, "the reply of " + url + " " + problem));
  }
}
