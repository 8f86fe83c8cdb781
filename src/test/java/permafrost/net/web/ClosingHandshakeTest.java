package permafrost.net.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelFuture;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ClosingHandshakeTest {
  private final EmbeddedChannel channel = new EmbeddedChannel(new ClosingHandshake());

  @Test
  void lateInputIsDroppedUntilTheClientCloses() {
    channel.writeOutbound(new TextWebSocketFrame("Welcome."));
    ChannelFuture closed = hangUp();
    assertThat(channel.writeInbound(new TextWebSocketFrame("look"))).isFalse();
    assertThat(channel.isOpen()).isTrue();

    channel.writeInbound(new CloseWebSocketFrame());
    assertThat(closed.isSuccess()).isTrue();
  }

  @Test
  void aClientThatNeverAnswersIsNotWaitedForLong() {
    channel.writeOutbound(new TextWebSocketFrame("Welcome."));
    ChannelFuture closed = hangUp();
    channel.advanceTimeBy(1, TimeUnit.SECONDS);
    channel.runPendingTasks();
    assertThat(closed.isSuccess()).isTrue();
  }

  @Test
  void aRefusedClientIsNotWaitedFor() {
    assertThat(hangUp().isSuccess()).isTrue();
  }

  private ChannelFuture hangUp() {
    channel.freezeTime();
    channel.writeOutbound(new CloseWebSocketFrame());
    return channel.pipeline().close();
  }
}
