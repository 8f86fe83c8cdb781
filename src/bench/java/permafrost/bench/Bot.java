package permafrost.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** One player of a {@link Crowd}. A command is done when a line that can end its reply comes. */
final class Bot extends SimpleChannelInboundHandler<ByteBuf> {
  /**
   * What a bot can type, and the starts of the lines that can end the reply. One that starts with a
   * space follows a player's name.
   */
  @SuppressWarnings("ImmutableEnumChecker") // Its bytes are private, and are never written.
  enum Action {
    LOG_IN("", "You are in.", "Exits:"),
    LOOK("look", "Exits:"),
    SAY("say hello there", "You say, \"hello there\""),
    GET("get coin", "You take it.", "You see no "),
    DROP("drop coin", "You drop it.", "You have no "),
    /** The real core asks which coin is meant, unless it is told. */
    GET_FIRST("get first coin", "Taken.", "You see no ", "You already have", " has the coin."),
    DROP_FIRST("drop first coin", "Dropped.", "You aren't carrying"),
    NORTH("go north", "Exits:"),
    SOUTH("go south", "Exits:"),
    /** To the same hall of another world. */
    ACROSS("go across", "Exits:");

    private final byte[] line;
    private final List<byte[]> endings;

    Action(String text, String... endings) {
      this.line = (text + "\r\n").getBytes(US_ASCII);
      this.endings = Arrays.stream(endings).map(ending -> ending.getBytes(US_ASCII)).toList();
    }
  }

  private static final byte IAC = (byte) 0xff;
  private static final byte GO_AHEAD = (byte) 0xf9;
  private static final byte[] MINIMAL_GREETING = "You are in.".getBytes(US_ASCII);

  private final String loginLine;
  private final Crowd crowd;
  private final ArrayDeque<Long> dueTimes = new ArrayDeque<>();
  private final byte[] lineStart = new byte[40];
  private Channel channel;
  private Action pending;
  private boolean inMinimalWorld;
  private int lineLength;

  /** How much is left of a telnet offer. A bot agrees to none, so it gets no longer commands. */
  private int skipping;

  private boolean triedToGet;

  Bot(Crowd crowd, String loginLine) {
    this.crowd = crowd;
    this.loginLine = loginLine;
  }

  /** Gets and drops in turn. */
  Action getOrDrop() {
    triedToGet = !triedToGet;
    if (inMinimalWorld) {
      return triedToGet ? Action.GET : Action.DROP;
    }
    return triedToGet ? Action.GET_FIRST : Action.DROP_FIRST;
  }

  /** Has a command fall due at this time. It is sent once the earlier ones are done. */
  void due(long time) {
    dueTimes.add(time);
    if (pending == null) {
      sendNext();
    }
  }

  /** What it is still waiting for, or null. */
  String complaint() {
    return pending == null ? null : "'" + loginLine + "' got no right reply to " + pending;
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    channel = context.channel();
    pending = Action.LOG_IN;
    send((loginLine + "\r\n").getBytes(US_ASCII));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf input) {
    byte[] bytes = crowd.buffer(input.readableBytes());
    int length = input.readableBytes();
    input.readBytes(bytes, 0, length);
    for (int i = 0; i < length; i++) {
      if (skipping == 2 && bytes[i] == GO_AHEAD) {
        skipping = 0;
        lineLength = 0; // What came before it was a prompt.
      } else if (skipping > 0 || bytes[i] == IAC) {
        skipping = skipping > 0 ? skipping - 1 : 2;
      } else if (bytes[i] == '\n') {
        lineEnded();
        lineLength = 0;
      } else if (lineLength < lineStart.length) {
        lineStart[lineLength++] = bytes[i];
      }
    }
  }

  private void lineEnded() {
    crowd.countLine();
    if (pending == null || !isEnding(pending)) {
      return;
    }
    Action done = pending;
    pending = null;
    if (done == Action.LOG_IN) {
      inMinimalWorld = lineStartsWith(MINIMAL_GREETING);
      crowd.loggedIn();
    } else {
      crowd.answered(this, dueTimes.remove());
    }
    if (pending == null && !dueTimes.isEmpty()) {
      sendNext();
    }
  }

  private boolean isEnding(Action action) {
    for (byte[] ending : action.endings) {
      if (lineStartsWith(ending)) {
        return true;
      }
    }
    return false;
  }

  private boolean lineStartsWith(byte[] text) {
    int from = 0;
    while (text[0] == ' ' && from < lineLength && lineStart[from] != ' ') {
      from++;
    }
    int to = from + text.length;
    return to <= lineLength && Arrays.equals(lineStart, from, to, text, 0, text.length);
  }

  private void sendNext() {
    pending = crowd.choose(this);
    send(pending.line);
  }

  private void send(byte[] line) {
    var unused =
        channel.writeAndFlush(
            channel.alloc().ioBuffer(line.length).writeBytes(line), channel.voidPromise());
  }
}
