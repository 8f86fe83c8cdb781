package permafrost.broker;

import io.nats.client.Connection;
import io.nats.client.Dispatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection to a NATS broker, or to any one of a cluster, which is made again whenever it is
 * lost. What is published meanwhile is dropped. Any thread may use it.
 */
public final class Broker implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Broker.class);

  private static final long RETRY_MILLIS = 250;
  private static final Duration LAST_FLUSH = Duration.ofSeconds(1);
  private static final int MAX_COMPLAINTS = 100;

  /** What may wait for the handlers. They only queue, so this is seldom reached. */
  private static final int MAX_PENDING_MESSAGES = 65_536;

  private static final int MAX_PENDING_BYTES = 16 << 20;

  private record Session(Connection connection, Dispatcher dispatcher) {}

  private final List<BrokerLogin> logins;
  private final Map<String, Consumer<byte[]>> handlers = new HashMap<>();
  private final Set<String> complaints = new HashSet<>();
  private final ScheduledExecutorService keeper =
      Executors.newSingleThreadScheduledExecutor(Broker::newThread);
  private volatile @Nullable Session session;
  private boolean isClosed;

  private Broker(List<BrokerLogin> logins) {
    this.logins = logins;
  }

  /**
   * Tries each address in turn. If none answers, it goes on trying in the background.
   *
   * @param authorities a PEM file of the certificates to trust, or null for Java's own
   * @param longestMessage the bytes that the broker must let one message have
   * @throws BrokerException if one answers that must not or will not be used
   */
  public static Broker connect(
      List<BrokerAddress> addresses, @Nullable Path authorities, int longestMessage) {
    boolean usesTls = addresses.stream().anyMatch(BrokerAddress::usesTls);
    SSLContext tls = usesTls ? BrokerTrust.contextFor(authorities) : null;
    Broker broker =
        new Broker(
            addresses.stream().map(each -> new BrokerLogin(each, tls, longestMessage)).toList());
    for (BrokerLogin login : broker.logins) {
      broker.connectIfLost(login);
    }
    var unused =
        broker.keeper.scheduleWithFixedDelay(
            broker::keepConnected, RETRY_MILLIS, RETRY_MILLIS, TimeUnit.MILLISECONDS);
    return broker;
  }

  /**
   * Has a handler get each message on a subject, in the order of its sender. All handlers share one
   * thread, so none may block.
   */
  public synchronized void subscribe(String subject, Consumer<byte[]> handler) {
    handlers.put(subject, handler);
    Session current = session;
    if (current != null) {
      subscribe(current, subject, handler);
    }
  }

  private static void subscribe(Session session, String subject, Consumer<byte[]> handler) {
    try {
      session.dispatcher.subscribe(subject, message -> handler.accept(message.getData()));
    } catch (IllegalStateException closed) {
      LOG.debug("The next connection will subscribe to {}", subject, closed);
    }
  }

  /** Sends a message if the broker can be reached. It does not block. */
  public void publish(String subject, byte[] message) {
    Session current = session;
    try {
      if (current != null) {
        current.connection.publish(subject, message);
      }
    } catch (IllegalStateException closed) {
      LOG.debug("Dropped a message on {}", subject, closed);
    }
  }

  public boolean isConnected() {
    Session current = session;
    return current != null && current.connection.getStatus() == Connection.Status.CONNECTED;
  }

  private void keepConnected() {
    if (session != null && !isConnected()) {
      LOG.warn("Lost the broker; trying to reach it again");
      disconnect();
    }
    for (BrokerLogin login : logins) {
      try {
        connectIfLost(login);
      } catch (BrokerException refusal) {
        complain(String.valueOf(refusal.getMessage()));
      }
    }
  }

  private void connectIfLost(BrokerLogin login) {
    if (session != null) {
      return;
    }
    BrokerAddress address = login.address();
    try {
      Connection connection = login.connect(error -> complain("The broker says: " + error));
      if (adopt(connection)) {
        LOG.info("Connected to the broker at {}", address);
      } else {
        connection.close();
      }
    } catch (IOException e) {
      complain(
          "Cannot reach the broker at " + address + ", and will keep trying: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Says whether the connection is still open and wanted. */
  private synchronized boolean adopt(Connection connection) {
    if (isClosed) {
      return false;
    }
    try {
      Session opened = new Session(connection, connection.createDispatcher());
      opened.dispatcher.setPendingLimits(MAX_PENDING_MESSAGES, MAX_PENDING_BYTES);
      complaints.clear();
      handlers.forEach((subject, handler) -> subscribe(opened, subject, handler));
      session = opened;
      return true;
    } catch (IllegalStateException closed) {
      return false;
    }
  }

  /** Logs a problem once for each connection, since most come again with every try. */
  private synchronized void complain(String problem) {
    if (complaints.size() < MAX_COMPLAINTS && complaints.add(problem)) {
      LOG.warn("{}", problem);
    }
  }

  /** Gives what has been published a moment to leave. */
  @Override
  public void close() {
    synchronized (this) {
      isClosed = true;
    }
    keeper.shutdown();
    Session last = session;
    try {
      if (last != null && isConnected()) {
        last.connection.flush(LAST_FLUSH);
      }
    } catch (TimeoutException e) {
      LOG.warn("The broker did not take the last messages");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    disconnect();
  }

  private void disconnect() {
    Session last = session;
    session = null;
    try {
      if (last != null) {
        last.connection.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "broker");
    thread.setDaemon(true);
    return thread;
  }
}
