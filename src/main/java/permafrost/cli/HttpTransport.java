package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import permafrost.net.TrustedCertificates;
import permafrost.net.web.PageRequest;
import permafrost.source.sync.Operation;
import permafrost.source.sync.Remote;
import permafrost.source.sync.SyncFailure;
import permafrost.value.Styles;

/** Carries the requests of a pull or a push to a web port. It follows no redirect. */
final class HttpTransport implements Remote.Transport {
  private static final int PATIENCE_MILLIS = 30_000;
  private static final int MAX_REPLY_BYTES = 32 << 20;
  private static final int MAX_REASON_BYTES = 500;
  private static final int MAX_TRIES = 120;
  private static final long MILLIS_BETWEEN_TRIES = 500;

  private final URI server;
  private final @Nullable SSLSocketFactory tls;
  private final String authorization;

  /**
   * @param trusted a PEM file of the only certificates to trust, or null for the usual ones
   */
  HttpTransport(URI server, @Nullable Path trusted, String name, String password)
      throws IOException {
    this.server = server;
    this.tls = trusted == null ? null : trusting(trusted);
    this.authorization =
        "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8));
  }

  private static SSLSocketFactory trusting(Path file) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, TrustedCertificates.managersFor(TrustedCertificates.read(file)), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException unreadable) {
      throw new CommandFailure(file + " holds no certificate in PEM.");
    }
  }

  @Override
  public byte[] send(Operation operation, byte[] body) {
    try {
      for (int tries = 1; ; tries++) {
        HttpURLConnection request = post(operation, body);
        if (request.getResponseCode() == HttpURLConnection.HTTP_OK) {
          return bodyOf(request);
        }
        boolean isBusy = request.getHeaderField("Retry-After") != null;
        String reason = reasonOf(request);
        if (!isBusy || tries == MAX_TRIES) {
          throw new SyncFailure(reason);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(MILLIS_BETWEEN_TRIES));
      }
    } catch (IOException problem) {
      throw new SyncFailure(explain(problem));
    }
  }

  private HttpURLConnection post(Operation operation, byte[] body) throws IOException {
    URI target = server.resolve("." + PageRequest.FILES_PREFIX + operation.word());
    var request = (HttpURLConnection) target.toURL().openConnection(Proxy.NO_PROXY);
    if (tls != null && request instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(tls);
    }
    request.setConnectTimeout(PATIENCE_MILLIS);
    request.setReadTimeout(PATIENCE_MILLIS);
    request.setInstanceFollowRedirects(false);
    request.setRequestProperty("Authorization", authorization);
    request.setRequestProperty("Content-Type", "application/json");
    request.setRequestProperty("Connection", "close"); // A watch may be quiet for hours.
    request.setDoOutput(true);
    request.setFixedLengthStreamingMode(body.length);
    try (OutputStream out = request.getOutputStream()) {
      out.write(body);
    }
    return request;
  }

  private static byte[] bodyOf(HttpURLConnection request) throws IOException {
    try (InputStream in = request.getInputStream()) {
      byte[] body = in.readNBytes(MAX_REPLY_BYTES);
      if (body.length < request.getContentLengthLong()) {
        throw new IOException("the reply was cut short");
      }
      return body;
    }
  }

  /** The server's own sentence, if it sent one. */
  private static String reasonOf(HttpURLConnection request) throws IOException {
    try (InputStream body = request.getErrorStream()) {
      return body == null || !String.valueOf(request.getContentType()).startsWith("text/plain")
          ? "The server answered with status " + request.getResponseCode() + "."
          : Styles.strip(new String(body.readNBytes(MAX_REASON_BYTES), UTF_8)).strip();
    }
  }

  private String explain(IOException problem) {
    if (problem instanceof UnknownHostException || problem instanceof ConnectException) {
      return "No server answers at " + server + ". Nothing is changed.";
    }
    String cause = Styles.strip(String.valueOf(problem.getMessage()));
    if (problem instanceof SSLException) {
      return "%s is not to be trusted, or has no TLS (%s). If its certificate is your own, give that with --trust."
          .formatted(server, cause);
    }
    return "The connection to %s failed (%s). A push goes in whole or not at all, so it is safe to try again."
        .formatted(server, cause);
  }
}
