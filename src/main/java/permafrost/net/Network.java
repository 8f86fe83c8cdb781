package permafrost.net;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The listening sockets and every session, on one thread, so that none of it needs a lock.
 *
 * <p>Hand-offs are by the batch: all input from one pass over the ready sockets reaches the world
 * in one list, and all output of one synced group comes back in one task.
 */
public final class Network implements AutoCloseable {
  /** Small reads bound the lines that one socket can add before it is told to wait. */
  private static final int LARGEST_READ = 8 * 1024;

  /** Bounds them too, since epoll reads all that is left when a client hangs up. */
  private static final int RECEIVE_BUFFER = 16 * 1024;

  /**
   * Left alone, the kernel takes megabytes for each slow client, and her replies wait behind them.
   */
  private static final int SEND_BUFFER = 128 * 1024;

  /** With more than this unwritten, a client gets no answers to its pings and negotiations. */
  private static final WriteBufferWaterMark UNWRITTEN = new WriteBufferWaterMark(2048, 4096);

  /** With more characters than this on their way to the network's thread, senders wait for it. */
  private static final int MAX_HANDED_OVER = 1 << 20;

  /** Linux's own transport takes a tenth off the cost of a command. */
  private static final boolean EPOLL = Epoll.isAvailable();

  private final EventLoop loop;
  private final ConnectionLimits limits;
  private final Consumer<List<Link.Arrival>> world;
  private final Admissions admissions;
  private final OutputBudget outputBudget;
  private final InputBudget inputBudget;
  private final AtomicLong handedOver = new AtomicLong();
  private List<Link.Arrival> arrivals = new ArrayList<>();

  /** Starts the network's thread, which calls {@code world} with input and must not be kept. */
  public Network(ConnectionLimits limits, Consumer<List<Link.Arrival>> world) {
    this(newLoop(), limits, Capacity.ofThisProcess(), world);
  }

  Network(
      EventLoop loop,
      ConnectionLimits limits,
      Capacity capacity,
      Consumer<List<Link.Arrival>> world) {
    this.loop = loop;
    this.limits = limits;
    this.world = world;
    admissions = new Admissions(capacity, limits.connectionsPerAddress());
    outputBudget = new OutputBudget(capacity);
    inputBudget = new InputBudget(capacity);
    repeat(outputBudget::sweep, Duration.ofSeconds(OutputBudget.SWEEP_SECONDS));
    repeat(() -> admissions.sessions().forEach(Session::keepAlive), limits.keepAlive());
  }

  /** Runs something on the network's thread again and again, unless the interval is zero. */
  public void repeat(Runnable work, Duration interval) {
    long period = interval.toMillis();
    if (period > 0) {
      var unused = loop.scheduleAtFixedRate(work, period, period, TimeUnit.MILLISECONDS);
    }
  }

  /** Runs something on the network's thread, unless that has been closed. */
  public void execute(Runnable work) {
    if (!loop.isShuttingDown()) {
      loop.execute(work);
    }
  }

  private static EventLoop newLoop() {
    var threads = new DefaultThreadFactory("network", true);
    var handler = EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
    return new MultiThreadIoEventLoopGroup(1, threads, handler).next();
  }

  public ConnectionLimits limits() {
    return limits;
  }

  /**
   * Accepts connections, giving each to {@code protocol} to set up its pipeline.
   *
   * @return the address in use, which has the port that was picked if 0 was asked for
   * @throws IOException with a sentence for the admin
   */
  public InetSocketAddress listen(InetSocketAddress address, Consumer<Channel> protocol)
      throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loop)
            .channel(EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
            .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER)
            .childOption(ChannelOption.SO_SNDBUF, SEND_BUFFER)
            .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, UNWRITTEN)
            .childOption(
                ChannelOption.RECVBUF_ALLOCATOR,
                new AdaptiveRecvByteBufAllocator(64, 512, LARGEST_READ))
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    register(channel);
                    protocol.accept(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      // The native transport puts the system call before the reason.
      String reason = String.valueOf(bound.cause().getMessage()).replaceFirst(".*: ", "");
      throw new IOException(
          "Cannot listen on port %d of %s: %s."
              .formatted(address.getPort(), address.getHostString(), reason),
          bound.cause());
    }
    int port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
    return new InetSocketAddress(address.getAddress(), port);
  }

  /** Starts to count a new socket, and what its input takes. */
  void register(Channel channel) {
    InputMeter.attach(inputBudget, channel);
    admissions.addVisitor(channel);
  }

  /**
   * Makes the handler that ends a pipeline. Add it once the channel is ready to carry output: the
   * world greets it at once.
   */
  public ChannelHandler newSession(Channel channel, Link.Origin origin) {
    return new Session(this, channel, origin);
  }

  /** The address at the other end of a socket, which may be a proxy's. */
  public static InetAddress peerOf(Channel channel) {
    return ((InetSocketAddress) channel.remoteAddress()).getAddress();
  }

  /**
   * Sends the world's output. Any other thread may call this, and waits if the network's thread has
   * too much to take already; that thread itself never waits for a client.
   */
  public void send(List<Link.Delivery> deliveries) {
    long size = sizeOf(deliveries);
    boolean isTooMuch = handedOver.addAndGet(size) > MAX_HANDED_OVER;
    loop.execute(
        () -> {
          handedOver.addAndGet(-size);
          for (Link.Delivery delivery : deliveries) {
            delivery.link().deliver(delivery.output(), delivery.consumed());
          }
        });
    if (isTooMuch) {
      awaitTasks();
    }
  }

  private static long sizeOf(List<Link.Delivery> deliveries) {
    long size = 0;
    for (Link.Delivery delivery : deliveries) {
      size += Output.OVERHEAD + new Output.Batch(delivery.output()).size();
    }
    return size;
  }

  private void awaitTasks() {
    loop.submit(() -> {}).awaitUninterruptibly();
  }

  /** Writes what has been sent so far, then closes every socket. */
  @Override
  public void close() {
    awaitTasks();
    loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  OutputBudget outputBudget() {
    return outputBudget;
  }

  /** Counts a new session, or gives the reason why there is no room for it. */
  @Nullable String admit(Session session, Channel channel) {
    return admissions.admit(session, channel);
  }

  void release(Session session) {
    admissions.release(session);
  }

  void arrive(Link.Arrival arrival) {
    arrivals.add(arrival);
    if (arrivals.size() == 1) {
      loop.execute(this::handOver); // Tasks run once the ready sockets have all been read.
    }
  }

  private void handOver() {
    List<Link.Arrival> batch = arrivals;
    arrivals = new ArrayList<>();
    world.accept(batch);
  }

  /** Running out of memory is no fault of one client's, so it goes to Netty, which reports it. */
  public static void passOnIfFatal(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      context.fireExceptionCaught(cause);
    }
  }
}
