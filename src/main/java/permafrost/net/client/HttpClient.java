package permafrost.net.client;

import static permafrost.value.ErrorCode.E_MESSAGE;
import static permafrost.value.ErrorCode.E_PERM;
import static permafrost.value.ErrorCode.E_SERVERNF;
import static permafrost.value.ErrorCode.E_TIMEOUT;

import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolError;

/**
 * Sends requests to the listed hosts, and follows redirects among them. A name is looked up once,
 * and the connection goes to the very address that was checked. No request is ever sent twice.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each failure ends in the reply's future.
public final class HttpClient implements AutoCloseable {
  private static final int MAX_REDIRECTS = 5;

  /** The system's look-ups cannot be interrupted, so each that hangs keeps a thread. */
  private static final int MAX_LOOKUPS = 64;

  private final List<HostPattern> allowed;
  private final int maxBytes;
  private final Resolver resolver;
  private final @Nullable TrustManagerFactory trust;

  // Each is made when it is first needed.
  private @Nullable EventLoop loop;
  private @Nullable ExecutorService lookups;
  private @Nullable SslContext tls;

  /** A client that trusts the JVM's certificate authorities, and takes replies up to this size. */
  public HttpClient(List<HostPattern> allowed, int maxBytes) {
    this(allowed, maxBytes, new PublicResolver(HttpClient::lookUp), /* trust= */ null);
  }

  HttpClient(
      List<HostPattern> allowed,
      int maxBytes,
      Resolver resolver,
      @Nullable TrustManagerFactory trust) {
    this.allowed = List.copyOf(allowed);
    this.maxBytes = maxBytes;
    this.resolver = resolver;
    this.trust = trust;
  }

  /** Raises E_PERM unless the URL's host is listed. */
  public void requireAllowed(Url url) {
    if (allowed.stream().noneMatch(pattern -> pattern.matches(url))) {
      throw new CoolError(
          E_PERM, "%s is not listed; an admin can add --http-allow %s".formatted(url, url));
    }
  }

  /** The message of the E_TIMEOUT for a request that took too long. */
  public static String lateness(Url url, Duration limit) {
    return url + " did not answer within " + limit.toMillis() / 1000.0 + " seconds";
  }

  /** Starts a request without blocking. It fails with a {@link CoolError} that says why. */
  public CompletableFuture<ClientReply> send(ClientRequest request, Duration limit) {
    CoolError late = new CoolError(E_TIMEOUT, lateness(request.url(), limit));
    CompletableFuture<ClientReply> result = new CompletableFuture<>();
    Future<?> deadline =
        loop()
            .schedule(
                () -> result.completeExceptionally(late), limit.toMillis(), TimeUnit.MILLISECONDS);
    result.whenComplete((reply, failure) -> deadline.cancel(false));
    follow(request, MAX_REDIRECTS, result);
    return result;
  }

  private void follow(
      ClientRequest request, int redirectsLeft, CompletableFuture<ClientReply> result) {
    CompletableFuture<ClientReply> step = new CompletableFuture<>();
    result.whenComplete((reply, failure) -> step.cancel(false));
    step.thenAccept(
            reply -> {
              if (reply.isRedirect()) {
                follow(redirect(request, reply, redirectsLeft), redirectsLeft - 1, result);
              } else {
                result.complete(reply);
              }
            })
        .whenComplete(failing(result));
    CompletableFuture.completedFuture(request.url())
        .thenCompose(this::addressesOf)
        .thenAcceptAsync(addresses -> exchange(request, step).connect(addresses), loop())
        .whenComplete(failing(result));
  }

  private static BiConsumer<@Nullable Void, @Nullable Throwable> failing(
      CompletableFuture<?> result) {
    return (done, failure) -> {
      if (failure != null) {
        result.completeExceptionally(failure);
      }
    };
  }

  private static ClientRequest redirect(ClientRequest request, ClientReply reply, int left) {
    Url from = request.url();
    if (left == 0) {
      throw new CoolError(E_MESSAGE, from + " redirected more than " + MAX_REDIRECTS + " times");
    }
    Url next;
    try {
      next = from.resolve(reply.headers().get(HttpHeaderNames.LOCATION));
    } catch (CoolError malformed) {
      throw new CoolError(E_MESSAGE, from + " redirected to what is no http or https URL");
    }
    return request.redirected(reply.status(), next);
  }

  private CompletableFuture<List<InetAddress>> addressesOf(Url url) {
    requireAllowed(url);
    InetAddress literal = url.literal();
    if (literal != null) {
      return CompletableFuture.completedFuture(List.of(literal));
    }
    try {
      return CompletableFuture.supplyAsync(() -> resolve(url.host()), lookups());
    } catch (RejectedExecutionException e) {
      throw new CoolError(E_SERVERNF, "too many names are being looked up");
    }
  }

  private List<InetAddress> resolve(String name) {
    try {
      return resolver.resolve(name);
    } catch (UnknownHostException e) {
      throw new CoolError(E_SERVERNF, "cannot find the address of " + name);
    }
  }

  private static List<InetAddress> lookUp(String name) throws UnknownHostException {
    return List.of(InetAddress.getAllByName(name));
  }

  private Exchange exchange(ClientRequest request, CompletableFuture<ClientReply> reply) {
    return new Exchange(loop(), request, request.url().isSecure() ? tls() : null, maxBytes, reply);
  }

  /** Only the client's thread calls this, since reading the certificates is slow. */
  private SslContext tls() {
    if (tls == null) {
      try {
        tls =
            SslContextBuilder.forClient()
                .trustManager(trust)
                .endpointIdentificationAlgorithm("HTTPS")
                .build();
      } catch (SSLException e) {
        throw new UncheckedIOException(e);
      }
    }
    return tls;
  }

  private synchronized EventLoop loop() {
    if (loop == null) {
      var threads = new DefaultThreadFactory("http-client", /* daemon= */ true);
      loop = new MultiThreadIoEventLoopGroup(1, threads, NioIoHandler.newFactory()).next();
    }
    return loop;
  }

  private synchronized ExecutorService lookups() {
    if (lookups == null) {
      var threads = new DefaultThreadFactory("name-lookup", /* daemon= */ true);
      lookups =
          new ThreadPoolExecutor(
              0, MAX_LOOKUPS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), threads);
    }
    return lookups;
  }

  /** Drops the requests that are under way. */
  @Override
  public synchronized void close() {
    if (loop != null) {
      loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
    if (lookups != null) {
      lookups.shutdownNow();
    }
  }
}
