package permafrost.net.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.List;
import java.util.regex.Pattern;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Json;

/**
 * Frames to and from a session's input and output. A text frame is typed lines or game text, and a
 * binary frame is one GMCP message. What telnet does with options travels as {@code Web.*}
 * messages.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in channelInactive.
final class WebSocketCodec extends MessageToMessageCodec<WebSocketFrame, Output.Batch> {
  static final Client BROWSER =
      new Client(
          "Permafrost web",
          /* width= */ 0,
          /* height= */ 0,
          Client.TRUE_COLOUR,
          /* screenReader= */ false,
          /* gmcp= */ true,
          /* wrapsText= */ true);

  private static final Pattern PING_NUMBER = Pattern.compile("\\d{1,15}");

  private final int lineBytes;

  WebSocketCodec(int lineBytes) {
    this.lineBytes = lineBytes;
  }

  @Override
  protected void decode(ChannelHandlerContext context, WebSocketFrame frame, List<Object> inputs) {
    if (frame instanceof TextWebSocketFrame text) {
      decodeLines(text, inputs);
    } else if (frame instanceof BinaryWebSocketFrame) {
      decodeGmcp(context, Input.Gmcp.parse(frame.content().toString(UTF_8)), inputs);
    } else if (frame instanceof CloseWebSocketFrame) {
      context.writeAndFlush(frame.retain()).addListener(ChannelFutureListener.CLOSE);
    } else if (frame instanceof PingWebSocketFrame && context.channel().isWritable()) {
      context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
    }
  }

  private static void decodeGmcp(
      ChannelHandlerContext context, Input.Gmcp message, List<Object> inputs) {
    if (message.name().equalsIgnoreCase("Web.Size")) {
      inputs.add(resized(message.json()));
    } else if (!message.name().equalsIgnoreCase("Web.Ping")) {
      inputs.add(message);
    } else if (context.channel().isWritable() && PING_NUMBER.matcher(message.json()).matches()) {
      // A page cannot send a ping frame. It is answered here, however long her commands must wait.
      context.writeAndFlush(frameOf(new Output.Gmcp("Web.Pong", message.json())));
    }
  }

  private void decodeLines(TextWebSocketFrame frame, List<Object> inputs) {
    if (frame.content().readableBytes() > lineBytes) {
      inputs.add(Input.Signal.LINE_TOO_LONG);
    } else if (frame.content().isReadable()) {
      frame.text().lines().map(Input.Line::new).forEach(inputs::add);
    } else {
      inputs.add(new Input.Line(""));
    }
  }

  /** A size that cannot be read is unknown, as it was before the first. */
  private static Client resized(String json) {
    try {
      return Json.parse(json) instanceof CoolMap size
              && size.get("width") instanceof Long width
              && size.get("height") instanceof Long height
          ? BROWSER.withSize(width.intValue(), height.intValue())
          : BROWSER;
    } catch (CoolError notJson) {
      return BROWSER;
    }
  }

  @Override
  protected void encode(ChannelHandlerContext context, Output.Batch batch, List<Object> frames) {
    var text = new StringBuilder();
    for (Output output : batch.items()) {
      if (output instanceof Output.Text lines) {
        text.append(lines.text());
      } else if (output instanceof Output.Prompt prompt) {
        flush(text.append(prompt.text()), frames);
        frames.add(frameOf(new Output.Gmcp("Web.Prompt", Json.print(prompt.text()))));
      } else {
        flush(text, frames);
        frames.add(frameOf(output));
      }
    }
    flush(text, frames);
    if (frames.isEmpty()) {
      frames.add(Unpooled.EMPTY_BUFFER); // Netty wants something for every write.
    }
  }

  private static void flush(StringBuilder text, List<Object> frames) {
    if (!text.isEmpty()) {
      frames.add(new TextWebSocketFrame(text.toString()));
      text.setLength(0);
    }
  }

  private static WebSocketFrame frameOf(Output output) {
    if (output instanceof Output.Gmcp message) {
      return new BinaryWebSocketFrame(Unpooled.copiedBuffer(message.message(), UTF_8));
    }
    if (output instanceof Output.HideInput hide) {
      return frameOf(new Output.Gmcp("Web.Hidden", String.valueOf(hide.hidden())));
    }
    if (output instanceof Output.Editor editor) {
      CoolMap fields =
          CoolMap.EMPTY
              .with("title", editor.title())
              .with("upload", editor.upload())
              .with("text", editor.text());
      return frameOf(new Output.Gmcp("Web.Edit", Json.print(fields)));
    }
    if (output instanceof Output.Close close) {
      return new CloseWebSocketFrame(
          close.temporary()
              ? WebSocketCloseStatus.SERVICE_RESTART
              : WebSocketCloseStatus.NORMAL_CLOSURE);
    }
    return new PingWebSocketFrame(); // All that is left is a keep-alive.
  }
}
