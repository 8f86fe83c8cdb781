package permafrost.broker;

import io.nats.client.AuthenticationException;
import io.nats.client.Connection;
import io.nats.client.ErrorListener;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.api.ServerInfo;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens one connection to one broker, and refuses a broker that is not safe to use. */
final class BrokerLogin {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
  private static final Duration PING_INTERVAL = Duration.ofSeconds(3);

  /** What the client may hold for a broker that is slow to read. The rest is dropped. */
  private static final int MAX_UNSENT_MESSAGES = 20_000;

  private final BrokerAddress address;
  private final @Nullable SSLContext tls;
  private final int longestMessage;

  BrokerLogin(BrokerAddress address, @Nullable SSLContext tls, int longestMessage) {
    this.address = address;
    this.tls = tls;
    this.longestMessage = longestMessage;
  }

  BrokerAddress address() {
    return address;
  }

  /**
   * Connects. The connection is never made again by itself, since each one must pass the checks.
   *
   * @param complaints gets what the broker objects to later, such as a forbidden subject
   * @throws IOException if the broker cannot be reached, which may pass
   * @throws BrokerException if it can, but must not or will not be used
   */
  Connection connect(Consumer<String> complaints) throws IOException, InterruptedException {
    Errors errors = new Errors(complaints);
    Connection connection;
    try {
      connection = Nats.connect(options(errors));
    } catch (AuthenticationException e) {
      throw refusal("refuses the user '" + address.user() + "' or the password");
    } catch (IOException e) {
      SSLException problem = errors.tlsProblem;
      if (problem != null) {
        throw refusal("failed the check of its certificate: " + problem.getMessage());
      }
      throw new IOException(errors.lastProblem, e);
    }
    String objection = objectionTo(connection.getServerInfo());
    if (objection != null) {
      connection.close();
      throw refusal(objection);
    }
    errors.isConnected = true;
    return connection;
  }

  private @Nullable String objectionTo(ServerInfo broker) {
    if (!broker.isAuthRequired()) {
      return "asks for no credentials, so anyone could speak for any world; give it users";
    } else if (broker.getMaxPayload() < longestMessage) {
      return "has a max_payload of less than " + longestMessage + " bytes; raise it";
    }
    return null;
  }

  private BrokerException refusal(String why) {
    return new BrokerException("The broker at " + address + " " + why + ".");
  }

  private Options options(Errors errors) {
    Options.Builder options =
        Options.builder()
            .server(address.toString())
            .userInfo(address.user().toCharArray(), address.password().toCharArray())
            .noReconnect()
            .ignoreDiscoveredServers()
            .noResolveHostnames() // The certificate is checked against the name.
            .connectionTimeout(CONNECT_TIMEOUT)
            .pingInterval(PING_INTERVAL)
            .maxMessagesInOutgoingQueue(MAX_UNSENT_MESSAGES)
            .discardMessagesWhenOutgoingQueueFull()
            .errorListener(errors);
    return (address.usesTls() ? options.sslContext(tls) : options).build();
  }

  private static final class Errors implements ErrorListener {
    private final Consumer<String> complaints;
    volatile boolean isConnected;
    volatile String lastProblem = "it does not answer";
    volatile @Nullable SSLException tlsProblem;

    Errors(Consumer<String> complaints) {
      this.complaints = complaints;
    }

    @Override
    public void errorOccurred(Connection connection, String error) {
      if (isConnected) {
        complaints.accept(error);
      }
    }

    @Override
    public void exceptionOccurred(Connection connection, Exception problem) {
      for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
        lastProblem = cause.getMessage() == null ? lastProblem : cause.getMessage();
        if (cause instanceof SSLException handshake
            && handshake.getCause() instanceof CertificateException) {
          tlsProblem = handshake;
        }
      }
    }
  }
}
