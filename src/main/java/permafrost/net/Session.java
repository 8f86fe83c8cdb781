package permafrost.net;

import io.github.bucket4j.Bucket;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The end of every pipeline, which bounds what one connection can cost.
 *
 * <p>Input passes to the world only while the rate limit allows and the world has answered for most
 * of what went before. Otherwise it waits here and the socket is not read, so nothing is dropped
 * and a flood backs up into its sender. A session counts against its address until the world has
 * answered for its last input: hanging up early buys a flooder nothing.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Session extends ChannelInboundHandlerAdapter implements Link {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final int MAX_UNANSWERED_INPUTS = 64;
  private static final int MAX_UNANSWERED_CHARACTERS = 64 * 1024;
  private static final int CLOSING_SECONDS = 5;

  /** About what Netty spends on queueing a write, which outweighs a short line. */
  private static final int WRITE_OVERHEAD = 128;

  private final Network network;
  private final Channel channel;
  private final Origin origin;
  private final @Nullable Bucket rate;
  private final Queue<Input> waiting = new ArrayDeque<>(1);
  private volatile Client client = Client.UNKNOWN;
  private int unansweredInputs;
  private int unansweredCharacters;
  private int unsentCharacters;
  private boolean awaitingRefill;
  private boolean ended;
  private boolean quiet;

  Session(Network network, Channel channel, Origin origin) {
    this.network = network;
    this.channel = channel;
    this.origin = origin;
    this.rate = rateLimit(network.limits());
  }

  private static @Nullable Bucket rateLimit(ConnectionLimits limits) {
    if (limits.commandsPerSecond() == 0) {
      return null;
    }
    return Bucket.builder()
        .addLimit(
            limit ->
                limit
                    .capacity(limits.commandBurst())
                    .refillGreedy(limits.commandsPerSecond(), Duration.ofSeconds(1)))
        .withNanosecondPrecision()
        .build();
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public Client client() {
    return client;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    if (!network.admit(this)) {
      ended = true;
      String refusal = "There are too many connections from your address. Close one first.\n";
      write(List.of(new Output.Text(refusal), new Output.Close(false)));
      return;
    }
    accept(Input.Signal.OPENED);
    if (!channel.isActive()) {
      end();
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof Client facts) {
      client = facts;
    } else if (message instanceof Input.Line line) {
      accept(new Input.Line(TypedText.clean(line.text())));
    } else if (message instanceof Input input) {
      accept(input);
    } else {
      context.fireChannelRead(message);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      end();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    end();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Only the kind: a decoder's message may quote the bytes that it read, password and all.
    LOG.debug("Dropped {}: {}", origin.address().getHostAddress(), cause.getClass().getName());
    channel.close();
  }

  private void end() {
    accept(Input.Signal.ENDED);
    ended = true;
  }

  private void accept(Input input) {
    if (!ended) {
      waiting.add(input);
      passOnInput();
    }
  }

  private void passOnInput() {
    while (!waiting.isEmpty() && worldHasRoom() && withinRate()) {
      Input input = waiting.remove();
      unansweredInputs++;
      unansweredCharacters += sizeOf(input);
      network.arrive(new Arrival(this, input));
    }
    if (channel.config().isAutoRead() != waiting.isEmpty()) {
      channel.config().setAutoRead(waiting.isEmpty());
    }
  }

  private boolean worldHasRoom() {
    return unansweredInputs < MAX_UNANSWERED_INPUTS
        && unansweredCharacters < MAX_UNANSWERED_CHARACTERS;
  }

  private boolean withinRate() {
    if (rate == null || (!awaitingRefill && rate.tryConsume(1))) {
      return true;
    }
    if (!awaitingRefill) {
      awaitingRefill = true;
      long wait = rate.estimateAbilityToConsume(1).getNanosToWaitForRefill();
      channel.eventLoop().schedule(this::refilled, wait, TimeUnit.NANOSECONDS);
    }
    return false;
  }

  private void refilled() {
    awaitingRefill = false;
    passOnInput();
  }

  @Override
  public void deliver(List<Output> output, int consumed) {
    if (!output.isEmpty()) {
      write(output);
    }
    unansweredInputs -= consumed;
    if (unansweredInputs == 0) {
      unansweredCharacters = 0;
    }
    passOnInput();
    if (ended && unansweredInputs == 0 && waiting.isEmpty()) {
      network.release(this);
    }
  }

  /** Nudges the client if nothing was sent to it since the call before. */
  void keepAlive() {
    if (quiet) {
      write(List.of(new Output.KeepAlive()));
    }
    quiet = true;
  }

  private void write(List<Output> output) {
    if (unsentCharacters > network.limits().unsentOutput()) {
      LOG.info("Dropped {}, which stopped reading", origin.address().getHostAddress());
      abort();
      return;
    }
    quiet = false;
    Output.Batch batch = new Output.Batch(output);
    ChannelFuture written = channel.writeAndFlush(batch);
    if (!written.isDone()) {
      int size = WRITE_OVERHEAD + batch.size();
      unsentCharacters += size;
      written.addListener(done -> unsentCharacters -= size);
    }
    if (output.get(output.size() - 1) instanceof Output.Close) {
      waiting.removeIf(input -> input != Input.Signal.ENDED);
      end();
      var deadline = channel.eventLoop().schedule(this::abort, CLOSING_SECONDS, TimeUnit.SECONDS);
      channel.closeFuture().addListener(done -> deadline.cancel(false));
      written.addListener(done -> channel.close());
    }
  }

  /** Closes from the head of the pipeline, so that no handler waits to say goodbye. */
  private void abort() {
    ChannelHandlerContext head = channel.pipeline().firstContext();
    if (head != null) {
      head.close();
    }
  }

  private static int sizeOf(Input input) {
    if (input instanceof Input.Line line) {
      return line.text().length();
    }
    return input instanceof Input.Gmcp gmcp ? gmcp.name().length() + gmcp.json().length() : 0;
  }
}
