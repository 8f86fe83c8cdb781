package permafrost.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.util.concurrent.TimeUnit;

/** Connections that each ask for a page again as soon as its reply is whole, all on one thread. */
final class Visitors implements AutoCloseable {
  record Counts(long pages, long refusals) {}

  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final byte[] request;
  private long pages;
  private long refusals;
  private String complaint = "";

  Visitors(int port, String path, int connections) throws InterruptedException {
    request = ("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII);
    Bootstrap bootstrap = new Bootstrap().group(thread).channel(NioSocketChannel.class);
    for (int i = 0; i < connections; i++) {
      bootstrap.handler(new Visitor()).connect(InetAddress.getLoopbackAddress(), port).sync();
    }
  }

  /** The replies since the last call. Fails if any was neither the page nor a refusal. */
  Counts takeCounts() throws Exception {
    return thread
        .submit(
            () -> {
              Host.check(complaint.isEmpty(), complaint);
              Counts counts = new Counts(pages, refusals);
              pages = 0;
              refusals = 0;
              return counts;
            })
        .get();
  }

  @Override
  public void close() {
    thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }

  /** It knows a reply's end by its last characters, which is far cheaper than parsing it. */
  private final class Visitor extends ChannelInboundHandlerAdapter {
    private String reply = "";

    @Override
    public void channelActive(ChannelHandlerContext context) {
      var unused = context.writeAndFlush(Unpooled.wrappedBuffer(request));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf bytes = (ByteBuf) message;
      reply += bytes.toString(US_ASCII);
      bytes.release();
      if (reply.endsWith("}") || reply.endsWith(".\n")) {
        count();
        reply = "";
        channelActive(context);
      }
    }

    private void count() {
      if (reply.startsWith("HTTP/1.1 200") && reply.contains("{\"players\":")) {
        pages++;
      } else if (reply.startsWith("HTTP/1.1 429")) {
        refusals++;
      } else {
        complaint = "a visitor got:\n" + reply;
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      complaint = "a visitor's connection was closed";
    }
  }
}
