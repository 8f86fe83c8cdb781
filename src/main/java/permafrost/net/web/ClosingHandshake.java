package permafrost.net.web;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a socket open for a moment after its close frame, until the client answers with its own. A
 * socket that closes while the client is still sending is reset, and the client then loses the last
 * words and the close code.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close ends in channelInactive.
final class ClosingHandshake extends ChannelDuplexHandler {
  private static final long PATIENCE_MILLIS = 1000;

  /** A client that is refused at once counts against no limit, so it must not be waited for. */
  private boolean wasAdmitted;

  private boolean sentClose;
  private boolean receivedClose;

  @Override
  public void channelRead(ChannelHandlerContext context, Object frame) {
    receivedClose |= frame instanceof CloseWebSocketFrame;
    if (!sentClose) {
      context.fireChannelRead(frame);
      return;
    }
    ReferenceCountUtil.release(frame);
    if (receivedClose) {
      context.close();
    }
  }

  @Override
  public void write(ChannelHandlerContext context, Object frame, ChannelPromise promise) {
    sentClose |= frame instanceof CloseWebSocketFrame;
    context.write(frame, promise);
  }

  @Override
  public void flush(ChannelHandlerContext context) {
    wasAdmitted |= !sentClose;
    context.flush();
  }

  @Override
  public void close(ChannelHandlerContext context, ChannelPromise promise) {
    if (wasAdmitted && sentClose && !receivedClose && context.channel().isActive()) {
      context.channel().closeFuture().addListener(closed -> promise.trySuccess());
      context.executor().schedule(() -> context.close(), PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    } else {
      context.close(promise);
    }
  }
}
