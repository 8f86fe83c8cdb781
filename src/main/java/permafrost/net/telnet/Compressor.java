package permafrost.net.telnet;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import java.util.Objects;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * MCCP2: while it is on, every byte out, commands included, goes through one zlib stream. Netty's
 * own encoder would keep its native memory when a connection drops.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in channelInactive.
final class Compressor extends ChannelOutboundHandlerAdapter {
  private static final int CHUNK = 1024;

  private @Nullable ChannelHandlerContext context;
  private @Nullable Deflater deflater;

  @Override
  public void handlerAdded(ChannelHandlerContext added) {
    context = added;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext removed) {
    free();
  }

  void setEnabled(boolean enabled) {
    ChannelHandlerContext out = Objects.requireNonNull(context);
    if (!out.channel().isWritable() && enabled) {
      return; // Staying plain is always safe, and a client that never reads gets nothing more.
    }
    if (enabled && deflater == null) {
      ByteBuf start = out.alloc().ioBuffer();
      new Frame.Subnegotiation(Codes.MCCP2, "").writeTo(start);
      deflater = new Deflater(Deflater.BEST_SPEED);
      out.writeAndFlush(start);
    } else if (!enabled && deflater != null) {
      deflater.finish();
      ByteBuf end = drain(out, deflater);
      free();
      out.writeAndFlush(end); // In a write of its own: TinyFugue hangs if plain text shares it.
    }
  }

  @Override
  public void write(ChannelHandlerContext out, Object message, ChannelPromise promise) {
    if (deflater != null && message instanceof ByteBuf plain) {
      deflater.setInput(ByteBufUtil.getBytes(plain));
      plain.release();
      out.write(drain(out, deflater), promise);
    } else {
      out.write(message, promise);
    }
  }

  @Override
  public void close(ChannelHandlerContext out, ChannelPromise promise) {
    setEnabled(false);
    out.close(promise);
  }

  private static ByteBuf drain(ChannelHandlerContext out, Deflater deflater) {
    ByteBuf packed = out.alloc().ioBuffer();
    byte[] chunk = new byte[CHUNK];
    int length;
    do {
      length = deflater.deflate(chunk, 0, CHUNK, Deflater.SYNC_FLUSH);
      packed.writeBytes(chunk, 0, length);
    } while (length == CHUNK);
    return packed;
  }

  private void free() {
    if (deflater != null) {
      deflater.end();
      deflater = null;
    }
  }
}
