package permafrost.bench;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.awaitility.Awaitility;
import org.hamcrest.Matchers;

/**
 * The load generator: players on loopback, all on one thread. Latency counts from the time at which
 * a command should have been sent, so a server that stalls cannot hide it by slowing the players.
 */
final class Crowd implements AutoCloseable {
  private static final int LOGINS_AT_ONCE = 16;
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final int PACING_MICROS = 250;

  /** What one stretch of play came to. */
  record Result(Latencies latencies, double seconds, long lines) {
    double commandsPerSecond() {
      return latencies.count() / seconds;
    }
  }

  /** What goes on while the crowd plays, and so how long it does. */
  interface Meanwhile {
    void run() throws Exception;
  }

  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("crowd", /* daemon= */ true), NioIoHandler.newFactory());
  private final List<Bot> bots = new ArrayList<>();
  private final Semaphore logins = new Semaphore(LOGINS_AT_ONCE);
  private final Random random = new Random(1);
  private Function<Bot, Bot.Action> habit = this::mixedAction;
  private byte[] buffer = new byte[0];
  private Latencies latencies = new Latencies();
  private long lines;
  private boolean repeats;

  /** Logs in this many players, each with the line that its number gives. */
  Crowd(int port, int size, IntFunction<String> loginLine) throws InterruptedException {
    Bootstrap bootstrap =
        new Bootstrap()
            .group(thread)
            .channel(NioSocketChannel.class)
            .option(ChannelOption.TCP_NODELAY, true);
    for (int i = 0; i < size; i++) {
      Host.check(logins.tryAcquire(PATIENCE.toSeconds(), SECONDS), "a login got no reply");
      Bot bot = new Bot(this, loginLine.apply(i));
      bots.add(bot);
      bootstrap.handler(bot).connect(InetAddress.getLoopbackAddress(), port).sync();
    }
    awaitReplies();
  }

  static Meanwhile forSeconds(double seconds) {
    return () -> Thread.sleep((long) (1000 * seconds));
  }

  /** Makes the players type only what this chooses, in place of the usual mix. */
  void setHabit(Function<Bot, Bot.Action> newHabit) {
    habit = newHabit;
  }

  /** Each of the first so many players sends her next command as soon as the reply ends. */
  Result playFlatOut(int players, Meanwhile meanwhile) throws Exception {
    return play(
        () -> {
          repeats = true;
          bots.subList(0, players).forEach(bot -> bot.due(System.nanoTime()));
        },
        meanwhile,
        () -> repeats = false);
  }

  /** Each of the first so many players does one thing, once. */
  void playOnce(int players, Bot.Action action) throws Exception {
    Function<Bot, Bot.Action> usual = habit;
    habit = bot -> action;
    play(
        () -> bots.subList(0, players).forEach(bot -> bot.due(System.nanoTime())),
        () -> {},
        () -> {});
    habit = usual;
  }

  /** The players take turns, at this many commands a second in all, whatever the server does. */
  Result playAt(double rate, Meanwhile meanwhile) throws Exception {
    long start = System.nanoTime();
    long[] sent = {0};
    Runnable pace =
        () -> {
          long due;
          while ((due = start + (long) (sent[0] * 1e9 / rate)) - System.nanoTime() <= 0) {
            // A prime stride, so that neighbours in a room do not all speak at once.
            bots.get((int) (sent[0]++ * 7919 % bots.size())).due(due);
          }
        };
    Future<?>[] pacer = {null};
    return play(
        () -> pacer[0] = thread.scheduleAtFixedRate(pace, 0, PACING_MICROS, MICROSECONDS),
        meanwhile,
        () -> pacer[0].cancel(false));
  }

  private Result play(Runnable begin, Meanwhile meanwhile, Runnable end) throws Exception {
    long start = System.nanoTime();
    thread
        .submit(
            () -> {
              latencies = new Latencies();
              lines = 0;
              begin.run();
            })
        .sync();
    meanwhile.run();
    thread.submit(end).sync();
    double seconds = Host.secondsSince(start);
    awaitReplies();
    return onThread(() -> new Result(latencies, seconds, lines));
  }

  private void awaitReplies() {
    Callable<List<String>> complaints =
        () ->
            onThread(
                () -> bots.stream().map(Bot::complaint).filter(Objects::nonNull).limit(3).toList());
    Awaitility.await().atMost(PATIENCE).until(complaints, Matchers.empty());
  }

  private <T> T onThread(Callable<T> question) throws Exception {
    return thread.submit(question).get();
  }

  /** 40% look, 30% say, 20% get or drop, 10% move. */
  private Bot.Action mixedAction(Bot bot) {
    int roll = random.nextInt(20);
    if (roll < 14) {
      return roll < 8 ? Bot.Action.LOOK : Bot.Action.SAY;
    }
    if (roll < 18) {
      return bot.getOrDrop();
    }
    return roll == 18 ? Bot.Action.NORTH : Bot.Action.SOUTH;
  }

  // The bots call the rest, on the crowd's thread.

  Bot.Action choose(Bot bot) {
    return habit.apply(bot);
  }

  byte[] buffer(int size) {
    if (buffer.length < size) {
      buffer = new byte[2 * size];
    }
    return buffer;
  }

  void countLine() {
    lines++;
  }

  void loggedIn() {
    logins.release();
  }

  void answered(Bot bot, long dueTime) {
    long now = System.nanoTime();
    latencies.add(now - dueTime);
    if (repeats) {
      bot.due(now);
    }
  }

  @Override
  public void close() {
    thread.shutdownGracefully(0, PATIENCE.toSeconds(), SECONDS).syncUninterruptibly();
  }
}
