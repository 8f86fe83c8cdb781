package permafrost.net.web;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/**
 * Makes a pause in reading hold. Netty's decoders ask for more by themselves whenever they have
 * half a message, so a client that always ends on one could otherwise never be made to wait.
 */
final class Backpressure extends ChannelOutboundHandlerAdapter {
  @Override
  public void read(ChannelHandlerContext context) {
    if (context.channel().config().isAutoRead()) {
      context.read();
    }
  }
}
