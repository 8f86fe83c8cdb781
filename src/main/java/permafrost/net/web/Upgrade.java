package permafrost.net.web;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.util.function.IntConsumer;
import permafrost.net.InputMeter;
import permafrost.net.Link;
import permafrost.net.Network;

/** Turns an HTTP connection into a WebSocket with a session at its end. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in a way that matters.
final class Upgrade {
  static final String VERSION = "13";

  /** Room for a save of about as much source as one slice can compile, with the old text. */
  static final int MAX_MESSAGE_BYTES = 256 * 1024;

  private static final WebSocketDecoderConfig FRAMES =
      WebSocketDecoderConfig.newBuilder()
          .maxFramePayloadLength(MAX_MESSAGE_BYTES)
          .closeOnProtocolViolation(false)
          .build();

  private Upgrade() {}

  static boolean isAskedBy(HttpRequest request) {
    HttpHeaders headers = request.headers();
    return request.method().equals(HttpMethod.GET)
        && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
        && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
        && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION, false)
        && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY);
  }

  static void perform(Channel channel, HttpRequest request, Network network, Link.Origin origin) {
    var whole =
        new DefaultFullHttpRequest(
            request.protocolVersion(),
            request.method(),
            request.uri(),
            Unpooled.EMPTY_BUFFER,
            request.headers(),
            EmptyHttpHeaders.INSTANCE);
    new Handshaker(request.uri(), InputMeter.of(channel).newGauge())
        .handshake(channel, whole)
        .addListener(
            handshake -> {
              if (handshake.isSuccess()) {
                startSession(channel, network, origin);
              } else {
                channel.close();
              }
            });
  }

  private static void startSession(Channel channel, Network network, Link.Origin origin) {
    ChannelPipeline pipeline = channel.pipeline();
    pipeline.remove(HttpLimits.Guard.class);
    pipeline.remove(PageHandler.class);
    pipeline.remove(Router.class);
    pipeline.remove(BodySplitter.class);
    pipeline.addLast(
        new MessageAssembler(MAX_MESSAGE_BYTES, InputMeter.of(channel).newGauge()),
        new ProtocolFailure(),
        new ClosingHandshake(),
        new WebSocketCodec(network.limits().lineBytes()),
        network.newSession(channel, origin));
    // The session hands input over after this read, so the world meets a client that it knows.
    pipeline.context(WebSocketCodec.class).fireChannelRead(WebSocketCodec.BROWSER);
  }

  /** Netty's handshake, with a decoder that says how much memory an unfinished frame holds. */
  private static final class Handshaker extends WebSocketServerHandshaker13 {
    private final IntConsumer gauge;

    Handshaker(String uri, IntConsumer gauge) {
      super(uri, null, FRAMES);
      this.gauge = gauge;
    }

    @Override
    protected WebSocketFrameDecoder newWebsocketDecoder() {
      return new WebSocket13FrameDecoder(FRAMES) {
        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
          super.channelRead(context, bytes);
          gauge.accept(internalBuffer().capacity());
        }
      };
    }
  }
}
