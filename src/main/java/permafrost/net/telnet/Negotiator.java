package permafrost.net.telnet;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import permafrost.net.Client;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.net.telnet.Options.Option;

/**
 * Answers the client's side of the protocol, and passes on what it learns. Nothing ever waits for
 * an answer: a plain socket gives none.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in channelInactive.
final class Negotiator extends ChannelInboundHandlerAdapter {
  private static final String TERMINAL_TYPE_IS = "\0";
  private static final Frame SEND_TERMINAL_TYPE =
      new Frame.Subnegotiation(Codes.TERMINAL_TYPE, "\1");
  private static final Frame REQUEST_UTF_8 = new Frame.Subnegotiation(Codes.CHARSET, "\1;UTF-8");
  private static final Input STATUS_REQUEST = new Input.Line("MSSP-REQUEST");

  private final Options options;
  private final Compressor compressor;
  private final Supplier<Map<String, String>> status;
  private final TerminalTypes terminalTypes = new TerminalTypes();
  private Client client = Client.UNKNOWN;
  private boolean hasTyped;

  Negotiator(Options options, Compressor compressor, Supplier<Map<String, String>> status) {
    this.options = options;
    this.compressor = compressor;
    this.status = status;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    reply(context, Stream.of(Option.values()).map(Option::offer).toList());
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof Input.Line && (hasTyped || !message.equals(STATUS_REQUEST))) {
      hasTyped = true;
      context.fireChannelRead(message);
    } else if (message instanceof Input.Line) {
      String pairs = status("%s\t%s\n");
      say(context, new Output.Text("\nMSSP-REPLY-START\n" + pairs + "MSSP-REPLY-END\n"));
    } else if (message instanceof Frame.Negotiation negotiation) {
      negotiate(context, negotiation);
    } else if (message instanceof Frame.Subnegotiation subnegotiation) {
      subnegotiate(context, subnegotiation);
    } else if (message instanceof Frame.Command command) {
      if (command.code() == Codes.ARE_YOU_THERE) {
        say(context, new Output.Text("[Yes]\n"));
      }
    } else {
      context.fireChannelRead(message);
    }
  }

  private void negotiate(ChannelHandlerContext context, Frame.Negotiation message) {
    Options.Outcome outcome = options.receive(message);
    if (outcome.reply() != null) {
      reply(context, List.of(outcome.reply()));
    }
    Option option = outcome.changed();
    if (option == Option.GMCP) {
      update(context, client.withGmcp(options.isOn(option)));
    } else if (option == Option.MCCP2) {
      compressor.setEnabled(options.isOn(option));
    } else if (option != null && options.isOn(option)) {
      reply(context, openingOf(option));
    }
  }

  private List<Frame> openingOf(Option option) {
    return switch (option) {
      case TERMINAL_TYPE -> List.of(SEND_TERMINAL_TYPE);
      case CHARSET -> List.of(REQUEST_UTF_8); // Whatever the answer, UTF-8 is what it gets.
      case MSSP -> List.of(new Frame.Subnegotiation(Codes.MSSP, status("\1%s\2%s")));
      default -> List.of();
    };
  }

  private void subnegotiate(ChannelHandlerContext context, Frame.Subnegotiation message) {
    switch (message.option()) {
      case Codes.WINDOW_SIZE -> resize(context, ByteBuffer.wrap(message.payload()));
      case Codes.TERMINAL_TYPE -> learnTerminalType(context, message.text());
      case Codes.GMCP -> context.fireChannelRead(Input.Gmcp.parse(message.text()));
      default -> {}
    }
  }

  private void resize(ChannelHandlerContext context, ByteBuffer size) {
    if (size.remaining() == 2 * Short.BYTES) {
      int width = Short.toUnsignedInt(size.getShort());
      update(context, client.withSize(width, Short.toUnsignedInt(size.getShort())));
    }
  }

  private void learnTerminalType(ChannelHandlerContext context, String payload) {
    if (payload.startsWith(TERMINAL_TYPE_IS) && !terminalTypes.isFinished()) {
      update(context, terminalTypes.learn(client, payload.substring(1)));
      if (!terminalTypes.isFinished()) {
        reply(context, List.of(SEND_TERMINAL_TYPE));
      }
    }
  }

  private void update(ChannelHandlerContext context, Client facts) {
    client = facts;
    context.fireChannelRead(facts);
  }

  private String status(String pairFormat) {
    return status.get().entrySet().stream()
        .map(pair -> pairFormat.formatted(pair.getKey(), pair.getValue()))
        .collect(Collectors.joining());
  }

  private static void reply(ChannelHandlerContext context, List<? extends Frame> frames) {
    if (!frames.isEmpty() && isListening(context)) {
      ByteBuf bytes = context.alloc().buffer();
      frames.forEach(frame -> frame.writeTo(bytes));
      context.writeAndFlush(bytes);
    }
  }

  private static void say(ChannelHandlerContext context, Output text) {
    if (isListening(context)) {
      context.writeAndFlush(Output.Batch.of(text));
    }
  }

  /** A client that asks and never reads gets no more answers, so they cannot pile up. */
  private static boolean isListening(ChannelHandlerContext context) {
    return context.channel().isWritable();
  }
}
